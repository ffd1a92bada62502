package levels_test

import (
	"errors"
	"strings"
	"testing"

	"flipfire/game/gravity"
	"flipfire/levels"
)

func draw(t *testing.T, doc *levels.Document, x, y int, symbols string) {
	t.Helper()
	for i, symbol := range symbols {
		if err := doc.SetCell(x+i, y, symbol); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEditsKeepCommentsAndNewlines(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n")
	doc := parse(crlf.Replace(sample + "; the end\n"))
	doc.SetHeader("hint", "Up!")
	draw(t, doc, 0, 0, "          ")
	draw(t, doc, 0, 1, "        ")
	draw(t, doc, 1, 6, string(must(doc.SymbolFor(gravity.Object{Kind: gravity.Plate, Circuit: 4}))))
	want := strings.NewReplacer(
		"naïve\n", "naïve\nhint: Up!\n", "500ms\n", "500ms\ne = plate unity circuit 5\n",
		"######%%%%", ".", "##PP  aA", ".       ", "mm\n", "mm\n\n e\n; the end\n",
	).Replace(sample)
	if got := string(doc.Bytes()); got != crlf.Replace(want) {
		t.Errorf("saved:\n%s", got)
	}
	if got := parse(want).Cell(1, 6); got != 'e' {
		t.Errorf("the rows moved: found %q", got)
	}
}

func TestUndoingAnEditRestoresTheBytes(t *testing.T) {
	content := "\uFEFF" + strings.ReplaceAll(sample, "\n", " \n")
	doc := parse(content)
	clone := doc.Clone()
	draw(t, doc, 0, 0, "x")
	draw(t, doc, 30, 9, "x")
	if string(doc.Bytes()) == content || string(clone.Bytes()) != content {
		t.Error("the edit should change the document and not its clone")
	}
	draw(t, doc, 0, 0, "#")
	draw(t, doc, 30, 9, " ")
	if got := string(doc.Bytes()); got != content {
		t.Errorf("saved:\n%s", got)
	}
}

func TestDiagnosticsPointAtCells(t *testing.T) {
	doc := parse(sample)
	draw(t, doc, 12, 2, "?")
	var diagnostics levels.Diagnostics
	if !errors.As(doc.Check(), &diagnostics) {
		t.Fatal("no diagnostics")
	}
	if x, y, ok := doc.CellOf(diagnostics[0]); !ok || x != 12 || y != 2 {
		t.Errorf("%v is at %d,%d", diagnostics, x, y)
	}
}

func TestSymbolsRunOutAndAreReused(t *testing.T) {
	doc := parse(sample)
	moving := func(n int) gravity.Object {
		o := gravity.Object{Kind: gravity.Hazard, Motion: gravity.Motion{Period: gravity.MinPeriod}}
		o.Motion.Travel = levels.CellBox(0, 0, n%8, n/8).Max
		return o
	}
	n := 0
	for {
		symbol, err := doc.SymbolFor(moving(n))
		if errors.Is(err, levels.ErrLegendFull) {
			break
		}
		if doc.Legend()[symbol] != moving(n) {
			t.Fatalf("%q means %+v; %v", symbol, doc.Legend()[symbol], err)
		}
		draw(t, doc, n, 8, string(symbol))
		n++
	}
	freed := doc.Cell(3, 8)
	draw(t, doc, 3, 8, " ")
	symbol, err := doc.SymbolFor(moving(n))
	if n < 50 || err != nil || symbol != freed || doc.Check() != nil {
		t.Errorf("after %d symbols got %q, %v, with the diagnostics %v", n, symbol, err, doc.Check())
	}
}

func FuzzParse(f *testing.F) {
	offGridSample := sample[:40] + "\nobject: player unity at 1.3,2 size 1,1"
	for _, seed := range []string{sample, arenaSample, packetSample, offGridSample} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := levels.Parse("f", data)
		if err != nil {
			return
		}
		if string(doc.Bytes()) != string(data) {
			t.Error("opening and saving changed it")
		}
		if doc.Check() == nil && doc.Game() == levels.Gravity {
			checkExports(t, doc)
		}
	})
}
