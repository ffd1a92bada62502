package solver

import (
	"fmt"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// RestState is a game with both bodies at rest.
type RestState struct {
	Positions   [2]RestPosition // by launcher
	Checkpoints [2]fixed.Vec    // by launcher
	Odd         bool            // the count of flips is odd
	Gains
}

// Restart returns the game after both players have pressed R.
func (s *RestState) Restart() *gravity.State {
	shared := gravity.Shared{Levers: s.Levers, Broken: s.Broken, Gems: s.Gems, Arrived: s.Arrived}
	if s.Odd {
		shared.Flips = 1
	}
	state := &gravity.State{Shared: shared}
	for _, l := range gravity.Launchers {
		state.Bodies[l].Physics = l.Physics()
		state.Place(l, s.Checkpoints[l])
	}
	return state
}

// settle returns the rest state that a game comes to if nobody touches a key.
func (s *Solver) settle(state gravity.State, countGems bool) (RestState, error) {
	var rest RestState
	var stillTicks tick.Count
	for range maxSimulationTime + gravity.MaxPeriod {
		var deps gravity.Dependencies
		for _, l := range gravity.Launchers {
			deps.Add(s.world.Step(&state, l, gravity.Input{}))
		}
		state.Now++
		stillTicks++
		for _, l := range gravity.Launchers {
			body := &state.Bodies[l]
			position := positionOf(s.world, &state, l)
			if position != rest.Positions[l] || body.RespawnTicks > 0 {
				stillTicks = 0
			}
			rest.Positions[l] = position
			rest.Checkpoints[l] = body.Checkpoint
		}
		// By now any crumble underfoot would have gone, and any moving object nearby come past.
		if stillTicks > max(2*gravity.CrumbleDelay, deps.Period) {
			rest.Odd = state.Flips%2 == 1
			rest.Gains = gainsOf(&state.Shared, countGems)
			return rest, nil
		}
	}
	return rest, fmt.Errorf("%w: a moving object never lets a player rest where they start", ErrNoRoute)
}

// RestPosition is where a body is at rest.
type RestPosition struct {
	Pos     fixed.Vec        // on a moving platform, as if that had not moved
	Riding  int32            // as in gravity.Body
	Plates  gravity.Circuits // that it presses
	Waiting bool             // as in gravity.Body
}

// positionOf returns where a body is, between two ticks.
func positionOf(w *gravity.World, s *gravity.State, l gravity.Launcher) RestPosition {
	b := &s.Bodies[l]
	return RestPosition{
		Pos:     b.Pos.Sub(platformOffset(w, b.Riding, s.Now-1)),
		Riding:  b.Riding,
		Plates:  s.Effects[l].Plates,
		Waiting: b.Waiting,
	}
}

// platformOffset returns how far the object that a Body.Riding names has moved at a tick.
func platformOffset(w *gravity.World, riding int32, now tick.Count) fixed.Vec {
	if riding <= 0 || int(riding) > len(w.Objects()) {
		return fixed.Vec{}
	}
	return w.Objects()[riding-1].Motion.Offset(now)
}

// Gains is the progress of a pair that nothing undoes. Gems count only in a search that wants them.
type Gains struct {
	Levers       gravity.Circuits
	Broken, Gems gravity.Bitset
	Arrived      [2]bool // by launcher
}

func gainsOf(s *gravity.Shared, countGems bool) Gains {
	g := Gains{Levers: s.Levers, Broken: s.Broken, Arrived: s.Arrived}
	if countGems {
		g.Gems = s.Gems
	}
	return g
}

// with returns g plus the gains of a simulation of launcher l's body, which may be nil.
func (g Gains) with(added *Gains, l gravity.Launcher, countGems bool) Gains {
	if added == nil {
		return g
	}
	g.Levers |= added.Levers
	g.Broken = g.Broken.Union(added.Broken)
	g.Arrived[l] = g.Arrived[l] || added.Arrived[simulated]
	if countGems {
		g.Gems = g.Gems.Union(added.Gems)
	}
	return g
}
