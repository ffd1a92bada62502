package levels_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
)

const sample = `format: 1
game: gravity
title: Café; naïve
; symbols
a = lever unreal circuit 2 ; opens A
A = door unity circuit 2
m = platform unity travel 3, -1.5 period 2.5s phase 500ms

map:
######%%%%
##PP  aA   ; a note
; not a row
##     A gg

##p ^^^ mm
`

const arenaSample = "format: 1\ngame: bikes\nmap:\n.\n  2  #\n\n  1      .\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(content string) *levels.Document { return must(levels.Parse("f.txt", []byte(content))) }

func TestLevelObjects(t *testing.T) {
	motion := gravity.Motion{Travel: fixed.Vec{X: 3 * fixed.One, Y: -3 * fixed.One / 2}, Period: 150, Phase: 30}
	want := gravity.Level{Name: "f.txt", Title: "Café; naïve", Objects: []gravity.Object{
		{Box: levels.CellBox(0, 0, 6, 1)},
		{Part: gravity.Unreal, Box: levels.CellBox(6, 0, 4, 1)},
		{Box: levels.CellBox(0, 1, 2, 2)},
		{Kind: gravity.Player, Part: gravity.Unreal, Box: levels.CellBox(2, 1, 2, 1)},
		{Kind: gravity.Lever, Part: gravity.Unreal, Circuit: 1, Box: levels.CellBox(6, 1, 1, 1)},
		{Kind: gravity.Door, Circuit: 1, Box: levels.CellBox(7, 1, 1, 2)},
		{Kind: gravity.Goal, Box: levels.CellBox(9, 2, 2, 1)},
		{Box: levels.CellBox(0, 4, 2, 1)},
		{Kind: gravity.Player, Box: levels.CellBox(2, 4, 2, 1)},
		{Kind: gravity.Spike, Box: levels.CellBox(4, 4, 2, 1)},
		{Kind: gravity.Spike, Box: levels.CellBox(6, 4, 1, 1)},
		{Kind: gravity.Platform, Motion: motion, Box: levels.CellBox(8, 4, 2, 1)},
	}}
	if got, err := parse(sample).Level(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestArena(t *testing.T) {
	want := bikes.Arena{
		Name: "f.txt", Title: "f.txt", Width: 10, Height: 4,
		Spawns: []bikes.Cell{{Column: 2, Row: 3}, {Column: 2, Row: 1}},
	}
	want.Walls[1][5] = true
	if got, err := parse(arenaSample).Arena(); err != nil || !reflect.DeepEqual(*got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEncodingAndWhitespaceMakeNoDifference(t *testing.T) {
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf))
	}
	mixedCase := strings.NewReplacer(
		"format:", "FORMAT :", "game: gravity", "Game:Gravity", "map:", "Map:", "lever unreal", "Lever\tUNREAL",
	)
	want := must(parse(sample).Level())
	for name, content := range map[string]string{
		"CRLF":             crlf,
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"BOM":              "\uFEFF" + sample,
		"UTF-16 LE":        utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"trailing spaces":  strings.ReplaceAll(sample, "\n", "  \t\n"),
		"no last newline":  strings.TrimSpace(sample),
		"blank lines":      "\n\n" + strings.Replace(sample, "map:\n", "map:\n\n \n", 1) + "\n  \n",
		"keys in any case": mixedCase.Replace(sample),
		"combining accent": strings.Replace(sample, "é", "e\u0301", 1),
		"no-break spaces":  strings.ReplaceAll(sample, "  ", "\u00a0\u00a0"),
	} {
		doc := parse(content)
		if got, err := doc.Level(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
		if string(doc.Bytes()) != content {
			t.Errorf("%s: opening and saving changed it", name)
		}
	}
}

func diagnosticsOf(content string) (diagnostics levels.Diagnostics) {
	doc, err := levels.Parse("f.txt", []byte(content))
	if err == nil {
		err = doc.Check()
	}
	errors.As(err, &diagnostics)
	return diagnostics
}

func TestDiagnosticsGivePositionAndCause(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{sample, "format: 1\n", "", `1:1: a level starts with the line "format: 1"`},
		{sample, "format: 1", "format: 2", "1:1: this is format 2"},
		{sample, "game: gravity", "game: chess", "2:1: the header needs"},
		{sample, "title:", "titel:", `3:1: the key "titel" is unknown`},
		{sample, "; symbols", "title: again", "4:1: title is already given on line 3"},
		{sample, "; symbols", "# symbols", "4:1: comments start with"},
		{sample, "naïve", strings.Repeat("x", 60), "3:1: a title has at most 60"},
		{sample, "Café", "Caf\xe9", "3:11: this is not UTF-8"},
		{sample, "= lever", "= leaver", `5:5: the kind "leaver" is unknown`},
		{sample, "door unity", "door", "6:10: say whose part it is"},
		{sample, "unity circuit 2", "unity circuit 33", "6:24: a circuit is a number from 1 to 32"},
		{sample, "unity circuit 2", "unity circuit 3", "11:8: this door is on circuit 3, which has no lever"},
		{sample, "unity circuit 2", "unity facing up", `6:16: a door has no "facing"`},
		{sample, " period 2.5s", "", "7:5: motion needs both travel and period"},
		{sample, "2.5s", "2,5s", "7:42: expected seconds"},
		{sample, "3, -1.5", "NaN,0", "7:27: expected metres"},
		{sample, "3, -1.5", "900,0", "7:5: it moves faster"},
		{sample, "; symbols", "m = wall unity", "7:1: 'm' is already defined on line 4"},
		{sample, "map:\n", "", "14:1: there is no map"},
		{sample, "PP  ", "PP\t", "11:5: a tab has no certain width"},
		{sample, "PP  ", "PP█ ", "11:5: the map is ASCII"},
		{sample, "^^^", "^?^", "15:6: the symbol '?' has no meaning"},
		{sample, "mm\n", "mm\nz = wall unity\n", `16:1: legend lines go above "map:"`},
		{sample, "gg", "", "9:1: the level has no goal"},
		{sample, "PP", "pp", "15:3: Unity already has a player"},
		{sample, "##p ", "##p#", "15:3: the player starts inside a wall"},
		{sample, "; symbols", "object: wall unity size 1,1", "4:9: an object needs the place"},
		{sample, "mm\n", "mm\n" + strings.Repeat("**", 257), "16:513: a level holds at most 256"},
		{sample, "mm\n", "mm\n" + strings.Repeat("#", 4001), "16:4001: the map is wider than the limit"},
		{sample, "mm\n", "mm\n" + strings.Repeat("#\n", 1996), "2011:1: the map is taller than the limit"},
		{sample, "mm\n", strings.Repeat("\n", levels.MaxLines), "200001:1: the file is longer than the limit"},
		{sample, "mm\n", strings.Repeat(" ", levels.MaxBytes), "1:1: the file is larger than the limit"},
		{arenaSample, "2", "1", "7:3: there is already a spawn point 1"},
		{arenaSample, "#", "x", "5:6: the symbol 'x' has no meaning"},
		{arenaSample, "2 ", "2#", "5:3: spawn point 2 needs a free cell"},
		{arenaSample, "1 ", "1" + strings.Repeat(" ", 80), "3:1: the arena is 89 by 4"},
		{packetSample, `"id": -2`, `"id": 2`, "4:3: object 2: its id has another sign"},
		{packetSample, `"id": -2`, `"id": -1`, "4:3: object -1: an earlier object has the same id"},
		{packetSample, `"angle": 180`, `"angle": 30`, "4:3: object -2: its angle is 30"},
		{packetSample, `"Spike"`, `"Lava"`, `4:3: object -2: the type "Lava" is unknown`},
		{packetSample, `"Wall"`, `"testCubePlayer"`, "5:3: Unreal already has a player"},
		{packetSample, `"angle": 180`, `"angle": "up"`, `4:13: "angle" must be a number`},
		{packetSample, `"id": -2`, `"id": -2.5`, `4:92: "id" must be a whole number`},
		{packetSample, "400", "null", "4:3: object -2: a number is missing"},
		{packetSample, `"positionZ": 400`, `"position": 400`, "4:3: object -2: a number is missing"},
		{packetSample, `"id": -2`, `"id": -2, "circuit": 256.0`, `4:107: "circuit" must be a whole number in range`},
		{packetSample, `"id": -2`, `"id": -1e10`, `4:92: "id" must be a whole number in range`},
		{packetSample, `"angle": 180`, `"angle": NaN`, "4:13: broken JSON"},
		{packetSample, "{", "; from the jam\n{", "2:1: a packet must be alone in its file"},
		{packetSample, "{", "// from the jam\n\n  {", "3:3: a packet must be alone in its file"},
		{"```json\n" + packetSample + "\n```\n", "", "", "2:1: a packet must be alone in its file"},
		{packetSample, "jsonPackages", "objects", "1:1: a packet is a JSON object with a list"},
	} {
		diagnostics := diagnosticsOf(strings.Replace(c.file, c.old, c.new, 1))
		if len(diagnostics) != 1 || !strings.HasPrefix(diagnostics.Error(), "f.txt:"+c.want) {
			t.Errorf("want %s\n got %v", c.want, diagnostics)
		}
	}
}

func TestEveryProblemIsReportedUpToALimit(t *testing.T) {
	for lines, want := range map[int]int{3: 3, 500: levels.MaxDiagnostics} {
		if got := len(diagnosticsOf(strings.Repeat("nonsense\n", lines) + sample)); got != want {
			t.Errorf("%d bad lines gave %d diagnostics", lines, got)
		}
	}
}

func TestExtraNeedsNoPlayerOrGoal(t *testing.T) {
	doc := parse("format: 1\ngame: gravity\nmap:\ndd")
	if extra, err := doc.Extra(); err != nil || len(extra.Objects) != 1 || doc.Check() == nil {
		t.Errorf("got %+v, %v", extra, err)
	}
}

func TestLoadingFromDisk(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"a.txt": sample, "b.TXT": arenaSample, "c.txt": "?", "d.json": packetSample, "e.png": "",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for _, entry := range must(levels.Folder(dir)) {
		line := filepath.Base(entry.Name) + " " + string(entry.Game)
		if entry.Err != "" {
			line += " invalid"
		}
		got = append(got, line)
	}
	want := []string{"a.txt gravity", "b.TXT bikes", "c.txt gravity invalid", "d.json gravity"}
	if !slices.Equal(got, want) {
		t.Errorf("listed %q", got)
	}
	path := filepath.Join(dir, "a.txt")
	if level, err := levels.LoadLevel(path); err != nil || level.Name != "a.txt" {
		t.Errorf("loaded %q, %v", level.Name, err)
	}
	if _, err := levels.ShippedLevel(path); err == nil {
		t.Error("the shipped lookup read a file")
	}
	if _, err := levels.LoadArena(path); err == nil || !strings.Contains(err.Error(), "for gravity, not bikes") {
		t.Errorf("a level as an arena: %v", err)
	}
	if _, err := levels.Open(path + "x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func TestTheExampleInTheManualPasses(t *testing.T) {
	blocks := strings.Split(string(must(os.ReadFile("../docs/level-format.md"))), "```")
	if err := parse(blocks[1]).Check(); err != nil {
		t.Error(err)
	}
}

func BenchmarkLargeMap(b *testing.B) {
	data := []byte(sample + strings.Repeat(strings.Repeat("####  ^^^^          ", 50)+"\n\n", 100))
	for b.Loop() {
		must(must(levels.Parse("f", data)).Level())
	}
}
