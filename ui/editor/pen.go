package editor

import (
	"fmt"
	"image"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
	"flipfire/levels"
)

// pen makes one change, on a copy of a sheet's document. After an error the copy is dropped.
type pen struct {
	from  *sheet
	doc   *levels.Document
	shift image.Point // how far the map has moved to make room
	err   error
}

func (p *pen) set(cell image.Point, symbol rune) {
	if p.err == nil {
		p.err = p.doc.SetCell(cell.X, cell.Y, symbol)
	}
}

func (p *pen) symbol(o gravity.Object) (symbol rune) {
	if p.err == nil {
		symbol, p.err = p.doc.SymbolFor(o)
	}
	return symbol
}

var largestArena = image.Rect(0, 0, bikes.MaxWidth, bikes.MaxHeight)

// makeRoom grows the map to the left and upwards until it holds area, and returns where that then is.
func (p *pen) makeRoom(area image.Rectangle) image.Rectangle {
	if p.from.arena != nil && !area.In(largestArena) {
		p.err = fmt.Errorf("an arena is at most %d columns by %d rows", bikes.MaxWidth, bikes.MaxHeight)
	}
	p.shift = image.Pt(max(0, -area.Min.X), max(0, -area.Min.Y))
	if p.err == nil && p.shift != (image.Point{}) {
		p.err = p.doc.Shift(p.shift.X, p.shift.Y)
	}
	return area.Add(p.shift)
}

func (p *pen) fill(area image.Rectangle, symbol rune) {
	for cell := range cellsIn(area) {
		p.set(cell, symbol)
	}
}

func (p *pen) outline(area image.Rectangle, thickness image.Point, symbol rune) {
	inside := image.Rectangle{Min: area.Min.Add(thickness), Max: area.Max.Sub(thickness)}
	for cell := range cellsIn(area) {
		if !cell.In(inside) {
			p.set(cell, symbol)
		}
	}
}

func (p *pen) erase(t target) {
	p.fill(t.cells().Intersect(p.from.extent), levels.Blank)
	p.eraseLoose(t)
}

func (p *pen) eraseLoose(t target) {
	p.doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) { return o, !t.holds(o) })
}

// eraseAll removes a symbol from the map, and the objects off the grid that mean the same.
func (p *pen) eraseAll(symbol rune) {
	for cell := range cellsIn(target{area: p.from.extent}.cells()) {
		if p.from.symbolAt(cell) == symbol {
			p.set(cell, levels.Blank)
		}
	}
	meaning := p.from.legend[symbol]
	p.doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
		return o, o.Kind != meaning.Kind || o.Part != meaning.Part
	})
}

// retouch changes the settings of the objects in t.
func (p *pen) retouch(t target, change func(*gravity.Object)) {
	becomes := map[rune]rune{}
	for cell := range cellsIn(t.cells().Intersect(p.from.extent)) {
		symbol := p.from.symbolAt(cell)
		o, known := p.from.legend[symbol]
		if !known {
			continue
		}
		if _, met := becomes[symbol]; !met {
			becomes[symbol] = symbol
			if change(&o); o != p.from.legend[symbol] {
				becomes[symbol] = p.symbol(o)
			}
		}
		p.set(cell, becomes[symbol])
	}
	p.doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
		if t.holds(o) && p.err == nil {
			change(&o)
			p.err = o.Check()
		}
		return o, true
	})
}

// paste adds what source has in t, with its corner at a cell. Empty cells cover nothing.
func (p *pen) paste(source *sheet, t target, corner image.Point) {
	var inked image.Rectangle
	for cell := range cellsIn(t.cells().Intersect(source.extent)) {
		if !levels.IsEmpty(source.symbolAt(cell)) {
			inked = inked.Union(areaAt(cell, oneCell))
		}
	}
	step := corner.Sub(t.area.Min)
	if !inked.Empty() {
		p.makeRoom(inked.Add(step))
	}
	step = step.Add(p.shift)
	for cell := range cellsIn(inked) {
		if symbol := source.symbolAt(cell); !levels.IsEmpty(symbol) {
			p.set(cell.Add(step), symbol)
		}
	}
	for _, o := range source.loose {
		if t.holds(o) && p.err == nil {
			o.Box = o.Box.Move(distance(step))
			p.err = o.Check()
			p.doc.AddOffGrid(o)
		}
	}
}
