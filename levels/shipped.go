package levels

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
)

// An embedded file is named NAME.txt, or 01-NAME.txt to set its position in the order.
//
//go:embed campaign/*.txt arenas/*.txt templates/*.txt
var embedded embed.FS

var (
	campaign = sync.OnceValue(func() []gravity.Level { return loadAll("campaign", (*Document).Level) })
	arenas   = sync.OnceValue(func() []*bikes.Arena { return loadAll("arenas", (*Document).Arena) })
)

// Campaign returns the shipped Gravity levels in order. They are shared, so callers must not modify them.
func Campaign() []gravity.Level { return campaign() }

// Arenas returns the shipped arenas in order. They are shared, so callers must not modify them.
func Arenas() []*bikes.Arena { return arenas() }

// ShippedLevel returns a level of the campaign. It never reads the disk.
func ShippedLevel(name string) (gravity.Level, error) {
	return findByName(Campaign(), "level", name, func(l gravity.Level) string { return l.Name })
}

// ShippedArena returns one of Arenas. It never reads the disk.
func ShippedArena(name string) (*bikes.Arena, error) {
	return findByName(Arenas(), "arena", name, func(a *bikes.Arena) string { return a.Name })
}

// After returns the level that follows the named one in the campaign, if there is one.
func After(name string) (gravity.Level, bool) {
	all := Campaign()
	i := slices.IndexFunc(all, func(l gravity.Level) bool { return l.Name == name })
	if i < 0 || i+1 == len(all) {
		return gravity.Level{}, false
	}
	return all[i+1], true
}

// Shipped lists the campaign and then the arenas.
func Shipped() []Entry {
	var entries []Entry
	for _, level := range Campaign() {
		entries = append(entries, Entry{Name: level.Name, Game: Gravity, Title: level.Title})
	}
	for _, arena := range Arenas() {
		entries = append(entries, Entry{Name: arena.Name, Game: Bikes, Title: arena.Title})
	}
	return entries
}

// Template returns a small playable level or arena to start from, named and titled after path.
func Template(game Game, path string) *Document {
	doc := mustParse("templates/" + string(game) + Extension)
	doc.file = path
	doc.name = baseName(path)
	doc.shipped = false
	doc.SetHeader("title", strings.TrimSuffix(doc.name, Extension))
	return doc
}

// findByName ignores letter case. Its error lists the valid names.
func findByName[T any](all []T, noun, name string, nameOf func(T) string) (T, error) {
	var names []string
	for _, item := range all {
		if strings.EqualFold(nameOf(item), name) {
			return item, nil
		}
		names = append(names, nameOf(item))
	}
	var zero T
	return zero, fmt.Errorf("there is no %s called %.40q; choose from %s", noun, name, strings.Join(names, ", "))
}

// openShipped finds a level or arena by its name, or a level by its number in the campaign.
func openShipped(name string) (*Document, bool) {
	campaignFiles := shippedFiles("campaign")
	for i, file := range slices.Concat(campaignFiles, shippedFiles("arenas")) {
		matchesNumber := i < len(campaignFiles) && name == strconv.Itoa(i+1)
		if matchesNumber || strings.EqualFold(shippedName(file), name) {
			return mustParse(file), true
		}
	}
	return nil, false
}

func shippedFiles(dir string) []string { return must(fs.Glob(embedded, dir+"/*")) }

// shippedName returns NAME for an embedded file such as campaign/01-NAME.txt.
func shippedName(file string) string {
	return strings.TrimSuffix(strings.TrimLeft(path.Base(file), "0123456789-"), Extension)
}

func loadAll[T any](dir string, convert func(*Document) (T, error)) []T {
	var all []T
	for _, file := range shippedFiles(dir) {
		all = append(all, must(convert(mustParse(file))))
	}
	return all
}

func mustParse(file string) *Document {
	doc := must(Parse(file, must(embedded.ReadFile(file))))
	doc.name = shippedName(file)
	doc.shipped = true
	return doc
}

// must panics on an error. It is only for embedded files, all of which the tests load.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
