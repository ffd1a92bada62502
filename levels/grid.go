package levels

import (
	"fmt"
	"slices"
	"unicode"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// The symbols of empty cells. Only a Dot adds to the size of the map.
const (
	Blank = ' '
	Dot   = '.'
)

var errMapTooLarge = fmt.Errorf("a map is at most %d columns by %d rows", MaxColumns, MaxRows)

// IsEmpty reports whether symbol is an empty cell. That includes the no-break space, which text
// copied from a web page often has.
func IsEmpty(symbol rune) bool { return symbol == Blank || symbol == Dot || symbol == '\u00a0' }

// CellBox returns the box that a block of cells covers in a level.
func CellBox(x, y, columns, rows int) fixed.Box {
	corner := func(x, y int) fixed.Vec {
		return fixed.Vec{X: fixed.Num(x) * fixed.Column, Y: fixed.Num(y) * fixed.Row}
	}
	return fixed.Box{Min: corner(x, y), Max: corner(x+columns, y+rows)}
}

// Size returns the columns and rows of the map, up to its last cells that are not Blank.
func (d *Document) Size() (columns, rows int) {
	for y, r := range d.rows {
		if len(r.cells) > 0 {
			columns = max(columns, len(r.cells))
			rows = y + 1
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
		return errMapTooLarge
	case string(symbol) == commentPrefix:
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
		r.cells = slices.Clone(r.cells)
		r.shared = false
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

// Shift moves the map and the off-grid objects right and down, to make room on the left and above.
func (d *Document) Shift(columns, rows int) error {
	width, height := d.Size()
	if width+columns > MaxColumns || height+rows > MaxRows {
		return errMapTooLarge
	}
	margin := slices.Repeat([]rune{Blank}, columns)
	for y := range d.rows {
		r := &d.rows[y]
		if len(r.cells) > 0 {
			r.cells = slices.Concat(margin, r.cells)
			r.shared = false
			r.commentColumn += columns
		}
	}
	if len(d.rows) > 0 && rows > 0 {
		d.rows = slices.Concat(make([]row, rows), d.rows)
		// The lines above the first row stay at the top: further down, a blank one would be a row.
		d.rows[0].linesAbove = d.rows[rows].linesAbove
		d.rows[rows].linesAbove = nil
	}
	offset := CellBox(columns, rows, 0, 0).Min
	d.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
		o.Box = o.Box.Move(offset)
		return o, true
	})
	return nil
}

// CellOf returns the cell that a diagnostic of d points at, if it is in the map.
func (d *Document) CellOf(diagnostic Diagnostic) (x, y int, inMap bool) {
	y, inMap = slices.BinarySearch(d.rowLineNumbers(), diagnostic.Line)
	return diagnostic.Column - 1, y, inMap
}

// rowLineNumbers returns the line number in the file of each row.
func (d *Document) rowLineNumbers() []int {
	numbers := make([]int, len(d.rows))
	line := d.mapPosition().line
	for y, r := range d.rows {
		line += len(r.linesAbove) + 1
		numbers[y] = line
	}
	return numbers
}

// mapPosition returns the position of the "map:" line, where problems of the whole map are reported.
func (d *Document) mapPosition() position { return position{len(d.header) + 1, 1} }

// checkSymbols reports the first use of each symbol that is neither empty nor known.
// Advice returns the text that tells the user how to fix it.
func (d *Document) checkSymbols(report *reporter, known func(rune) bool, advice func(rune) string) {
	reported := map[rune]bool{}
	lineNumbers := d.rowLineNumbers()
	for y, r := range d.rows {
		for x, symbol := range r.cells {
			if IsEmpty(symbol) || known(symbol) || reported[symbol] || report.full() {
				continue
			}
			reported[symbol] = true
			at := position{lineNumbers[y], x + 1}
			switch {
			case symbol == '\t':
				report.add(at, "a tab has no certain width in the map; use spaces")
			case !isValidSymbol(symbol):
				report.add(at, "the map is ASCII, and %q (%U) is not", symbol, symbol)
			default:
				report.add(at, "the symbol %q has no meaning; %s", symbol, advice(symbol))
			}
		}
	}
}
