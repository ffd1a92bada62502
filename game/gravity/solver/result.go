package solver

import (
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// traceBack puts one more move at the start of the route, and reports whether that is whole.
// If no person could make the move after all, the search begins again without it.
func (s *search) traceBack() bool {
	n := s.nodes.at(s.tracing)
	if n.parent < 0 {
		slices.Reverse(s.route)
		return true
	}
	s.tracing = n.parent
	if n.edge == nil {
		return false
	}
	before := s.nodes.at(n.parent)
	if w := s.wayAlong(n.edge, s.situationAt(before), proved); w != nil {
		s.route = append(s.route, s.moveFrom(before, n.edge, w))
		s.routeBytes += moveBytes + Bytes(w.ticks+w.period)*routeTickBytes
	} else {
		s.refuted[n.edge] = true
		s.beginPass(s.rough)
	}
	return false
}

func (s *search) moveFrom(n *node, e *edge, w *way) Move {
	at := n.scene
	from := RestState{Checkpoints: n.checkpoints, Odd: at.odd, Gains: at.gains}
	from.Positions[at.mover], from.Positions[at.mover.Other()] = s.places[n.spot].RestPosition, at.partner
	return Move{
		Launcher: at.mover, From: from, Changes: w.list(),
		Ticks: tick.Count(w.ticks), Period: tick.Count(w.period), Phase: tick.Count(w.phase),
		live: (at.gains.Levers | at.partner.Plates) & e.circuits, circuits: e.circuits,
		crumbles: w.crumbles, gems: s.options.Gems,
		patient: !at.standby.safe || at.standby.volatile != 0,
	}
}

func (s *search) progress() Progress {
	return Progress{Steps: s.effort - s.began, Limit: s.options.Limit, States: int(s.nodes.length)}
}

func (s *search) result() Result {
	result := Result{Progress: s.progress()}
	for _, l := range gravity.Launchers {
		result.Reach[l] = s.reach(l)
	}
	return result
}

func (s *search) reach(l gravity.Launcher) Reach {
	var reach Reach
	seen := make([]bool, len(s.places))
	for i := range s.nodes.length {
		n := s.nodes.at(i)
		reach.Arrived = reach.Arrived || n.scene.gains.Arrived[l]
		if n.scene.mover != l || seen[n.spot] {
			continue
		}
		seen[n.spot] = true
		at := s.places[n.spot].Pos
		if len(reach.Positions) == 0 || s.distance(at) < s.distance(reach.Nearest) {
			reach.Nearest = at
		}
		reach.Positions = append(reach.Positions, at)
	}
	return reach
}
