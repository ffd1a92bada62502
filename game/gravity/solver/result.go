package solver

import (
	"slices"

	"flipfire/game/gravity"
)

// routeTo returns the moves that lead to node i.
func (s *search) routeTo(i int32) Route {
	var route Route
	for n := &s.nodes[i]; n.parent >= 0; n = &s.nodes[n.parent] {
		if n.way == nil {
			continue
		}
		before := &s.nodes[n.parent]
		at := before.scene
		from := Stance{Checkpoints: before.checkpoints, Odd: at.odd, Gains: at.gains}
		from.Spots[at.mover], from.Spots[at.mover.Other()] = s.places[before.spot].Spot, at.partner
		route = append(route, Move{
			Launcher: at.mover, From: from, Changes: slices.Clone(n.way.list()),
			Ticks: n.way.ticks, Period: n.way.period, Phase: n.way.phase,
			live: (at.gains.Levers | at.partner.Plates) & n.circuits, circuits: n.circuits,
			crumbles: n.way.crumbles, gems: n.scene.gains.Gems,
			patient: !at.standby.safe || at.standby.volatile != 0,
		})
	}
	slices.Reverse(route)
	return route
}

func (s *search) progress() Progress {
	return Progress{Effort: s.effort - s.began, Limit: s.options.Limit, States: len(s.nodes)}
}

func (s *search) result() Result {
	result := Result{Route: s.route, Progress: s.progress()}
	for _, l := range gravity.Launchers {
		result.Reach[l] = s.reach(l)
	}
	return result
}

func (s *search) reach(l gravity.Launcher) Reach {
	var reach Reach
	seen := make([]bool, len(s.places))
	for i := range s.nodes {
		n := &s.nodes[i]
		reach.Arrived = reach.Arrived || n.scene.gains.Arrived[l]
		if n.scene.mover != l || seen[n.spot] {
			continue
		}
		seen[n.spot] = true
		at := s.places[n.spot].Pos
		if len(reach.Spots) == 0 || s.distance(at) < s.distance(reach.Nearest) {
			reach.Nearest = at
		}
		reach.Spots = append(reach.Spots, at)
	}
	return reach
}
