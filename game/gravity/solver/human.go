package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Slip is how early or late a person's change of input may come.
const Slip tick.Count = 3

// humanWay returns the quickest way along e that a person could play, or nil.
func (s *Solver) humanWay(from situation, e *edge) *way {
	for i := 0; !e.tried && i < len(e.ways) && e.human == nil; i++ {
		if w := &e.ways[i]; unhurried(w.list()) && s.forgiving(from, e, w) {
			e.human = w
		}
	}
	e.tried = true
	return e.human
}

func unhurried(changes []Change) bool {
	for i := 1; i < len(changes); i++ {
		if changes[i].At-changes[i-1].At < Beat {
			return false
		}
	}
	return true
}

// forgiving plays w with every combination of early and late changes. Each must achieve
// as much as e does, and end a safe walk away from where e ends.
func (s *Solver) forgiving(from situation, e *edge, w *way) bool {
	for late := range 1 << w.length {
		slipped := w.script
		for i := range slipped.list() {
			slipped.changes[i].At += 2 * Slip * tick.Count(late>>i&1)
		}
		t := s.newTrial(from, w.phase-Slip)
		s.play(&t, slipped.list())
		o, useful := s.outcomeOf(&t, from)
		if !useful || o.flips != e.flips || o.fatal != e.fatal || o.gains.with(e.gains, subject, true) != o.gains {
			return false
		}
		after := situation{origin{spot: t.spot, up: t.up()}, setting{from.live | t.state.Levers, t.state.Broken}}
		if !e.fatal && !s.walkable(after, s.places[e.to].Spot) {
			return false
		}
	}
	return true
}

// walkable reports whether a body could stand at every column from one spot to another.
func (s *Solver) walkable(at situation, to Spot) bool {
	if at.spot.Pos.Y != to.Pos.Y || at.spot.Riding != to.Riding {
		return false
	}
	for (at.spot.Pos.X - to.Pos.X).Abs() > fixed.Column {
		at.spot.Pos.X = at.spot.Pos.X.Toward(to.Pos.X, fixed.Column)
		t := s.newTrial(at, 0)
		if !s.step(&t) || !t.body().Grounded || t.spot.Pos.Y != to.Pos.Y {
			return false
		}
	}
	return true
}
