// Package placement fits a level, and a body, into the world of an original jam client. Such a
// client keeps its own level and start, and its player is solid.
package placement

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// besideGap keeps two bodies apart sideways, so that they also pass each other at a flip.
	besideGap = 3 * fixed.One / 2
	// besideRange is the furthest from the partner that a body is put, along each axis.
	besideRange = 8 * fixed.One
	// maxFallTime is how long a fall is simulated. A player has had time to steer by then.
	maxFallTime = 3 * tick.Second
)

// isFree reports whether a body at a position would touch nothing solid or deadly.
func isFree(w *gravity.World, at fixed.Vec) bool {
	return isEmpty(w, fixed.BoxAt(at, gravity.BodySize))
}

// isEmpty reports whether box has nothing solid or deadly in it.
func isEmpty(w *gravity.World, box fixed.Box) bool {
	empty := true
	var state gravity.State
	w.Visit(&state, box, func(view gravity.ObjectView) {
		if effect := view.Kind.Spec().Effect; effect == gravity.Blocks || effect == gravity.Kills {
			empty = false
		}
	})
	return empty
}

// dropJamBody puts l's body at a position with its original client's physics, about to fall, and returns it.
func dropJamBody(state *gravity.State, l gravity.Launcher, at fixed.Vec) *gravity.Body {
	state.Place(l, at)
	body := &state.Bodies[l]
	body.Physics = l.JamPhysics()
	body.Waiting = false
	return body
}

// landsSafely reports whether l's body survives the fall from a position, with no steering.
func landsSafely(w *gravity.World, l gravity.Launcher, flips uint32, at fixed.Vec) bool {
	var state gravity.State
	state.Flips = flips
	body := dropJamBody(&state, l, at)
	for ticks := tick.Count(0); ticks < maxFallTime && !body.Grounded && body.RespawnTicks == 0; ticks++ {
		w.Step(&state, l, gravity.Input{})
	}
	return body.RespawnTicks == 0
}

// Touching reports whether bodies at two positions overlap.
func Touching(a, b fixed.Vec) bool {
	return fixed.BoxAt(a, gravity.BodySize).Overlaps(fixed.BoxAt(b, gravity.BodySize))
}

// Beside returns a free position for l's body, on the partner's side of every wall. It prefers the
// nearest that is out of the partner's column and has a safe landing at that count of flips. It
// reports false if the partner has no room around it.
func Beside(w *gravity.World, l gravity.Launcher, flips uint32, partner fixed.Vec) (at fixed.Vec, found bool) {
	area := fixed.Box{Min: partner, Max: partner}.Grow(besideRange)
	around := floodFill(partner, area, func(at fixed.Vec) bool { return isFree(w, at) })
	for candidate := range around.positions() {
		if Touching(candidate, partner) {
			continue
		}
		if (candidate.X-partner.X).Abs() >= besideGap && landsSafely(w, l, flips, candidate) {
			return candidate, true
		}
		if !found {
			at = candidate
			found = true
		}
	}
	return at, found
}
