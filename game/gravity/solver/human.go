package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// HumanTimingError is how early or late a person's change of input may come.
	HumanTimingError tick.Count = 3

	maxHumanChanges = 5
)

// rigour is how closely a way is checked for a person. Searching screens the ways that it
// meets, and only those in a finished route are proved.
type rigour uint8

const (
	screened rigour = iota // each change comes as early or as late as it may
	proved                 // each change comes on any tick between
)

// verdict is the first of an edge's ways to pass a check, or nil, once it is known.
type verdict struct {
	way   *way
	known bool
}

// humanWay returns the quickest way along e that a person could play, or nil.
func (s *Solver) humanWay(from situation, e *edge, r rigour) *way {
	v := &e.verdicts[r]
	for i := 0; !v.known && i < len(e.ways) && v.way == nil; i++ {
		if w := &e.ways[i]; unhurried(w.list()) && s.forgiving(from, e, w, r) {
			v.way = w
		}
	}
	v.known = true
	return v.way
}

func unhurried(changes []Change) bool {
	for i := 1; i < len(changes); i++ {
		if changes[i].At-changes[i-1].At < HumanInputGap {
			return false
		}
	}
	return len(changes) <= maxHumanChanges
}

// forgiving plays w with every combination of early and late changes.
func (s *Solver) forgiving(from situation, e *edge, w *way, r rigour) bool {
	c := slipCheck{Solver: s, from: from, edge: e, stride: 1}
	if r == screened {
		c.stride = 2 * HumanTimingError
	}
	// The trial starts a Slip early, so that every slip is a delay.
	return c.holds(s.newTrial(from, tick.Count(w.phase)-HumanTimingError), w.list(), w.period != 0)
}

type slipCheck struct {
	*Solver
	from   situation
	edge   *edge
	stride tick.Count
}

// holds plays on from t with each delay of the next change. Where the time of day does not
// matter, delaying every change repeats a play, so a play is novel only if one is not delayed.
func (c *slipCheck) holds(t trial, changes []Change, novel bool) bool {
	if len(changes) == 0 {
		for going := true; going; {
			going = c.step(&t) && !t.resting
		}
		return c.asGood(&t)
	}
	for delay := tick.Count(0); delay <= 2*HumanTimingError; delay += c.stride {
		if len(changes) == 1 && delay > 0 && !novel {
			break
		}
		for t.elapsed() < changes[0].At+delay {
			if !c.step(&t) {
				return c.asGood(&t)
			}
		}
		changed := t
		changed.input = changes[0].Input
		if !c.holds(changed, changes[1:], novel || delay == 0) {
			return false
		}
	}
	return true
}

// asGood reports whether a finished trial achieved as much as the edge does, and ended a
// safe walk away from where the edge ends.
func (c *slipCheck) asGood(t *trial) bool {
	e := c.edge
	o, useful := c.outcomeOf(t, c.from)
	if !useful || o.flips != e.flips || o.fatal != e.fatal || o.gains.with(e.gains, subject, true) != o.gains {
		return false
	}
	return e.fatal || c.walkable(t.situation(c.from), c.places[e.to].RestPosition)
}

// walkable reports whether a body could stand at every column from one spot to another.
func (s *Solver) walkable(at situation, to RestPosition) bool {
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
