package profile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const formatOne = `{
  "version": 1, "name": "Zoë", "glyphs": "unicode", "reducedMotion": true, "keys": {"left": "h"},
  "progress": {"first": {"milliseconds": 1500, "deaths": 2, "gems": 3}}
}
`

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFormatOneOpensHoweverItWasSaved(t *testing.T) {
	want := Profile{1, "Zoë", Unicode, true, map[string]string{"left": "h"}, map[string]Record{"first": {1500, 2, 3}}}
	notepad, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(formatOne)
	for _, content := range []string{formatOne, "\uFEFF" + formatOne, strings.ReplaceAll(formatOne, "\n", "\r\n"), notepad} {
		if store, err := Open(fileWith(t, content), 0); err != nil || !reflect.DeepEqual(store.Profile, want) {
			t.Errorf("%q: %+v, %v", content, store.Profile, err)
		}
	}
}

func TestADamagedFileIsNamedAndKept(t *testing.T) {
	for content, cause := range map[string]string{
		formatOne[:40]: "line 2", "": "line 1", `{"version": 2, "x": 1}`: "newer", `{"nmae": "x"}`: "nmae",
		`{"name": 1}`: "name", `{"glyphs": "emoji"}`: "emoji", strings.Repeat(" ", maxBytes+1): "MiB",
	} {
		path := fileWith(t, content)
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

func TestTwoProcessesKeepEachOthersBests(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.json")
	first, _ := Open(path, 0)
	second, _ := Open(path, 0)
	for store, result := range map[*Store]int{first: 1, second: 5} {
		if err := store.Update(func(p *Profile) { p.Finish("a", time.Duration(9-result)*time.Second, result, result) }); err != nil {
			t.Fatal(err)
		}
	}
	if store, err := Open(path, 0); err != nil || store.Progress["a"] != (Record{4000, 1, 5}) {
		t.Errorf("%+v, %v", store.Progress, err)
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
