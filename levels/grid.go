package levels

import (
	"fmt"
	"slices"
	"unicode"

	"flipfire/game/fixed"
)

// The symbols of empty cells. Only a Dot adds to the size of the map.
const (
	Blank = ' '
	Dot   = '.'
)

var errMapFull = fmt.Errorf("a map is at most %d columns by %d rows", MaxColumns, MaxRows)

// Size returns the columns and rows of the map, up to its last cells that are not Blank.
func (d *Document) Size() (columns, rows int) {
	for y, r := range d.rows {
		if len(r.cells) > 0 {
			columns, rows = max(columns, len(r.cells)), y+1
		}
	}
	return columns, rows
}

// Cell returns the symbol at a column and row, counted from 0. Outside the map it is Blank.
func (d *Document) Cell(x, y int) rune {
	if y < 0 || y >= len(d.rows) || x < 0 || x >= len(d.rows[y].cells) {
		return Blank
	}
	return d.rows[y].cells[x]
}

// SetCell writes a symbol, and grows the map to the right and downwards as needed.
func (d *Document) SetCell(x, y int, symbol rune) error {
	switch {
	case x < 0 || y < 0 || x >= MaxColumns || y >= MaxRows:
		return errMapFull
	case string(symbol) == comment:
		return fmt.Errorf("%q starts a comment", symbol)
	case symbol == d.Cell(x, y):
		return nil
	}
	if d.mapLine == "" {
		d.mapLine = "map:"
	}
	for len(d.rows) <= y {
		d.rows = append(d.rows, row{})
	}
	r := &d.rows[y]
	if r.shared {
		r.cells, r.shared = slices.Clone(r.cells), false
	}
	for len(r.cells) <= x {
		r.cells = append(r.cells, Blank)
	}
	r.cells[x] = symbol
	for len(r.cells) > 0 && unicode.IsSpace(r.cells[len(r.cells)-1]) {
		r.cells = r.cells[:len(r.cells)-1]
	}
	return nil
}

// CellOf returns the cell that a fault of d points at, if it is in the map.
func (d *Document) CellOf(f Diagnostic) (x, y int, ok bool) {
	y, ok = slices.BinarySearch(d.rowLines(), f.Line)
	return f.Column - 1, y, ok
}

// rowLines returns the line of the file that holds each row.
func (d *Document) rowLines() []int {
	lines, line := make([]int, len(d.rows)), d.mapPlace().line
	for y, r := range d.rows {
		line += len(r.above) + 1
		lines[y] = line
	}
	return lines
}

// mapPlace returns where to report a fault of the map as a whole.
func (d *Document) mapPlace() place { return place{len(d.head) + 1, 1} }

// CellBox returns the space that a block of cells takes in a level.
func CellBox(x, y, columns, rows int) fixed.Box {
	corner := func(x, y int) fixed.Vec {
		return fixed.Vec{X: fixed.Num(x) * fixed.Column, Y: fixed.Num(y) * fixed.Row}
	}
	return fixed.Box{Min: corner(x, y), Max: corner(x+columns, y+rows)}
}

// IsEmpty reports whether a symbol is an empty cell, as is the no-break space that a web page leaves.
func IsEmpty(symbol rune) bool { return symbol == Blank || symbol == Dot || symbol == '\u00a0' }

// strangeSymbols reports each symbol that has no meaning, where it first occurs.
func (d *Document) strangeSymbols(faults *report, known func(rune) bool, advice func(rune) string) {
	seen, lines := map[rune]bool{}, d.rowLines()
	for y, r := range d.rows {
		for x, symbol := range r.cells {
			if IsEmpty(symbol) || known(symbol) || seen[symbol] || faults.full() {
				continue
			}
			seen[symbol] = true
			switch at := (place{lines[y], x + 1}); {
			case symbol == '\t':
				faults.add(at, "a tab has no certain width in the map; use spaces")
			case !isSymbol(symbol):
				faults.add(at, "the map is ASCII, and %q (%U) is not", symbol, symbol)
			default:
				faults.add(at, "the symbol %q has no meaning; %s", symbol, advice(symbol))
			}
		}
	}
}
