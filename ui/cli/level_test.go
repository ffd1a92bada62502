package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity/solver"
	"flipfire/levels"
	"flipfire/ui/profile"
)

const walledOff = `format: 1
game: gravity
map:
##############
##PP  ##  gg##
##pp  ##  gg##
##############
`

// inEmptyFolder gives the test a working folder and a home of its own.
func inEmptyFolder(t *testing.T, files map[string]string) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// runLevel runs a level command, checks its status, and returns its standard output and error.
func runLevel(t *testing.T, status int, args ...string) (string, string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := Main(append([]string{"flipfire", "level"}, args...), &stdout, &stderr); got != status {
		t.Fatalf("%v: status %d, want %d\n%s%s", args, got, status, &stdout, &stderr)
	}
	return stdout.String(), stderr.String()
}

func TestLevelCommands(t *testing.T) {
	inEmptyFolder(t, map[string]string{
		"blocked.txt": walledOff,
		"open.txt":    strings.ReplaceAll(walledOff, "  ##  ", "      "),
		"bad.txt":     strings.Replace(walledOff, "pp  ", "pp?\t", 1),
	})
	shipped := levels.Campaign()[len(levels.Campaign())-1].Name
	arena := levels.Arenas()[0].Name
	for _, c := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"list", statusDone, shipped, ""},
		{"show blocked.txt", statusDone, "\n##()  ##  @@##\n##[]  ##  @@##\n", ""},
		{"show blocked.txt --width 8", statusDone, "From column 8:\n######\n  @@##\n", ""},
		{"show " + arena, statusDone, "spawn points", ""},
		{"show nothing", statusFailed, "", "no level or file"},
		{"check open.txt " + arena, statusDone, "open.txt: ok", ""},
		{"check bad.txt open.txt", statusFailed, "open.txt: ok", "\nbad.txt:6:6: a tab"},
		{"check bad.txt --json", statusFailed, `"line":6,"column":5`, ""},
		{"check", statusUsage, "", "missing"},
		{"solve open.txt", statusDone, "solved in 2 moves", ""},
		{"solve open.txt --json --human --physics Unreal", statusDone, `"inputs":["right `, ""},
		{"solve blocked.txt", statusFailed, "Unity gets nearest to the goal at column 5", "no route"},
		{"solve blocked.txt --json", statusFailed, `"ok":false`, "no route"},
		{"solve --limit 1 --human --gems --json " + shipped, statusFailed, `"limited":true`, "limit"},
		{"solve " + arena, statusFailed, "", "for bikes"},
		{"solve open.txt --physics godot", statusUsage, "", "choose from unity, unreal"},
		{"export blocked.txt", statusDone, walledOff, ""},
		{"export blocked.txt --format xml", statusUsage, "", "choose from"},
		{"export bad.txt", statusFailed, "", "bad.txt:6:5"},
		{"new blocked.txt", statusFailed, "", "already exists"},
		{"new x.txt --game chess", statusUsage, "", "choose from"},
		{"edit " + shipped, statusFailed, "", "built in"},
	} {
		stdout, stderr := runLevel(t, c.status, strings.Fields(c.args)...)
		if !strings.Contains(stdout, c.stdout) || !strings.Contains(stderr, c.stderr) {
			t.Errorf("%s: printed\n%s\nand\n%s", c.args, stdout, stderr)
		}
	}
}

func TestNewLevelsArePlayableAndListed(t *testing.T) {
	inEmptyFolder(t, nil)
	dir, _ := profile.LevelsDir()
	for _, game := range []levels.Game{levels.Gravity, levels.Bikes} {
		path := filepath.Join(dir, string(game)+".txt")
		runLevel(t, statusDone, "new", path, "--game", string(game))
		listed, _ := runLevel(t, statusDone, "list", "--json")
		var entries []levels.Entry
		err := json.Unmarshal([]byte(listed), &entries)
		want := levels.Entry{Name: path, Game: game, Title: string(game)}
		if err != nil || !slices.Contains(entries, want) {
			t.Errorf("%v: %s", err, listed)
		}
	}
	runLevel(t, statusDone, "solve", filepath.Join(dir, "gravity.txt"), "--human", "--gems")
}

func TestExportedPacketsShowTheSameLevel(t *testing.T) {
	name := levels.Campaign()[0].Name
	want, _ := runLevel(t, statusDone, "show", name)
	for _, format := range []string{"text", "unity", "unreal"} {
		exported, _ := runLevel(t, statusDone, "export", name, "--format", format)
		inEmptyFolder(t, map[string]string{"copy": exported})
		if got, _ := runLevel(t, statusDone, "show", "copy"); got != want {
			t.Errorf("as %s:\n%s\nwant:\n%s", format, got, want)
		}
	}
}

func TestOnlyLongSearchesShowProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		report := newProgressPrinter(&out)
		for states := range 15 {
			report(solver.Progress{States: states, Steps: 1, Limit: 4})
			time.Sleep(time.Second / 10)
		}
		if want := "solving: 10 positions, 25% of the limit\n"; out.String() != want {
			t.Errorf("got %q, want %q", &out, want)
		}
	})
}
