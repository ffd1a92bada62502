// Package placement fits a level, and a body, into the world of an original jam client. Such a
// client keeps its own level and start, and its player is solid.
package placement

import (
	"image"
	"iter"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// pitch is the distance between the places at which a body is tried.
	pitch = fixed.Column
	// besideGap keeps two bodies apart sideways, so that they also pass each other at a flip.
	besideGap = 3 * fixed.One / 2
	// besideRange is the furthest from the partner that a body is put, along each axis.
	besideRange = 8 * fixed.One
	// longestFall is how long a fall is followed. A player has had time to steer by then.
	longestFall = 3 * tick.Second
)

// isFree reports whether a body at a place would touch nothing solid or deadly.
func isFree(w *gravity.World, at fixed.Vec) bool {
	return isEmpty(w, fixed.BoxAt(at, gravity.BodySize))
}

// isEmpty reports whether box has nothing solid or deadly in it.
func isEmpty(w *gravity.World, box fixed.Box) bool {
	free := true
	var state gravity.State
	w.Visit(&state, box, func(s gravity.ObjectView) {
		effect := s.Kind.Spec().Effect
		free = free && effect != gravity.Blocks && effect != gravity.Kills
	})
	return free
}

// landsSafely reports whether l's body survives the fall from a place, with no steering.
func landsSafely(w *gravity.World, l gravity.Launcher, flips uint32, at fixed.Vec) bool {
	var state gravity.State
	state.Flips = flips
	state.Bodies[l].Physics = l.JamPhysics()
	state.Place(l, at)
	body := &state.Bodies[l]
	body.Waiting = false
	for ticks := tick.Count(0); ticks < longestFall && !body.Grounded && body.Dead == 0; ticks++ {
		w.Step(&state, l, gravity.Input{})
	}
	return body.Dead == 0
}

// Touching reports whether bodies at two places overlap.
func Touching(a, b fixed.Vec) bool {
	return fixed.BoxAt(a, gravity.BodySize).Overlaps(fixed.BoxAt(b, gravity.BodySize))
}

// Beside returns a free place for l's body, on the partner's side of every wall. It prefers the
// nearest that is out of the partner's column and has a safe landing after so many flips. It
// reports false if the partner has no room around it.
func Beside(w *gravity.World, l gravity.Launcher, flips uint32, partner fixed.Vec) (at fixed.Vec, found bool) {
	area := fixed.Box{Min: partner, Max: partner}.Grow(besideRange)
	for place := range flood(partner, area, func(at fixed.Vec) bool { return isFree(w, at) }).places() {
		if Touching(place, partner) {
			continue
		}
		if (place.X-partner.X).Abs() >= besideGap && landsSafely(w, l, flips, place) {
			return place, true
		}
		if !found {
			at, found = place, true
		}
	}
	return at, found
}

// region is the places that a body could be moved to from an origin, if it could fly.
type region struct {
	origin  fixed.Vec
	cells   image.Rectangle // that were searched, in pitches from the origin
	reached []bool          // by cell, row after row
	order   []image.Point   // the reached cells, nearest first
}

// flood finds the region around origin, within area. The origin itself counts as free.
func flood(origin fixed.Vec, area fixed.Box, free func(fixed.Vec) bool) *region {
	r := &region{origin: origin, order: []image.Point{{}}}
	r.cells = image.Rectangle{Min: r.cellOf(area.Min), Max: r.cellOf(area.Max).Add(image.Pt(1, 1))}
	r.cells = r.cells.Union(image.Rect(0, 0, 1, 1))
	r.reached = make([]bool, r.cells.Dx()*r.cells.Dy())
	r.reached[r.index(image.Point{})] = true
	for i := 0; i < len(r.order); i++ {
		for _, step := range [...]image.Point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}} {
			next := r.order[i].Add(step)
			if next.In(r.cells) && !r.reached[r.index(next)] && free(r.placeOf(next)) {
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
	return image.Pt((at.X - r.origin.X).Floor(pitch), (at.Y - r.origin.Y).Floor(pitch))
}

func (r *region) placeOf(cell image.Point) fixed.Vec {
	return r.origin.Add(fixed.Vec{X: fixed.Num(cell.X) * pitch, Y: fixed.Num(cell.Y) * pitch})
}

// places yields the places of r, nearest first.
func (r *region) places() iter.Seq[fixed.Vec] {
	return func(yield func(fixed.Vec) bool) {
		for _, cell := range r.order {
			if !yield(r.placeOf(cell)) {
				return
			}
		}
	}
}

// meets reports whether a place of r is inside box.
func (r *region) meets(box fixed.Box) bool {
	one := image.Pt(1, 1)
	last := box.Max.Sub(fixed.Vec{X: 1, Y: 1})
	cells := image.Rectangle{Min: r.cellOf(box.Min).Add(one), Max: r.cellOf(last).Add(one)}.Intersect(r.cells)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if r.reached[r.index(image.Pt(x, y))] {
				return true
			}
		}
	}
	return false
}

// contains reports whether a body at a place is in r, which has places only a pitch apart.
func (r *region) contains(at fixed.Vec) bool { return r.meets(fixed.Box{Min: at, Max: at}.Grow(pitch)) }

// touches reports whether a body in r can touch an object.
func (r *region) touches(o gravity.Object) bool { return r.meets(o.Box.Grow(gravity.BodySize.X / 2)) }
