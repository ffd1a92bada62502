package placement

import (
	"image"
	"iter"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// spacing is the distance between the positions at which a body is tried.
const spacing = fixed.Column

// region is the positions that a body could be moved to from an origin, if it could fly.
type region struct {
	origin  fixed.Vec
	cells   image.Rectangle // that were searched, counted from the origin, a spacing apart
	reached []bool          // by cell, row after row
	order   []image.Point   // the reached cells, nearest first
}

// floodFill finds the region around origin, within area. The origin itself counts as free.
func floodFill(origin fixed.Vec, area fixed.Box, free func(fixed.Vec) bool) *region {
	r := &region{origin: origin, order: []image.Point{{}}}
	r.cells = image.Rectangle{Min: r.cellOf(area.Min), Max: r.cellOf(area.Max).Add(image.Pt(1, 1))}
	r.cells = r.cells.Union(image.Rect(0, 0, 1, 1))
	r.reached = make([]bool, r.cells.Dx()*r.cells.Dy())
	r.reached[r.index(image.Point{})] = true
	for i := 0; i < len(r.order); i++ { // r.order is also the queue of a breadth-first search
		for _, step := range [...]image.Point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}} {
			next := r.order[i].Add(step)
			if next.In(r.cells) && !r.reached[r.index(next)] && free(r.positionOf(next)) {
				r.reached[r.index(next)] = true
				r.order = append(r.order, next)
			}
		}
	}
	return r
}

func (r *region) index(cell image.Point) int {
	return (cell.Y-r.cells.Min.Y)*r.cells.Dx() + cell.X - r.cells.Min.X
}

func (r *region) cellOf(at fixed.Vec) image.Point {
	return image.Pt((at.X - r.origin.X).Floor(spacing), (at.Y - r.origin.Y).Floor(spacing))
}

func (r *region) positionOf(cell image.Point) fixed.Vec {
	return r.origin.Add(fixed.Vec{X: fixed.Num(cell.X) * spacing, Y: fixed.Num(cell.Y) * spacing})
}

// positions yields the positions of r, nearest first.
func (r *region) positions() iter.Seq[fixed.Vec] {
	return func(yield func(fixed.Vec) bool) {
		for _, cell := range r.order {
			if !yield(r.positionOf(cell)) {
				return
			}
		}
	}
}

// intersects reports whether a position of r is inside box.
func (r *region) intersects(box fixed.Box) bool {
	one := image.Pt(1, 1)
	last := box.Max.Sub(fixed.Vec{X: 1, Y: 1})
	cells := image.Rectangle{Min: r.cellOf(box.Min).Add(one), Max: r.cellOf(last).Add(one)}
	cells = cells.Intersect(r.cells)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if r.reached[r.index(image.Pt(x, y))] {
				return true
			}
		}
	}
	return false
}

// contains reports whether r has a position within a spacing of at.
func (r *region) contains(at fixed.Vec) bool {
	return r.intersects(fixed.Box{Min: at, Max: at}.Grow(spacing))
}

// touches reports whether a body in r can touch an object.
func (r *region) touches(o gravity.Object) bool {
	return r.intersects(o.Box.Grow(gravity.BodySize.X / 2))
}
