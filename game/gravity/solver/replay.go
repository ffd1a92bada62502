package solver

import (
	"errors"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// replay plays a result's route from state with both bodies, and fills in its Time and Paths.
// It fails if the game leaves the route.
func (s *Solver) replay(state gravity.State, needGems bool, result *Result) error {
	follower := &Follower{solver: s, route: result.Route}
	began := state.Now
	deadline := began + maxSimulationTime + gravity.MaxPeriod
	for i := range result.Route {
		deadline += result.Route[i].Period + 2*maxSimulationTime
	}
	for !state.Complete() || (needGems && state.Gems.Count() < s.world.Gems()) {
		var inputs [2]gravity.Input
		for _, l := range gravity.Launchers {
			inputs[l] = follower.Input(&state, l)
			result.Paths[l] = appendCell(result.Paths[l], state.Bodies[l].Pos)
		}
		if follower.Replans() > 0 || state.Now > deadline {
			return errors.New("the solver found a route that did not hold when it was played")
		}
		s.world.Advance(&state, inputs)
	}
	result.Time = state.Now - began
	return nil
}

// appendCell adds the centre of the cell that holds at, unless path ends there already.
func appendCell(path []fixed.Vec, at fixed.Vec) []fixed.Vec {
	cell := fixed.Vec{
		X: fixed.Num(at.X.Floor(fixed.Column))*fixed.Column + fixed.Column/2,
		Y: fixed.Num(at.Y.Floor(fixed.Row))*fixed.Row + fixed.Row/2,
	}
	if len(path) > 0 && path[len(path)-1] == cell {
		return path
	}
	return append(path, cell)
}
