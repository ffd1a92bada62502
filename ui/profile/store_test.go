package profile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"flipfire/game/gravity"
	"flipfire/ui/safefile"
)

const format1Sample = `{
  "version": 1, "name": "Zoë", "glyphs": "unicode", "reducedMotion": true, "keys": {"left": "h"},
  "progress": {"first": {"milliseconds": 1500, "deaths": 2, "gems": 3}}
}
`

func tempFileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFormat1OpensHoweverItWasSaved(t *testing.T) {
	want := Profile{
		Version: 2, Name: "Zoë", Glyphs: Unicode, ReducedMotion: true, Keys: map[string]string{"left": "h"},
		ByName: map[string]Record{"first": {Milliseconds: 1500, Deaths: new(2), Gems: 3}},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(format1Sample)
	for _, content := range []string{
		format1Sample, "\uFEFF" + format1Sample, strings.ReplaceAll(format1Sample, "\n", "\r\n"), utf16,
		strings.NewReplacer(" 1,", " 1.0,", "1500", "1.5e3", " 2,", " 2.0,").Replace(format1Sample),
		strings.NewReplacer(
			"name", "Name", "unicode", "UNICODE", "left", "Left", "gems", "GEMS",
		).Replace(format1Sample),
		strings.Replace(format1Sample, "{", `{"name": "overridden", "records": null,`, 1),
	} {
		if store, err := Open(tempFileWith(t, content), 0); err != nil || !reflect.DeepEqual(store.Profile, want) {
			t.Errorf("%q: %+v, %v", content, store.Profile, err)
		}
	}
}

func TestADamagedFileIsReportedAndKept(t *testing.T) {
	for content, cause := range map[string]string{
		format1Sample[:40]:                        "line 2 ends before",
		"":                                        "line 1 ends before",
		`{"name": [], "version": 3.0}`:            "newer",
		"{\n\"name\": 1}":                         `on line 2, "name" must be text`,
		"{\n\"glyphs\": \"emoji\"}":               `on line 2, "glyphs" must be "ascii" or "unicode", not "emoji"`,
		`{"reducedMotion": "yes"}`:                `"reducedMotion" must be true or false, without quotes`,
		`{"version": 1.5}`:                        `"version" must be a whole number`,
		"{\"keys\": {\n\n\"up\": 8}}":             `on line 3, "up" must be text`,
		`{"keys": ["w"]}`:                         `"keys" must be an object`,
		`{"progress": {"a": {"deaths": "none"}}}`: `"deaths" must be a whole number`,
		"{\n\"name\": \"Ada\",\n}":                "line 2 has a ','",
		"{\n\"name\": \"Ada\n}":                   "line 2 ends in the middle",
		"{\n// mine\n}":                           "line 2 has a comment",
		"{\"name\": \"Zo\xeb\"}":                  "line 1 is not UTF-8",
		"[]":                                      "line 1 must start with {",
		strings.Repeat(" ", maxBytes+1):           "MiB",
	} {
		path := tempFileWith(t, content)
		store, err := Open(path, 0)
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("want the path and %q in: %v", cause, err)
		}
		err = store.Update(func(p *Profile) { p.Name = "Ada" })
		if kept, _ := os.ReadFile(path); err == nil || string(kept) != content || store.Name != "Ada" {
			t.Errorf("%s: Update returned %v and the name is %q", cause, err, store.Name)
		}
	}
}

func TestTwoProcessesKeepEachOthersRecords(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.json")
	first, _ := Open(path, 0)
	second, _ := Open(path, 0)
	for store, result := range map[*Store]int{first: 1, second: 5} {
		record := NewRecord("mine", time.Duration(9-result)*time.Second, result, result)
		if err := store.Update(func(p *Profile) { p.Finish("a", record) }); err != nil {
			t.Fatal(err)
		}
	}
	want := NewRecord("mine", 4*time.Second, 1, 5)
	if store, err := Open(path, 0); err != nil || !reflect.DeepEqual(store.Records["a"], want) {
		t.Errorf("%+v, %v", store.Records, err)
	}
}

func TestAFullFolderTakesNoNewPlayers(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a", "b", "refused", "a"} {
		store, _ := Open(filepath.Join(dir, name), 2)
		if err := store.Update(func(p *Profile) { p.Name = name }); (err != nil) != (name == "refused") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rename(name string) func(*Profile) { return func(p *Profile) { p.Name = name } }

func TestMissingValuesAreNotRecords(t *testing.T) {
	digest := format1Campaign["opposites"]
	for _, figures := range []string{
		`"gems": 0`, `"milliseconds": null, "deaths": null`, `"milliseconds": 0`,
		`"milliseconds": -5, "deaths": -1`, `"milliseconds": 9223372036854775807`,
	} {
		path := tempFileWith(t, `{"progress": {"opposites": {`+figures+`}}}`)
		if err := must(Open(path, 0)).Update(rename("Ada")); err != nil {
			t.Fatal(err)
		}
		store := must(Open(path, 0))
		best, finished := store.Best(digest, "opposites")
		_, hasTime := best.Time()
		_, hasDeaths := best.FewestDeaths()
		if hasTime || hasDeaths || !finished {
			t.Errorf("%s: %+v, finished is %v", figures, best, finished)
		}
		want := NewRecord("opposites", time.Minute, 7, 0)
		store.Finish(digest, want)
		if got := store.Records[digest]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: a finish gave %+v", figures, got)
		}
	}
}

func TestUnknownKeysAreReportedAndKept(t *testing.T) {
	path := tempFileWith(t, `{"name": "Ada", "colour": "red", "keys": {"up": "i", "pad": {"a": 1.50}},
		"progress": {"opposites": {"note": "easy"}, "mine.txt": {"stars": [3]}}}`)
	for range 2 {
		store, err := Open(path, 0)
		const want = `"colour", "keys.pad", "progress.mine.txt.stars", "records.opposites.note"`
		if err != nil || store.Name != "Ada" || !strings.HasSuffix(fmt.Sprint(store.Warning), want) {
			t.Fatalf("%+v, %v", store, err)
		}
		err = store.Update(func(p *Profile) {
			p.Keys = nil
			p.Finish(format1Campaign["opposites"], NewRecord("opposites", time.Second, 0, 0))
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	saved := strings.Join(strings.Fields(string(must(os.ReadFile(path)))), "")
	for _, member := range []string{`"colour":"red"`, `"keys":{"pad":{"a":1.50}}`, `"note":"easy"`, `"stars":[3]`} {
		if !strings.Contains(saved, member) {
			t.Errorf("no %s in %s", member, saved)
		}
	}
}

func TestALinkedFileIsSavedWithNothingBesideIt(t *testing.T) {
	target := tempFileWith(t, format1Sample)
	link := filepath.Join(t.TempDir(), "settings.json")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := must(Open(link, 0)).Update(rename("Ada")); err != nil || must(Open(target, 0)).Name != "Ada" {
		t.Fatalf("the target was not saved: %v", err)
	}
	for _, path := range []string{target, link} {
		if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
			t.Errorf("the folder of %s holds %v", path, files)
		}
	}
}

func TestABlockedSaveBlocksNeitherItsCallerNorOtherStores(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(dir, "a.json")
		unlock := must(safefile.Lock(path))
		blocked := must(Open(path, 10))
		var last *Save
		for _, name := range []string{"first", "second", "third"} {
			last = blocked.UpdateInBackground(func(p *Profile) { p.Finish(gravity.Digest(name), Record{}) })
			blocked.UpdateInBackground(rename(name))
		}
		other := must(Open(filepath.Join(dir, "b.json"), 10))
		if err := other.Update(rename("Bob")); err != nil || blocked.Name != "third" {
			t.Errorf("%v, and the name is %q", err, blocked.Name)
		}
		unlock()
		err := errors.Join(last.Wait(), blocked.lastSave.Wait())
		if saved := must(Open(path, 10)); err != nil || saved.Name != "third" || len(saved.Records) != 3 {
			t.Errorf("saved %+v, %v", saved.Profile, err)
		}
	})
}

func TestAFailedChangeIsSavedWithTheNext(t *testing.T) {
	path := tempFileWith(t, "{oops")
	store, _ := Open(path, 0)
	if err := store.Update(rename("Ada")); err == nil {
		t.Fatal("a damaged file was overwritten")
	}
	err := errors.Join(os.Remove(path), store.Update(func(p *Profile) { p.ReducedMotion = true }))
	if saved := must(Open(path, 0)); err != nil || saved.Name != "Ada" || !saved.ReducedMotion {
		t.Errorf("saved %+v, %v", saved.Profile, err)
	}
}
