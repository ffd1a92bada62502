package editor

import (
	"image"
	"slices"

	"flipfire/game/gravity"
)

// brushArea returns the cells that drawing would cover: the selection, or the brush's size at the
// cursor. A tall brush is raised so that it stands on a floor and does not cut into it.
func (e *editor) brushArea() image.Rectangle {
	b := e.palette.brush()
	if e.anchor != nil && !b.unique {
		return e.selection()
	}
	for below := 1; below < b.size.Y; below++ {
		if e.isWall(e.cursor.Add(image.Pt(0, below))) {
			return rectAt(e.cursor.Sub(image.Pt(0, b.size.Y-below)), b.size)
		}
	}
	return rectAt(e.cursor, b.size)
}

// autoFacing returns the facing for spikes in area: away from an adjacent wall. It prefers up and
// down for a single row, and right and left for a taller area.
func (s *snapshot) autoFacing(area image.Rectangle) gravity.Facing {
	centre := centreOf(area)
	cellBehind := [...]image.Point{
		gravity.Up:    {centre.X, area.Max.Y},
		gravity.Down:  {centre.X, area.Min.Y - 1},
		gravity.Left:  {area.Max.X, centre.Y},
		gravity.Right: {area.Min.X - 1, centre.Y},
	}
	preferred := []gravity.Facing{gravity.Up, gravity.Down, gravity.Left, gravity.Right}
	if area.Dy() > 1 {
		slices.Reverse(preferred)
	}
	for _, facing := range preferred {
		if s.isWall(cellBehind[facing]) {
			return facing
		}
	}
	return preferred[0]
}

func (e *editor) fill() { e.paint((*transaction).fill) }

func (e *editor) outline() {
	if e.anchor == nil {
		e.inform("First mark a box: press v and move to its other corner.")
		return
	}
	e.paint(func(tx *transaction, area image.Rectangle, symbol rune) { tx.outline(area, e.palette.wallSize, symbol) })
}

// paint draws a shape over brushArea with the selected brush, and clears the selection.
func (e *editor) paint(drawShape func(tx *transaction, area image.Rectangle, symbol rune)) {
	b := e.palette.brush()
	area := e.brushArea()
	if b.object.Kind.Spec().HasFacing && !b.fixedFacing {
		b.object.Facing = e.autoFacing(area)
	}
	e.transact(func(tx *transaction) {
		if b.isEraser() {
			tx.eraseOffGrid(target{area: area})
			drawShape(tx, area.Intersect(e.gridExtent()), b.symbol)
			return
		}
		symbol := b.symbol
		if b.drawsObject() {
			symbol = tx.symbolFor(e.palette.objectOf(b))
		}
		if b.unique {
			tx.eraseSymbol(symbol)
		}
		drawShape(tx, tx.growToFit(area), symbol)
	})
	e.anchor = nil
}

// erase removes the selection, or the object under the cursor. A wall in the map may be very long,
// so without a selection only one brush-sized piece of it is removed.
func (e *editor) erase() {
	t := e.currentTarget()
	if e.anchor == nil && t.offGrid == nil && e.isWall(e.cursor) {
		t.area = t.area.Intersect(rectAt(e.cursor, e.palette.wallSize))
	}
	e.transact(func(tx *transaction) { tx.erase(t) })
	e.anchor = nil
}
