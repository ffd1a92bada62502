package profile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/controls"
)

// A failure means that the digest's encoding or a shipped level has changed, and that players
// would no longer see their records.
func TestShippedLevelsKeepTheirDigests(t *testing.T) {
	if len(format1Campaign) != 16 {
		t.Errorf("%d levels are pinned", len(format1Campaign))
	}
	for name, want := range format1Campaign {
		level := must(levels.ShippedLevel(name))
		if got := gravity.DigestOf(must(gravity.NewWorld(level.Objects)).Objects()); got != want {
			t.Errorf("%s has the digest %s", name, got)
		}
	}
}

// installFormat1 makes the user's folder a copy of files that the first release wrote.
func installFormat1(t *testing.T) (dir string) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	dir = must(Dir())
	if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSettingsOfFormat1MigrateCompletely(t *testing.T) {
	dir := installFormat1(t)
	mine := filepath.Join(dir, "levels", "mine.txt")
	want := Profile{
		Version: 2, Name: "Zoë", Glyphs: Unicode, ReducedMotion: true, Keys: controls.Presets[2].Bindings.ToSave(),
		Records: map[gravity.Digest]Record{
			format1Campaign["opposites"]:                           NewRecord("opposites", 2750*time.Millisecond, 0, 0),
			gravity.DigestOf(must(levels.LoadLevel(mine)).Objects): NewRecord("mine.txt", 1600*time.Millisecond, 0, 2),
		},
		ByName: map[string]Record{"level.txt": NewRecord("", 1333*time.Millisecond, 0, 0)},
	}
	if got := must(OpenOwn()).Profile; !reflect.DeepEqual(got, want) {
		t.Errorf("opened as %+v", got)
	}
	edited := strings.Replace(string(must(os.ReadFile(mine))), "**", "  ", 1)
	if err := os.WriteFile(mine, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := must(OpenOwn()).Profile; !reflect.DeepEqual(got, want) {
		t.Errorf("after the level was edited: %+v", got)
	}
}

func TestARecordByNameIsShownUntilALevelAdoptsIt(t *testing.T) {
	installFormat1(t)
	first := levels.Campaign()[3]
	first.Name = "level.txt"
	second := levels.Campaign()[4]
	second.Name = "level.txt"
	finished := func(level gravity.Level) bool {
		best, finished := must(OpenOwn()).Best(gravity.DigestOf(level.Objects), level.Name)
		return finished && best.Milliseconds == 1333
	}
	if !finished(first) || !finished(second) {
		t.Error("the old record is not shown")
	}
	must(OpenOwn()).Adopt(first)
	if !finished(first) || finished(second) {
		t.Error("the old record does not belong to the first level alone")
	}
}

func TestAServersPlayersOfFormat1MigrateCompletely(t *testing.T) {
	path := must(filepath.Glob(filepath.Join(installFormat1(t), "players", "*.json")))[0]
	want := map[gravity.Digest]Record{format1Campaign["opposites"]: NewRecord("opposites", 2716*time.Millisecond, 0, 0)}
	for range 2 {
		store := must(Open(path, 1))
		if store.Warning != nil || !reflect.DeepEqual(store.Records, want) ||
			store.Name != "Ada" || len(store.ByName) > 0 {
			t.Errorf("opened as %+v", store)
		}
		if err := store.Update(func(*Profile) {}); err != nil {
			t.Fatal(err)
		}
	}
	if saved := string(must(os.ReadFile(path))); !strings.Contains(saved, `"version": 2`) {
		t.Errorf("saved as %s", saved)
	}
}

func TestTheExampleInTheManualOpens(t *testing.T) {
	_, example, _ := strings.Cut(string(must(os.ReadFile("../../docs/settings.md"))), "```json")
	example, _, _ = strings.Cut(example, "```")
	store := must(Open(tempFileWith(t, example), 0))
	if _, finished := store.Best(format1Campaign["opposites"], ""); !finished || store.Warning != nil {
		t.Errorf("opened as %+v", store)
	}
}
