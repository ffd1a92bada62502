package solver

import (
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// The moves that are searched. Times are in ticks.
const (
	// HumanInputGap is the least time between two changes of input at a human pace.
	HumanInputGap tick.Count = 9

	// In the air the steering may change every Beat at first, then every other, then no more.
	quickTurns, lastTurn = 4 * HumanInputGap, 16 * HumanInputGap
	longestSkim          = 14 // in the air for no longer than this, a run carries on
	brakeTime            = 15
	brakeAbove           = fixed.One * 11 / fixed.Num(tick.Second)
	// Among moving objects a move is tried at up to maxPhases times, at least phaseStep apart.
	phaseStep, maxPhases = 20, 12
)

var (
	runTimes = []tick.Count{2, 5, 9, 11, 13, 16, 20, 26, 34, 43, 55, 70, 100, 150}
	runUps   = []tick.Count{15, 30, 48}
	steers   = []gravity.Steer{gravity.GoLeft, gravity.Coast, gravity.GoRight}
)

// stage is the part of a move that a branch is in.
type stage uint8

const (
	running  stage = iota // along a floor, to stop or to flip
	flying                // and perhaps turning
	landed                // and about to let go or to brake
	braking               // after landing
	coasting              // to rest
)

// branch is a trial that has choices ahead of it.
type branch struct {
	trial
	stage     stage
	since     tick.Count // ticks in this stage
	airborne  tick.Count // ticks since it last had a floor
	turns     uint8      // changes of steering left in this flight
	flipSpeed fixed.Num  // its speed when this run last forked a flip
}

// foothold is roughly how a body has landed on a crumble.
type foothold struct {
	x, y, speed int
	steer       gravity.Steer
}

// explorer tries every move from one situation. Moves that begin alike share that work.
type explorer struct {
	*Solver
	from      situation
	found     *repertoire
	edges     map[outcome]*edge
	footholds map[foothold]bool
}

func (s *Solver) explore(from situation) *repertoire {
	e := explorer{s, from, &repertoire{setting: from.setting}, map[outcome]*edge{}, map[foothold]bool{}}
	released := from
	released.spot.Waiting = false // a waiting body relies on nothing until its first step
	relied := s.restAt(released).relied
	for _, phase := range phases(relied.Period) {
		b := branch{trial: s.newTrial(from, phase)}
		b.relied = relied
		for _, steer := range steers {
			if steer != gravity.Coast {
				e.fork(&b, gravity.Input{Steer: steer}, running, 0)
			}
			e.fork(&b, gravity.Input{Steer: steer, Flip: true}, flying, 2)
		}
	}
	if s.cacheOverflows() {
		return &repertoire{} // some moves are missing, so none is used
	}
	s.cacheBytes -= Bytes(len(e.footholds)) * footholdBytes
	for _, found := range e.found.edges {
		found.ways = slices.Clone(found.ways) // without spare capacity
		s.cacheBytes += found.bytes() - exploredEdgeBytes
	}
	return e.found
}

func phases(period tick.Count) []tick.Count {
	starts := []tick.Count{0}
	if period <= gravity.MaxPeriod {
		step := max(phaseStep, period/maxPhases)
		for start := step; start+step/2 <= period; start += step {
			starts = append(starts, start)
		}
	}
	return starts
}

// fork follows a copy of b that changes its input now.
func (e *explorer) fork(b *branch, in gravity.Input, next stage, turns uint8) {
	// The last change is kept for letting go.
	if left := maxChanges - b.script.length; left == 0 || left == 1 && in != (gravity.Input{}) {
		return
	}
	if e.cacheOverflows() {
		return
	}
	c := *b
	c.change(in)
	c.enter(next)
	c.turns = turns
	e.follow(&c)
}

func (b *branch) enter(next stage) {
	if b.stage != next || next != flying || b.input.Flip {
		b.stage, b.since, b.flipSpeed = next, 0, 0
	}
}

// ready reports whether a person could change the input again.
func (b *branch) ready() bool {
	return b.elapsed()-b.script.changes[b.script.length-1].At >= HumanInputGap
}

// follow plays b to its end, forking at every choice.
func (e *explorer) follow(b *branch) {
	defer func() { e.found.relied.Add(gravity.Dependencies{Circuits: b.relied.Circuits, Glass: b.relied.Glass}) }()
	for {
		timed := b.relied.Period != 0
		if !e.step(&b.trial) || b.resting {
			e.record(&b.trial)
			return
		}
		b.since++
		if b.airborne++; b.body().Grounded {
			b.airborne = 0
		}
		if !timed && b.relied.Period != 0 {
			e.forkPhases(b)
		}
		if !e.choose(b) {
			return
		}
	}
}

// forkPhases tries b at other times, now that time has begun to matter to it.
func (e *explorer) forkPhases(b *branch) {
	for _, phase := range phases(b.relied.Period)[1:] {
		c := *b
		c.delay(phase)
		if e.choose(&c) {
			e.follow(&c)
		}
	}
}

// choose forks the choices that b has now, and reports whether b itself goes on.
func (e *explorer) choose(b *branch) bool {
	switch b.stage {
	case running:
		return e.run(b)
	case flying:
		e.fly(b)
	case landed:
		return e.land(b)
	case braking:
		if b.since == brakeTime {
			e.fork(b, gravity.Input{}, coasting, 0)
			return false
		}
	case coasting:
	}
	return true
}

func (e *explorer) run(b *branch) bool {
	if b.airborne == 1 {
		c := *b
		c.enter(flying)
		c.turns = 1
		e.follow(&c)
	}
	speed := b.body().Vel.X.Abs()
	// A run that is no faster than before adds nothing to a run from further on, if there is rest there.
	if slices.Contains(runUps, b.since) && (speed > b.flipSpeed || b.relied.Crumbles && e.onCrumble(&b.trial)) {
		b.flipSpeed = speed
		e.fork(b, gravity.Input{Steer: b.input.Steer, Flip: true}, flying, 1)
	}
	if b.airborne == 0 && slices.Contains(runTimes, b.since) {
		e.fork(b, gravity.Input{}, coasting, 0)
		if speed == 0 && b.since >= HumanInputGap {
			return false
		}
	}
	return b.airborne <= longestSkim && b.since < runTimes[len(runTimes)-1]
}

func (e *explorer) fly(b *branch) {
	if b.airborne == 0 {
		b.enter(landed)
		return
	}
	due := b.since%HumanInputGap == 0 && b.since <= quickTurns || b.since%(2*HumanInputGap) == 0 && b.since <= lastTurn
	if b.turns == 0 || !due || !b.ready() {
		return
	}
	turns := b.turns - 1
	if b.since >= quickTurns {
		turns = 0
	}
	for _, steer := range steers {
		if steer != b.input.Steer {
			e.fork(b, gravity.Input{Steer: steer}, flying, turns)
		}
	}
}

func (e *explorer) land(b *branch) bool {
	if !b.ready() {
		return true
	}
	if b.relied.Crumbles && e.onCrumble(&b.trial) {
		e.hurryOn(b)
	}
	if vx := b.body().Vel.X; vx.Abs() > brakeAbove {
		if against := gravity.Steer(-vx / vx.Abs()); against != b.input.Steer {
			e.fork(b, gravity.Input{Steer: against}, braking, 0)
		}
	}
	if b.input.Steer == gravity.Coast {
		b.enter(coasting)
		return true
	}
	e.fork(b, gravity.Input{}, coasting, 0)
	return false
}

// hurryOn carries on from a crumble, where there is no rest, away from where the move began.
func (e *explorer) hurryOn(b *branch) {
	body := b.body()
	hold := foothold{body.Pos.X.Floor(3 * fixed.One), body.Pos.Y.Floor(fixed.One), body.Vel.X.Floor(brakeAbove), b.input.Steer}
	onward := gravity.GoRight
	if body.Pos.X < e.from.spot.Pos.X {
		onward = gravity.GoLeft
	}
	if e.footholds[hold] || b.input.Steer == -onward {
		return
	}
	e.footholds[hold] = true
	e.cacheBytes += footholdBytes
	c := *b
	for range HumanInputGap { // a person needs a moment to see that they have landed
		if !e.step(&c.trial) {
			return
		}
	}
	e.fork(&c, gravity.Input{Steer: onward, Flip: true}, flying, 1)
	if c.input.Steer != onward {
		e.fork(&c, gravity.Input{Steer: onward}, running, 0)
		return
	}
	c.enter(running)
	e.follow(&c)
}
