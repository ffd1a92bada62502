package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

// offered returns the kind of path and then the words that complete line.
func offered(line string) (words []string) {
	for candidate := range strings.Lines(complete(newApp(), strings.Split(line, " ")).String()) {
		words = append(words, strings.Fields(candidate)[0])
	}
	return words
}

func TestEachCommandCompletesItsOwnFlags(t *testing.T) {
	var walk func(path string, commands []*cli.Command)
	walk = func(path string, commands []*cli.Command) {
		for _, command := range commands {
			want := []string{"none"}
			for _, flag := range command.Flags {
				want = append(want, "--"+flag.Names()[0])
			}
			if got := offered(path + command.Name + " --"); !slices.Equal(got, append(want, "--help")) {
				t.Errorf("%s%s: got %v", path, command.Name, got)
			}
			walk(path+command.Name+" ", command.Subcommands)
		}
	}
	walk("", newApp().Commands)
}

func TestValuesAreCompleted(t *testing.T) {
	for line, want := range map[string]string{
		"bikes ":                   "none solo host join",
		"bikes join ":              "none",
		"bikes join h --create ":   "none public private",
		"bikes host --strength ":   "none easy normal hard",
		"bikes host --name ":       "none",
		"bikes host --announce=":   "none true false",
		"gravity host --launcher=": "none unity unreal",
		"--glyphs ":                "none ascii unicode",
		"level export --format ":   "none text unity unreal",
		"level new ":               "file",
		"level new a ":             "none",
		"serve --log ":             "none text json",
		"serve --data ":            "directory",
		"smoke --junit ":           "file",
	} {
		if got := strings.Join(offered(line), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	for line, want := range map[string]struct{ levels, arenas bool }{
		"gravity join h --level ": {levels: true},
		"bikes solo --arena ":     {arenas: true},
		"level show ":             {levels: true, arenas: true},
	} {
		got := offered(line)
		hasLevels := slices.Contains(got, "sawmill")
		hasArenas := slices.Contains(got, "pit")
		if got[0] != "file" || hasLevels != want.levels || hasArenas != want.arenas {
			t.Errorf("%q: got %v", line, got)
		}
	}
}
