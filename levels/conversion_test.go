package levels_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
)

const packetSample = `{"gravityDirection": 0, "packetId": 12,
 "jsonPackages": [
  {"positionX": 0, "positionY": 0, "positionZ": -250, "angle": 0, "scaleX": 2, "scaleY": 20.25,` +
	` "scaleZ": 1, "id": -1, "type": "Wall"},
  {"angle": 180, "positionY": 333.3, "positionZ": 400, "scaleY": 0.5, "scaleZ": 0.5,` +
	` "id": -2, "type": "Spike", "new": true},
  {"positionY": -610, "positionZ": 12.749938, "scaleY": 1, "scaleZ": 1, "id": -3, "type": "testCubePlayer"}
 ]}`

// countObjects counts the objects of a level, but counts walls on the grid cell by cell,
// since a map may merge them.
func countObjects(level gravity.Level) map[gravity.Object]int {
	counts := map[gravity.Object]int{}
	for _, o := range level.Objects {
		x, y := o.Box.Min.X.Floor(fixed.Column), o.Box.Min.Y.Floor(fixed.Row)
		size := o.Box.Size()
		columns, rows := size.X.Floor(fixed.Column), size.Y.Floor(fixed.Row)
		if period := o.Motion.Period; period != 0 {
			o.Motion.Phase = (o.Motion.Phase%period + period) % period
		}
		if o.Kind != gravity.Wall || o.Box != levels.CellBox(x, y, columns, rows) {
			counts[o]++
			continue
		}
		for n := range min(columns*rows, 1<<16) {
			o.Box = levels.CellBox(x+n%columns, y+n/columns, 1, 1)
			counts[o]++
		}
	}
	return counts
}

// checkExports converts doc through each format in turn, and checks that no object changes.
func checkExports(t *testing.T, doc *levels.Document) {
	t.Helper()
	want := must(doc.Level())
	for _, format := range []levels.Format{levels.Text, levels.Unity, levels.Unreal, levels.Text} {
		doc = must(levels.Parse(want.Name, must(doc.Export(format))))
		got, err := doc.Level()
		if err != nil || got.Hint != want.Hint || !maps.Equal(countObjects(got), countObjects(want)) {
			t.Fatalf("as %s, with %v:\n%s", format, err, doc.Bytes())
		}
	}
}

func TestExportsLoseNothing(t *testing.T) {
	checkExports(t, parse(sample))
	checkExports(t, parse(packetSample))
	checkExports(t, parse(strings.Replace(sample, "; symbols", "z = glass unity", 1)+"::zz\nzz::\n"))
	for _, level := range levels.Campaign()[:3] {
		checkExports(t, must(levels.Open(level.Name)))
	}
}

func TestPacketBecomesText(t *testing.T) {
	const want = `format: 1
game: gravity
goal: none
object: wall unreal at -10.125,2 size 20.25,1
object: spike unreal facing down at 2.833,-4.55 size 1,1.4
object: player unreal at -6.6,-0.6274 size 1,1
`
	doc := parse(packetSample)
	got := string(must(doc.Export(levels.Text)))
	if got != want || !doc.FromPacket() || len(doc.OffGrid()) != 3 {
		t.Errorf("got:\n%s", got)
	}
}

func TestPacketOnTheGridBecomesAMap(t *testing.T) {
	doc := parse(string(must(parse(sample).Export(levels.Unreal))))
	got := doc.Text()
	hasMap := strings.Contains(got, "map:\n######%%%%\n##PP")
	if len(doc.OffGrid()) != 0 || !hasMap || doc.Title() != "Café; naïve" {
		t.Errorf("got:\n%s", got)
	}
}

func TestLetterCaseAndWholeFloatsMakeNoDifference(t *testing.T) {
	packet := string(must(parse(sample).Export(levels.Unity)))
	want := must(parse(packet).Level()).Objects
	for name, content := range map[string]string{
		"upper case": strings.ToUpper(packet),
		"lower case": strings.ToLower(packet),
		"points":     regexp.MustCompile(`(:-?\d+)([,}])`).ReplaceAllString(packet, "$1.0$2"),
		"exponents":  regexp.MustCompile(`(:-?\d+)([,}])`).ReplaceAllString(packet, "${1}E+0$2"),
		"text":       strings.NewReplacer("format: 1", "format: 1.0", "circuit 2", "circuit 2.0").Replace(sample),
	} {
		doc, err := levels.Parse(name, []byte(content))
		if err != nil {
			t.Error(err)
			continue
		}
		if got, err := doc.Level(); err != nil || !slices.Equal(got.Objects, want) {
			t.Errorf("%s: %v, or other objects, from:\n%s", name, err, content)
		}
	}
}

func TestExportErrors(t *testing.T) {
	for content, format := range map[string]levels.Format{
		arenaSample:  levels.Unity,
		sample:       "godot",
		sample + "?": levels.Text,
	} {
		if data, err := parse(content).Export(format); err == nil {
			t.Errorf("exported as %s:\n%s", format, data)
		}
	}
}

func TestATitleWithAReplacementCharacterCanBeSavedAndOpened(t *testing.T) {
	doc := parse(strings.Replace(packetSample, "{", `{"title": "Caf\ufffd",`, 1))
	if again, err := levels.Parse("f.txt", must(doc.Export(levels.Text))); err != nil || again.Title() != "Caf?" {
		t.Error(err)
	}
}
