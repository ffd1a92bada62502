package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// Route is the moves that finish a level, in order.
type Route []Move

// Move takes one body from rest to rest.
type Move struct {
	Launcher gravity.Launcher
	From     RestState
	Changes  []Change
	Ticks    tick.Count // until the body is at rest again
	// A move among moving objects starts when the level's tick, modulo Period, is Phase.
	Period, Phase tick.Count

	live     gravity.Circuits // which of circuits must be live
	circuits gravity.Circuits // those whose doors and bridges it passes
	crumbles bool             // it needs every crumble whole
	patient  bool             // it needs the partner to have landed, and not only to be on its way
	gems     bool             // its route is out for gems
}

// Change is a new input, At ticks into a move. Its steering lasts until the next change.
type Change struct {
	At tick.Count
	gravity.Input
}

// inputAt returns what changes have a player do at a tick.
func inputAt(changes []Change, at tick.Count) gravity.Input {
	var in gravity.Input
	for _, c := range changes {
		switch {
		case c.At == at:
			return c.Input
		case c.At < at:
			in.Steer = c.Steer
		}
	}
	return in
}

// RestState is a game with both bodies at rest.
type RestState struct {
	Positions   [2]RestPosition // by launcher
	Checkpoints [2]fixed.Vec    // by launcher
	Odd         bool            // the count of flips is odd
	Gains
}

// RestPosition is a place where a body is at rest.
type RestPosition struct {
	Pos     fixed.Vec // on a moving platform, as if that were at its own place
	Riding  int32
	Plates  gravity.Circuits // that it presses
	Waiting bool
}

type spotID int32

// place is a spot and the one that stands for it in a rough pass, which may be itself.
type place struct {
	RestPosition
	roughly spotID
}

const roughColumns = 4

func (s *Solver) idOf(spot RestPosition) spotID {
	id, known := s.spotIDs[spot]
	if !known {
		id = spotID(len(s.places))
		s.places, s.spotIDs[spot] = append(s.places, place{spot, id}), id
		s.cacheBytes += placeBytes
		if column := columnOf(spot.Pos.X); column%roughColumns != 0 && s.stations[column] == nil {
			spot.Pos.X -= fixed.Num(column%roughColumns) * fixed.Column
			roughly := s.idOf(spot)
			s.places[id].roughly = roughly
		}
	}
	return id
}

// spotOf returns where a body is, between two ticks.
func spotOf(w *gravity.World, s *gravity.State, l gravity.Launcher) RestPosition {
	b := &s.Bodies[l]
	return RestPosition{Pos: b.Pos.Sub(rideOffset(w, b.Riding, s.Now-1)), Riding: b.Riding, Plates: s.Effects[l].Plates, Waiting: b.Waiting}
}

func rideOffset(w *gravity.World, riding int32, now tick.Count) fixed.Vec {
	if riding <= 0 || int(riding) > len(w.Objects()) {
		return fixed.Vec{}
	}
	return w.Objects()[riding-1].Motion.Offset(now)
}

// Gains is what a pair has done for good. Gems count only in a search that wants them.
type Gains struct {
	Levers       gravity.Circuits
	Broken, Gems gravity.Bitset
	Arrived      [2]bool
}

func gainsOf(s *gravity.Shared, gems bool) Gains {
	g := Gains{Levers: s.Levers, Broken: s.Broken, Arrived: s.Arrived}
	if gems {
		g.Gems = s.Gems
	}
	return g
}

// with adds what launcher l did in a trial.
func (g Gains) with(did *Gains, l gravity.Launcher, gems bool) Gains {
	if did == nil {
		return g
	}
	g.Levers |= did.Levers
	g.Broken = g.Broken.Union(did.Broken)
	g.Arrived[l] = g.Arrived[l] || did.Arrived[subject]
	if gems {
		g.Gems = g.Gems.Union(did.Gems)
	}
	return g
}

// Restart returns the game after both players have pressed R.
func (s *RestState) Restart() *gravity.State {
	state := &gravity.State{Shared: gravity.Shared{Levers: s.Levers, Broken: s.Broken, Gems: s.Gems, Arrived: s.Arrived}}
	if s.Odd {
		state.Flips = 1
	}
	for _, l := range gravity.Launchers {
		state.Bodies[l].Physics = l.Physics()
		state.Place(l, s.Checkpoints[l])
	}
	return state
}
