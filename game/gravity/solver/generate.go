package solver

import (
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// These constants and lists define the moves that are searched. Times are in ticks.
const (
	// The steering may change in the air every HumanInputGap until earlyFlight, and then half as
	// often until lastAirTurn.
	earlyFlight = 4 * HumanInputGap
	lastAirTurn = 16 * HumanInputGap

	// A run goes on across a gap for at most maxGapTime.
	maxGapTime tick.Count = 14

	// A body that lands faster than brakeSpeed may steer the other way for brakeTime.
	brakeSpeed            = fixed.One * 11 / fixed.Num(tick.Second)
	brakeTime  tick.Count = 15

	// Among moving objects a move is tried at up to maxPhases times, at least minPhaseStep apart.
	maxPhases               = 12
	minPhaseStep tick.Count = 20
)

var (
	stopTimes = []tick.Count{2, 5, 9, 11, 13, 16, 20, 26, 34, 43, 55, 70, 100, 150} // after which a run may stop
	flipTimes = []tick.Count{15, 30, 48}                                            // after which it may flip
	steers    = []gravity.Steer{gravity.GoLeft, gravity.Coast, gravity.GoRight}
)

// stage is the part of a move that a branch is in. It decides which choices the branch has.
type stage uint8

const (
	running  stage = iota // along a floor; it may stop or flip
	flying                // it may turn
	landed                // it may release the keys or brake
	braking               // until brakeTime is over
	coasting              // to rest, with no choices left
)

// branch is a simulation in the tree of choices from one situation.
type branch struct {
	simulation
	stage         stage
	stageTicks    tick.Count // since it entered the stage
	airTicks      tick.Count // since it last had a floor
	airTurns      uint8      // the changes of steering that it has left in this flight
	lastFlipSpeed fixed.Num  // its speed when this run last forked a flip
}

// enter starts a stage. A turn in the air continues the flight that it is in.
func (b *branch) enter(next stage) {
	if b.stage == flying && next == flying && !b.input.Flip {
		return
	}
	b.stage = next
	b.stageTicks = 0
	b.lastFlipSpeed = 0
}

// canChangeInput reports whether a person would have had time to change the input again.
func (b *branch) canChangeInput() bool { return b.elapsed()-b.history.lastChangeAt() >= HumanInputGap }

// crumbleLanding is the rough place, speed and steering with which a body has landed on a crumble.
type crumbleLanding struct {
	x, y, speed int
	steer       gravity.Steer
}

// moveGenerator simulates every move from one situation, depth first. Moves that begin alike share that work.
type moveGenerator struct {
	*Solver
	from            situation
	set             *moveSet
	edges           map[outcome]*edge       // those in set
	crumbleLandings map[crumbleLanding]bool // those from which moves have been continued
}

// generateMoves returns every move from a situation, or none if they do not fit in memory.
func (s *Solver) generateMoves(from situation) *moveSet {
	g := moveGenerator{
		Solver:          s,
		from:            from,
		set:             &moveSet{environment: from.environment},
		edges:           map[outcome]*edge{},
		crumbleLandings: map[crumbleLanding]bool{},
	}
	released := from
	released.position.Waiting = false // Step reports no dependencies for a waiting body
	deps := s.restAt(released).deps
	for _, phase := range phases(deps.Period) {
		b := branch{simulation: s.newSimulation(from, phase)}
		b.deps = deps
		for _, steer := range steers {
			if steer != gravity.Coast {
				g.fork(&b, gravity.Input{Steer: steer}, running, 0)
			}
			g.fork(&b, gravity.Input{Steer: steer, Flip: true}, flying, 2)
		}
	}
	if s.cacheOverflows() {
		return &moveSet{} // some moves are missing, so none is used
	}
	s.cacheBytes -= Bytes(len(g.crumbleLandings)) * crumbleLandingBytes
	for _, e := range g.set.edges {
		e.scripts = slices.Clone(e.scripts) // without spare capacity
		s.cacheBytes += e.bytes() - unfinishedEdgeBytes
	}
	return g.set
}

// phases returns the ticks at which to start a move among objects that repeat after period. The first is 0.
func phases(period tick.Count) []tick.Count {
	starts := []tick.Count{0}
	if period <= gravity.MaxPeriod {
		step := max(minPhaseStep, period/maxPhases)
		for start := step; start+step/2 <= period; start += step {
			starts = append(starts, start)
		}
	}
	return starts
}

// fork plays a copy of b that changes its input now and enters the next stage.
func (g *moveGenerator) fork(b *branch, in gravity.Input, next stage, airTurns uint8) {
	changesLeft := maxChanges - b.history.length
	// The last change is reserved for releasing the keys.
	if changesLeft == 0 || (changesLeft == 1 && in != gravity.Input{}) {
		return
	}
	if g.cacheOverflows() {
		return
	}
	child := *b
	child.changeInput(in)
	child.enter(next)
	child.airTurns = airTurns
	g.play(&child)
}

// play simulates b to its end, and forks it at every choice.
func (g *moveGenerator) play(b *branch) {
	for {
		wasTimed := b.deps.Period != 0
		if !g.step(&b.simulation) || b.resting {
			g.record(&b.simulation)
			break
		}
		b.stageTicks++
		b.airTicks++
		if b.body().Grounded {
			b.airTicks = 0
		}
		if !wasTimed && b.deps.Period != 0 {
			g.forkPhases(b)
		}
		if !g.forkChoices(b) {
			break
		}
	}
	g.set.deps.Add(environmentOnly(b.deps))
}

// record adds a finished simulation to the edge of its outcome, if that is usable.
func (g *moveGenerator) record(sim *simulation) {
	o, usable := g.outcomeOf(sim, g.from)
	if !usable {
		return
	}
	e := g.edges[o]
	if e == nil {
		e = &edge{ending: o.ending}
		if o.gains != (Gains{}) {
			e.gains = new(o.gains)
		}
		g.edges[o] = e
		g.set.edges = append(g.set.edges, e)
		g.cacheBytes += unfinishedEdgeBytes
	}
	// The script is padded, so that the first input of the next move does not come too soon for a person.
	ticks := max(sim.elapsed(), sim.history.lastChangeAt()+HumanInputGap)
	if o.fatal {
		ticks = sim.elapsed() + HumanInputGap
	}
	sc := newScript(sim.history.list(), ticks)
	sc.period = shortTicks(sim.deps.Period)
	sc.phase = shortTicks(sim.start)
	sc.nearCrumbles = sim.deps.Crumbles
	e.addScript(sc)
}

// forkPhases plays copies of b that began at other times. It is called when b first meets a moving object.
func (g *moveGenerator) forkPhases(b *branch) {
	for _, phase := range phases(b.deps.Period)[1:] {
		child := *b
		child.delay(phase)
		if g.forkChoices(&child) {
			g.play(&child)
		}
	}
}

// forkChoices forks the choices that b has in this tick, and reports whether b itself goes on.
func (g *moveGenerator) forkChoices(b *branch) bool {
	switch b.stage {
	case running:
		return g.forkRunning(b)
	case flying:
		g.forkFlying(b)
	case landed:
		return g.forkLanded(b)
	case braking:
		if b.stageTicks == brakeTime {
			g.forkRelease(b)
			return false
		}
	}
	return true
}

// forkRelease plays a copy of b that releases the keys and comes to rest.
func (g *moveGenerator) forkRelease(b *branch) { g.fork(b, gravity.Input{}, coasting, 0) }

func (g *moveGenerator) forkRunning(b *branch) bool {
	if b.airTicks == 1 { // it has run off a ledge; b goes on in case that is only a short gap
		child := *b
		child.enter(flying)
		child.airTurns = 1
		g.play(&child)
	}
	speed := b.body().Vel.X.Abs()
	if slices.Contains(flipTimes, b.stageTicks) {
		// A later flip at the same speed repeats a move that starts further along the floor,
		// unless that floor is a crumble, where no move can start.
		if speed > b.lastFlipSpeed || g.standsOnCrumble(b) {
			b.lastFlipSpeed = speed
			g.fork(b, gravity.Input{Steer: b.input.Steer, Flip: true}, flying, 1)
		}
	}
	if b.airTicks == 0 && slices.Contains(stopTimes, b.stageTicks) {
		g.forkRelease(b)
		if speed == 0 && b.stageTicks >= HumanInputGap { // it is against a wall
			return false
		}
	}
	return b.airTicks <= maxGapTime && b.stageTicks < stopTimes[len(stopTimes)-1]
}

func (g *moveGenerator) standsOnCrumble(b *branch) bool {
	return b.deps.Crumbles && g.onCrumble(&b.simulation)
}

func (g *moveGenerator) forkFlying(b *branch) {
	if b.airTicks == 0 {
		b.enter(landed)
		return
	}
	if b.airTurns == 0 || !isAirTurnTime(b.stageTicks) || !b.canChangeInput() {
		return
	}
	airTurns := b.airTurns - 1
	if b.stageTicks >= earlyFlight {
		airTurns = 0
	}
	for _, steer := range steers {
		if steer != b.input.Steer {
			g.fork(b, gravity.Input{Steer: steer}, flying, airTurns)
		}
	}
}

// isAirTurnTime reports whether the steering may change so many ticks into a flight.
func isAirTurnTime(ticks tick.Count) bool {
	if ticks <= earlyFlight {
		return ticks%HumanInputGap == 0
	}
	return ticks <= lastAirTurn && ticks%(2*HumanInputGap) == 0
}

func (g *moveGenerator) forkLanded(b *branch) bool {
	if !b.canChangeInput() {
		return true
	}
	if g.standsOnCrumble(b) {
		g.forkFromCrumble(b)
	}
	if vx := b.body().Vel.X; vx.Abs() > brakeSpeed {
		if against := gravity.Steer(-vx / vx.Abs()); against != b.input.Steer {
			g.fork(b, gravity.Input{Steer: against}, braking, 0)
		}
	}
	if b.input.Steer == gravity.Coast {
		b.enter(coasting)
		return true
	}
	g.forkRelease(b)
	return false
}

// forkFromCrumble continues a move that has landed on a crumble, where it cannot end. The body flips or
// runs, away from where the move began. Only the first of similar landings is continued.
func (g *moveGenerator) forkFromCrumble(b *branch) {
	body := b.body()
	landing := crumbleLanding{
		x:     body.Pos.X.Floor(3 * fixed.One),
		y:     body.Pos.Y.Floor(fixed.One),
		speed: body.Vel.X.Floor(brakeSpeed),
		steer: b.input.Steer,
	}
	onward := gravity.GoRight
	if body.Pos.X < g.from.position.Pos.X {
		onward = gravity.GoLeft
	}
	if g.crumbleLandings[landing] || b.input.Steer == -onward {
		return
	}
	g.crumbleLandings[landing] = true
	g.cacheBytes += crumbleLandingBytes

	child := *b
	for range HumanInputGap { // a person needs a moment to see that they have landed
		if !g.step(&child.simulation) {
			return
		}
	}
	g.fork(&child, gravity.Input{Steer: onward, Flip: true}, flying, 1)
	if child.input.Steer != onward {
		g.fork(&child, gravity.Input{Steer: onward}, running, 0)
		return
	}
	child.enter(running)
	g.play(&child)
}
