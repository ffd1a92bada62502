package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// Progress is how far a search has come.
type Progress struct {
	Steps, Limit Steps
	States       int // the nodes that it has found
}

// Result is what a search found. Reach and Progress are set even when it fails.
type Result struct {
	Route Route
	Time  tick.Count     // that the route takes to play, one body at a time
	Paths [2][]fixed.Vec // by launcher: the centres of the cells that it passes through, in order
	Reach [2]Reach       // by launcher
	Progress
}

// Reach is how far one launcher got.
type Reach struct {
	Positions []fixed.Vec // everywhere that it came to rest
	Nearest   fixed.Vec   // the one nearest to the goal
	Arrived   bool
}

func (s *search) progress() Progress {
	return Progress{Steps: s.steps - s.startSteps, Limit: s.options.Limit, States: int(s.nodes.length)}
}

// result returns the parts of a Result that do not need a route.
func (s *search) result() Result {
	result := Result{Progress: s.progress()}
	for _, l := range gravity.Launchers {
		result.Reach[l] = s.reach(l)
	}
	return result
}

func (s *search) reach(l gravity.Launcher) Reach {
	var reach Reach
	seen := make([]bool, len(s.positions))
	for id := range s.nodes.length {
		n := s.nodes.at(id)
		reach.Arrived = reach.Arrived || n.group.gains.Arrived[l]
		if n.group.mover != l || seen[n.position] {
			continue
		}
		seen[n.position] = true
		at := s.position(n.position).Pos
		if len(reach.Positions) == 0 || s.distanceToGoal(at) < s.distanceToGoal(reach.Nearest) {
			reach.Nearest = at
		}
		reach.Positions = append(reach.Positions, at)
	}
	return reach
}
