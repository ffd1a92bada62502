package solver

import (
	"slices"

	"flipfire/game/tick"
)

// traceBack follows one parent link from the goal towards the start, adds that move to the route, and
// reports whether the route is complete. If the move fails fullCheck, the pass begins again without it.
func (s *search) traceBack() (complete bool) {
	n := s.nodes.at(s.traceNode)
	if n.parent == noNode {
		slices.Reverse(s.route)
		return true
	}
	s.traceNode = n.parent
	if n.edge == nil { // a handover
		return false
	}
	parent := s.nodes.at(n.parent)
	sc := s.chooseScript(s.moverSituation(parent), n.edge, fullCheck)
	if sc == nil {
		s.rejected[n.edge] = true
		s.beginPass(s.pass)
		return false
	}
	s.route = append(s.route, s.newMove(parent, n.edge, sc))
	s.routeBytes += moveBytes + Bytes(sc.ticks+sc.period)*routeTickBytes
	return false
}

// newMove returns the move that leaves n by one of e's scripts.
func (s *search) newMove(n *node, e *edge, sc *script) Move {
	g := n.group
	from := RestState{Checkpoints: n.checkpoints, Odd: g.odd, Gains: g.gains}
	from.Positions[g.mover] = s.position(n.position)
	from.Positions[g.mover.Other()] = g.partner
	return Move{
		Launcher: g.mover,
		From:     from,
		Changes:  sc.changes(),
		Ticks:    tick.Count(sc.ticks),
		Period:   tick.Count(sc.period),
		Phase:    tick.Count(sc.phase),

		activeCircuits:  (g.gains.Levers | g.partner.Plates) & e.circuits,
		circuits:        e.circuits,
		needsCrumbles:   sc.nearCrumbles,
		waitsForPartner: !g.partnerResponse.reversible || g.partnerResponse.toggledCircuits != 0,
		countsGems:      s.options.Gems,
	}
}
