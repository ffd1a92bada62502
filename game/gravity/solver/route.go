package solver

import (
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

	activeCircuits  gravity.Circuits // which of circuits must be on
	circuits        gravity.Circuits // those whose doors and bridges it passes
	needsCrumbles   bool             // every crumble must be intact
	waitsForPartner bool             // the partner must have landed after the last flip
	countsGems      bool             // its route takes every gem, so From.Gems is set
}

// Change is a new input, At ticks into a move. Its steering lasts until the next change.
type Change struct {
	At tick.Count
	gravity.Input
}

// inputAt returns the input that changes give at a tick.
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
