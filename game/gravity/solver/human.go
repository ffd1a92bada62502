package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// HumanInputGap is the least time between two changes of input at a human pace.
	HumanInputGap tick.Count = 9
	// HumanTimingError is how early or late a person's change of input may come.
	HumanTimingError tick.Count = 3

	maxHumanChanges = 5 // of input, in one move
)

// checkLevel is how thoroughly a script is checked for errors in timing.
type checkLevel uint8

const (
	quickCheck checkLevel = iota // for the search: each change comes as early or as late as it may
	fullCheck                    // for a finished route: each change comes on any tick between
)

// humanScript caches the result of findHumanScript for one edge and checkLevel.
type humanScript struct {
	script  *script // nil if none passed
	checked bool
}

// findHumanScript returns the cheapest script of e that a person could play, or nil.
func (s *Solver) findHumanScript(from situation, e *edge, level checkLevel) *script {
	cached := &e.humanScripts[level]
	if cached.checked {
		return cached.script
	}
	cached.checked = true
	for i := range e.scripts {
		sc := &e.scripts[i]
		if isHumanPace(sc.changes()) && s.toleratesTimingErrors(from, e, sc, level) {
			cached.script = sc
			break
		}
	}
	return cached.script
}

// isHumanPace reports whether changes are few enough, and far enough apart, for a person.
func isHumanPace(changes []Change) bool {
	for i := 1; i < len(changes); i++ {
		if changes[i].At-changes[i-1].At < HumanInputGap {
			return false
		}
	}
	return len(changes) <= maxHumanChanges
}

// toleratesTimingErrors reports whether sc makes the move of e with every combination of early and late changes.
func (s *Solver) toleratesTimingErrors(from situation, e *edge, sc *script, level checkLevel) bool {
	check := timingCheck{Solver: s, from: from, edge: e, delayStep: 1}
	if level == quickCheck {
		check.delayStep = 2 * HumanTimingError
	}
	// The simulation starts early, so that every error is a delay, of up to twice HumanTimingError.
	sim := s.newSimulation(from, tick.Count(sc.phase)-HumanTimingError)
	return check.passesWithEveryDelay(sim, sc.changes(), sc.period != 0)
}

// timingCheck is one call of toleratesTimingErrors.
type timingCheck struct {
	*Solver
	from      situation
	edge      *edge
	delayStep tick.Count // between the delays that are tried
}

// passesWithEveryDelay plays on from sim with each delay of the first of changes, and recurses for the rest.
//
// Away from moving objects, a combination that delays every change only repeats another one later, so it
// is skipped. distinct says that this cannot be such a one: objects move, or an earlier change had no delay.
func (c *timingCheck) passesWithEveryDelay(sim simulation, changes []Change, distinct bool) bool {
	if len(changes) == 0 {
		for {
			if !c.step(&sim) || sim.resting {
				return c.matchesEdge(&sim)
			}
		}
	}
	maxDelay := 2 * HumanTimingError
	if len(changes) == 1 && !distinct {
		maxDelay = 0
	}
	for delay := tick.Count(0); delay <= maxDelay; delay += c.delayStep {
		for sim.elapsed() < changes[0].At+delay {
			if !c.step(&sim) {
				return c.matchesEdge(&sim)
			}
		}
		changed := sim
		changed.input = changes[0].Input
		if !c.passesWithEveryDelay(changed, changes[1:], distinct || delay == 0) {
			return false
		}
	}
	return true
}

// matchesEdge reports whether a finished simulation gained all that the edge does, and ended a
// safe walk away from where the edge ends.
func (c *timingCheck) matchesEdge(sim *simulation) bool {
	e := c.edge
	o, usable := c.outcomeOf(sim, c.from)
	if !usable || o.flips != e.flips || o.fatal != e.fatal {
		return false
	}
	if o.gains.with(e.gains, simulated, true) != o.gains { // the edge gains more
		return false
	}
	return e.fatal || c.canWalk(sim.situation(c.from), c.position(e.to))
}

// canWalk reports whether a body could stand on every column between its position and another.
func (s *Solver) canWalk(at situation, to RestPosition) bool {
	pos := &at.position.Pos
	if pos.Y != to.Pos.Y || at.position.Riding != to.Riding {
		return false
	}
	for (pos.X - to.Pos.X).Abs() > fixed.Column {
		pos.X = pos.X.Toward(to.Pos.X, fixed.Column)
		sim := s.newSimulation(at, 0)
		if !s.step(&sim) || !sim.body().Grounded || sim.position.Pos.Y != to.Pos.Y {
			return false
		}
	}
	return true
}
