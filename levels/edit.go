package levels

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
)

// Editable returns the Faults of a header that is too far gone for the map to be read, or nil.
func (d *Document) Editable() error {
	if faults := (report{file: d.file}); !d.checkHeader(d.Game(), &faults) {
		return faults.err()
	}
	return nil
}

// InHeader reports whether a fault of d points at a line above the map.
func (d *Document) InHeader(f Diagnostic) bool { return f.Line < d.mapPlace().line }

// UncheckedArena returns the walls and spawn points of an arena, whatever its faults.
func (d *Document) UncheckedArena() *bikes.Arena {
	columns, rows := d.Size()
	arena := &bikes.Arena{Width: min(columns, bikes.MaxWidth), Height: min(rows, bikes.MaxHeight)}
	d.fillArena(arena, &report{})
	return arena
}

// HasGoal reports whether a level of these objects can be finished at all.
func HasGoal(objects []gravity.Object) bool {
	return slices.ContainsFunc(objects, func(o gravity.Object) bool { return o.Kind.Spec().Effect == gravity.Finishes })
}

// ParseObjectSpec is the reverse of Describe.
func ParseObjectSpec(words string) (gravity.Object, error) {
	var faults report
	o, ok := readPhrase(words, words, 1, false, &faults)
	if !ok {
		return o, errors.New(faults.faults[0].Message)
	}
	return o, nil
}

// AddOffGrid adds an object line.
func (d *Document) AddOffGrid(o gravity.Object) { d.addToHead(looseLine(o)) }

func looseLine(o gravity.Object) string {
	return "object: " + FormatObjectSpec(o) + " at " + formatPair(o.Box.Min) + " size " + formatPair(o.Box.Size())
}

// EditOffGrid replaces each object of Loose with what change returns, or removes it. Comments stay.
func (d *Document) EditOffGrid(change func(gravity.Object) (changed gravity.Object, keep bool)) {
	head, ignored := d.head[:0], new(report)
	for _, line := range d.head {
		o, ok := d.objectOf(line, 0, ignored)
		changed, keep := o, true
		if ok {
			changed, keep = change(o)
		}
		_, note, noted := strings.Cut(line, comment)
		switch {
		case keep && changed == o:
			head = append(head, line)
		case keep && noted:
			head = append(head, looseLine(changed)+" "+comment+note)
		case keep:
			head = append(head, looseLine(changed))
		case noted:
			head = append(head, comment+note)
		}
	}
	if d.head = head; d.mapLine == "" && d.headerLine("object") < 0 {
		d.mapLine = "map:" // a file needs one or the other
	}
}

// Shift moves everything right and down, to make room on the left and above.
func (d *Document) Shift(columns, rows int) error {
	if width, height := d.Size(); width+columns > MaxColumns || height+rows > MaxRows {
		return errMapFull
	}
	margin := slices.Repeat([]rune{Blank}, columns)
	for y := range d.rows {
		if r := &d.rows[y]; len(r.cells) > 0 {
			r.cells, r.shared, r.noteAt = slices.Concat(margin, r.cells), false, r.noteAt+columns
		}
	}
	if len(d.rows) > 0 && rows > 0 {
		d.rows = slices.Concat(make([]row, rows), d.rows)
		d.rows[0].above, d.rows[rows].above = d.rows[rows].above, nil // lower down, a blank line would be a row
	}
	d.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
		o.Box = o.Box.Move(CellBox(columns, rows, 0, 0).Min)
		return o, true
	})
	return nil
}

// PruneLegend removes the legend lines of symbols that the map lacks, except for those in keep.
func (d *Document) PruneLegend(keep Legend) {
	used := d.usedSymbols()
	d.head = slices.DeleteFunc(d.head, func(line string) bool {
		symbol, words, ok := cutLegend(line)
		if _, kept := keep[symbol]; !ok || kept || !isSymbol(symbol) || used[symbol] || strings.Contains(words, comment) {
			return false
		}
		_, err := ParseObjectSpec(words)
		return err == nil
	})
}

func (d *Document) usedSymbols() (used [utf8.RuneSelf]bool) {
	for _, r := range d.rows {
		for _, symbol := range r.cells {
			used[min(symbol, utf8.RuneSelf-1)] = true
		}
	}
	return used
}
