package levels

import (
	"fmt"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/text"
)

// fillFromLevel writes level into the empty d. An object goes into the map if the map can represent
// it exactly, and into an object line otherwise.
func (d *Document) fillFromLevel(level gravity.Level) {
	d.header = []string{fmt.Sprint("format: ", Version), "game: " + string(Gravity)}
	d.SetHeader("title", text.Clean(level.Title, MaxTitle))
	d.SetHeader("hint", level.Hint)
	if !HasGoal(level.Objects) {
		d.appendToHeader("goal: none")
	}
	r := rasteriser{doc: d, symbols: map[gravity.Object]rune{}}
	var onGrid, offGrid []gravity.Object
	for _, o := range level.Objects {
		if r.draw(o) {
			onGrid = append(onGrid, o)
		} else {
			offGrid = append(offGrid, o)
		}
	}
	// Parsing the map may merge neighbours that share a symbol, or split an object. That is harmless
	// only for walls, so any other object that does not survive it is taken off the grid.
	survives := map[gravity.Object]bool{}
	for _, o := range d.parseMap(d.Legend()).objects {
		survives[o] = true
	}
	for _, o := range onGrid {
		if o.Kind != gravity.Wall && !survives[o] {
			r.fill(o.Box, Blank)
			offGrid = append(offGrid, o)
		}
	}
	for _, o := range offGrid {
		d.AddOffGrid(o)
	}
}

// rasteriser draws objects into the map of a Document.
type rasteriser struct {
	doc        *Document
	symbols    map[gravity.Object]rune // by legendEntry
	legendFull bool
	// cellsVisited is limited, so that many large overlapping boxes cost no more than one full map.
	cellsVisited int
}

// draw writes o into the map if its box is exactly a block of blank cells, and reports whether it did.
func (r *rasteriser) draw(o gravity.Object) bool {
	left, top, right, bottom := cellEdges(o.Box)
	columns, rows := right-left, bottom-top
	inBounds := left >= 0 && top >= 0 && right <= MaxColumns && bottom <= MaxRows
	if !inBounds || o.Box != CellBox(left, top, columns, rows) {
		return false
	}
	r.cellsVisited += columns * rows
	if r.cellsVisited > MaxColumns*MaxRows {
		return false
	}
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			if r.doc.Cell(x, y) != Blank {
				return false
			}
		}
	}
	symbol, ok := r.symbolFor(o)
	if ok {
		r.fill(o.Box, symbol)
	}
	return ok
}

// symbolFor caches Document.SymbolFor, which scans the whole document. After one failure it looks
// only in the cache.
func (r *rasteriser) symbolFor(o gravity.Object) (symbol rune, ok bool) {
	entry := legendEntry(o)
	if symbol, cached := r.symbols[entry]; cached {
		return symbol, true
	}
	if r.legendFull {
		return 0, false
	}
	symbol, err := r.doc.SymbolFor(o)
	if err != nil {
		r.legendFull = true
		return 0, false
	}
	r.symbols[entry] = symbol
	return symbol, true
}

func (r *rasteriser) fill(box fixed.Box, symbol rune) {
	left, top, right, bottom := cellEdges(box)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			_ = r.doc.SetCell(x, y, symbol) // draw has checked the limits
		}
	}
}

// cellEdges returns the edges of box in cells, rounded down.
func cellEdges(box fixed.Box) (left, top, right, bottom int) {
	left, top = box.Min.X.Floor(fixed.Column), box.Min.Y.Floor(fixed.Row)
	right, bottom = box.Max.X.Floor(fixed.Column), box.Max.Y.Floor(fixed.Row)
	return left, top, right, bottom
}
