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

// A file is named NAME.txt, or 01-NAME.txt to give it a place in the order.
//
//go:embed campaign/*.txt arenas/*.txt templates/*.txt
var embedded embed.FS

var (
	campaign = sync.OnceValue(func() []gravity.Level { return readAll("campaign", (*Document).Level) })
	arenas   = sync.OnceValue(func() []*bikes.Arena { return readAll("arenas", (*Document).Arena) })
)

// Campaign returns the shipped Gravity levels in order. Callers share them and change nothing.
func Campaign() []gravity.Level { return campaign() }

// Arenas returns the shipped arenas in order. Callers share them and change nothing.
func Arenas() []*bikes.Arena { return arenas() }

// ShippedLevel returns a level of the campaign. It never reads the disk.
func ShippedLevel(name string) (gravity.Level, error) {
	return pick(Campaign(), "level", name, func(l gravity.Level) string { return l.Name })
}

// ShippedArena returns one of Arenas. It never reads the disk.
func ShippedArena(name string) (*bikes.Arena, error) {
	return pick(Arenas(), "arena", name, func(a *bikes.Arena) string { return a.Name })
}

// After returns the level that follows the named one in the campaign, if there is one.
func After(name string) (gravity.Level, bool) {
	all := Campaign()
	if i := slices.IndexFunc(all, func(l gravity.Level) bool { return l.Name == name }); i >= 0 && i+1 < len(all) {
		return all[i+1], true
	}
	return gravity.Level{}, false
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

// Template returns a small playable level or arena to start from, as the file at path.
func Template(game Game, path string) *Document {
	doc := mustParse("templates/" + string(game) + Extension)
	doc.file = path
	doc.name = baseName(path)
	doc.shipped = false
	doc.SetHeader("title", strings.TrimSuffix(doc.name, Extension))
	return doc
}

func pick[T any](all []T, noun, name string, nameOf func(T) string) (none T, err error) {
	var names []string
	for _, one := range all {
		if strings.EqualFold(nameOf(one), name) {
			return one, nil
		}
		names = append(names, nameOf(one))
	}
	return none, fmt.Errorf("there is no %s called %.40q; choose from %s", noun, name, strings.Join(names, ", "))
}

func openShipped(name string) (*Document, bool) {
	campaign := shippedFiles("campaign")
	for i, file := range slices.Concat(campaign, shippedFiles("arenas")) {
		if strings.EqualFold(shippedName(file), name) || i < len(campaign) && name == strconv.Itoa(i+1) {
			return mustParse(file), true
		}
	}
	return nil, false
}

func shippedFiles(dir string) []string { return must(fs.Glob(embedded, dir+"/*")) }

func shippedName(file string) string {
	return strings.TrimSuffix(strings.TrimLeft(path.Base(file), "0123456789-"), Extension)
}

func readAll[T any](dir string, read func(*Document) (T, error)) []T {
	var all []T
	for _, file := range shippedFiles(dir) {
		all = append(all, must(read(mustParse(file))))
	}
	return all
}

func mustParse(file string) *Document {
	doc := must(Parse(file, must(embedded.ReadFile(file))))
	doc.name = shippedName(file)
	doc.shipped = true
	return doc
}

// must is for embedded files, which the tests have read.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
