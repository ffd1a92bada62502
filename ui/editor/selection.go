package editor

import (
	"image"

	"flipfire/game/gravity"
)

// target is what a command acts on: everything in an area, or a single off-grid object.
type target struct {
	area    image.Rectangle
	offGrid *gravity.Object // if set, the target is only this object, and area is its bounds
}

// gridCells returns the cells of the map that t covers.
func (t target) gridCells() image.Rectangle {
	if t.offGrid != nil {
		return image.Rectangle{}
	}
	return t.area.Intersect(largestMap)
}

// containsOffGrid reports whether t includes an off-grid object. An area must contain all of it.
func (t target) containsOffGrid(o gravity.Object) bool {
	if t.offGrid != nil {
		return o == *t.offGrid
	}
	return boxToCells(o.Box).In(t.area)
}

// selection returns the selected cells. The anchor must not be nil.
func (e *editor) selection() image.Rectangle { return cellRect(*e.anchor).Union(cellRect(e.cursor)) }

// currentTarget returns the selection, or else what is under the cursor. A selection of exactly one
// off-grid object's bounds means only that object.
func (e *editor) currentTarget() target {
	underCursor := e.targetAt(e.cursor)
	if e.anchor == nil || underCursor.area == e.selection() {
		return underCursor
	}
	return target{area: e.selection()}
}

func (e *editor) selectArea(area image.Rectangle) {
	e.cursor = area.Min
	e.anchor = new(area.Max.Sub(oneCell))
}

// toggleSelection starts a selection at the cursor, or clears the current one.
func (e *editor) toggleSelection() {
	if e.anchor != nil {
		e.anchor = nil
		return
	}
	e.anchor = new(e.cursor)
}

// expandSelection selects the object under the cursor. If there is none, or something is already
// selected, it selects everything.
func (e *editor) expandSelection() {
	if _, t, found := e.objectAt(e.cursor); found && e.anchor == nil {
		e.selectArea(t.area)
	} else if !e.extent.Empty() {
		e.selectArea(e.extent)
	}
	e.jumpTo(e.cursor)
}
