package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// A handover is the mover stopping so that the partner can move. Allowing it only near a few objects,
// and not at every position, is what keeps the search small.
const (
	handoverRange = 12 * fixed.One // how far above or below such an object the mover may be
	doorClearance = 2 * fixed.One  // from the side of a door or bridge to the mover's centre
)

// findHandoverColumns returns the columns on which a handover is allowed, with the objects that are the reason:
// the middle of each checkpoint, start, goal, lever and plate, and both sides of each door and bridge.
func findHandoverColumns(w *gravity.World) map[int][]fixed.Box {
	columns := map[int][]fixed.Box{}
	add := func(x fixed.Num, object fixed.Box) {
		column := columnOf(x)
		columns[column] = append(columns[column], object)
	}
	for _, o := range w.Objects() {
		switch o.Kind.Spec().Effect {
		case gravity.Saves, gravity.Starts, gravity.Finishes, gravity.Latches, gravity.Presses:
			add(o.Box.Centre().X, o.Box)
		case gravity.Opens, gravity.Extends:
			add(o.Box.Min.X-doorClearance, o.Box)
			add(o.Box.Max.X+doorClearance, o.Box)
		}
	}
	return columns
}

// canHandOver reports whether the mover of g may stop at a position and let the partner move.
func (s *search) canHandOver(g *group, at RestPosition) bool {
	if at.Waiting {
		return true
	}
	// These two may simulate, so they are called only when they are needed.
	safeFromFlips := func() bool { return s.flipResponseOf(g.mover, at, g.odd, &g.gains).reversible }
	safeWithoutFlips := func() bool {
		rest := s.restAt(s.situationOf(g.mover, at, g.odd, &g.gains))
		return isConstant(rest.deps, g.gains.Levers)
	}

	body := fixed.BoxAt(at.Pos, gravity.BodySize)
	column := columnOf(at.Pos.X)
	for _, object := range s.handoverColumns[column] {
		if body.Overlaps(object) && safeWithoutFlips() {
			return true
		}
		if body.Grow(handoverRange).Overlaps(object) && safeFromFlips() {
			return true
		}
	}

	// A partner that cannot be flipped at its start must be able to move away first, so any safe position will do.
	partnerAtStart := g.partner == s.root.Positions[g.mover.Other()]
	partnerCannotFall := g.partnerResponse.fall == nil || g.partnerResponse.fall.fatal
	return partnerAtStart && partnerCannotFall && column%coarseColumns == 0 && safeFromFlips()
}
