package editor

import (
	"fmt"
	"image"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
	"flipfire/levels"
)

var largestArena = image.Rect(0, 0, bikes.MaxWidth, bikes.MaxHeight)

// transaction makes one change to a copy of a snapshot's document. Its methods record an error in
// err and do not return it; editor.transact then discards the copy.
type transaction struct {
	base  *snapshot        // the state before the change
	doc   *levels.Document // the copy
	shift image.Point      // how far growToFit has moved the map
	err   error
}

func (tx *transaction) setCell(cell image.Point, symbol rune) {
	if tx.err == nil {
		tx.err = tx.doc.SetCell(cell.X, cell.Y, symbol)
	}
}

func (tx *transaction) symbolFor(o gravity.Object) (symbol rune) {
	if tx.err == nil {
		symbol, tx.err = tx.doc.SymbolFor(o)
	}
	return symbol
}

// growToFit shifts the map right and down until area has no negative coordinates, and returns area
// after the shift. Call it at most once in a transaction.
func (tx *transaction) growToFit(area image.Rectangle) image.Rectangle {
	if tx.base.arena != nil && !area.In(largestArena) {
		tx.err = fmt.Errorf("an arena is at most %d columns by %d rows", bikes.MaxWidth, bikes.MaxHeight)
	}
	tx.shift = image.Pt(max(0, -area.Min.X), max(0, -area.Min.Y))
	if tx.err == nil && tx.shift != (image.Point{}) {
		tx.err = tx.doc.Shift(tx.shift.X, tx.shift.Y)
	}
	return area.Add(tx.shift)
}

func (tx *transaction) fill(area image.Rectangle, symbol rune) {
	for cell := range cellsIn(area) {
		tx.setCell(cell, symbol)
	}
}

func (tx *transaction) outline(area image.Rectangle, thickness image.Point, symbol rune) {
	inside := image.Rectangle{Min: area.Min.Add(thickness), Max: area.Max.Sub(thickness)}
	for cell := range cellsIn(area) {
		if !cell.In(inside) {
			tx.setCell(cell, symbol)
		}
	}
}

func (tx *transaction) erase(t target) {
	tx.fill(t.gridCells().Intersect(tx.base.extent), levels.Blank)
	tx.eraseOffGrid(t)
}

func (tx *transaction) eraseOffGrid(t target) {
	tx.doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) { return o, !t.containsOffGrid(o) })
}

// eraseSymbol removes every use of a symbol, and the off-grid objects of the same kind and part.
func (tx *transaction) eraseSymbol(symbol rune) {
	for cell := range cellsIn(tx.base.gridExtent()) {
		if tx.base.symbolAt(cell) == symbol {
			tx.setCell(cell, levels.Blank)
		}
	}
	erased := tx.base.legend[symbol]
	tx.doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
		return o, o.Kind != erased.Kind || o.Part != erased.Part
	})
}

// modifyObjects applies change to the objects in t. In the map, that replaces their symbols.
func (tx *transaction) modifyObjects(t target, change func(*gravity.Object)) {
	replacements := map[rune]rune{}
	for cell := range cellsIn(t.gridCells().Intersect(tx.base.extent)) {
		symbol := tx.base.symbolAt(cell)
		original, known := tx.base.legend[symbol]
		if !known {
			continue
		}
		replacement, cached := replacements[symbol]
		if !cached {
			replacement = symbol
			changed := original
			change(&changed)
			if changed != original {
				replacement = tx.symbolFor(changed)
			}
			replacements[symbol] = replacement
		}
		tx.setCell(cell, replacement)
	}
	tx.doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
		if t.containsOffGrid(o) && tx.err == nil {
			change(&o)
			tx.err = o.Check()
		}
		return o, true
	})
}

// paste copies t from source, with its top left at corner. Empty cells are transparent.
func (tx *transaction) paste(source *snapshot, t target, corner image.Point) {
	var nonEmpty image.Rectangle
	for cell := range cellsIn(t.gridCells().Intersect(source.extent)) {
		if !levels.IsEmpty(source.symbolAt(cell)) {
			nonEmpty = nonEmpty.Union(cellRect(cell))
		}
	}
	offset := corner.Sub(t.area.Min)
	if !nonEmpty.Empty() {
		tx.growToFit(nonEmpty.Add(offset))
	}
	offset = offset.Add(tx.shift)
	for cell := range cellsIn(nonEmpty) {
		if symbol := source.symbolAt(cell); !levels.IsEmpty(symbol) {
			tx.setCell(cell.Add(offset), symbol)
		}
	}
	for _, o := range source.offGrid {
		if t.containsOffGrid(o) && tx.err == nil {
			o.Box = o.Box.Move(cellsToVec(offset))
			tx.err = o.Check()
			tx.doc.AddOffGrid(o)
		}
	}
}
