package solver

import (
	"math"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// subject is the place in a trial's state of its one body, whatever its physics.
	subject = gravity.Unity

	longestTrial = 30 * tick.Second
	maxChanges   = 8
)

// noCheckpoint shows that a trial has touched none.
var noCheckpoint = fixed.Vec{X: math.MinInt32}

// origin is a body at rest.
type origin struct {
	spot    RestPosition
	physics gravity.Physics
	up      bool // it falls upwards
}

// setting is all that the rest of a game means to one body.
type setting struct {
	live   gravity.Circuits
	broken gravity.Bitset
}

// alike reports whether two settings agree in all that was relied on.
func (a *setting) alike(b *setting, relied gravity.Dependencies) bool {
	var panes uint64
	for i := range a.broken {
		panes |= a.broken[i] ^ b.broken[i]
	}
	return (a.live^b.live)&relied.Circuits == 0 && panes&relied.Glass == 0
}

type situation struct {
	origin
	setting
}

// script is a list of changes that is copied by assignment.
type script struct {
	changes [maxChanges]Change
	length  uint8
}

func (s *script) list() []Change { return s.changes[:s.length] }

// trial is one body playing on its own. Copying it forks it.
type trial struct {
	state   gravity.State
	input   gravity.Input
	script  script
	start   tick.Count // the level's tick at which it began
	relied  gravity.Dependencies
	spot    RestPosition
	resting bool
}

func (s *Solver) newTrial(at situation, start tick.Count) trial {
	t := trial{start: start, spot: at.spot}
	t.state.Now, t.state.Broken = start-1, at.broken
	t.state.Effects[subject].Plates, t.state.Effects[subject.Other()].Plates = at.spot.Plates, at.live
	if at.up {
		t.state.Flips = 1
	}
	t.state.Place(subject, at.spot.Pos.Add(rideOffset(s.world, at.spot.Riding, t.state.Now)))
	t.state.Now++
	b := t.body()
	b.Physics, b.Checkpoint = at.physics, noCheckpoint
	b.Waiting, b.Grounded, b.Riding = at.spot.Waiting, !at.spot.Waiting, at.spot.Riding
	return t
}

func (t *trial) body() *gravity.Body { return &t.state.Bodies[subject] }
func (t *trial) elapsed() tick.Count { return t.state.Now - t.start }
func (t *trial) dead() bool          { return t.body().Dead > 0 }
func (t *trial) up() bool            { return subject.FallDirection(t.state.Flips) < 0 }

// change takes effect in the next step.
func (t *trial) change(in gravity.Input) {
	t.input = in
	t.script.changes[t.script.length] = Change{t.elapsed(), in}
	t.script.length++
}

// delay makes t the same trial begun later. It must not have met a moving object yet.
func (t *trial) delay(by tick.Count) {
	t.start += by
	t.state.Now += by
	for i := range t.state.Effects[subject].Crumbles {
		t.state.Effects[subject].Crumbles[i].At += by
	}
}

// step plays a tick, and reports whether the trial can go on.
func (s *Solver) step(t *trial) bool {
	s.effort++
	relied := s.world.Step(&t.state, subject, t.input)
	t.state.Now++
	t.relied.Add(relied)
	b, was := t.body(), t.spot
	t.spot = spotOf(s.world, &t.state, subject)
	t.resting = t.spot == was && t.input == gravity.Input{} && (b.Waiting || b.Grounded && b.Vel.X == 0) &&
		(!relied.Crumbles || !s.onCrumble(t))
	t.input.Flip = false
	return !t.dead() && t.elapsed() < longestTrial
}

// onCrumble reports whether the body has set off a crumble under it.
func (s *Solver) onCrumble(t *trial) bool {
	found := false
	sole := t.body().Box().Move(fixed.Vec{Y: subject.FallDirection(t.state.Flips)})
	s.world.Visit(&t.state, sole, func(sight gravity.ObjectView) {
		found = found || sight.Status != gravity.Idle && sight.Kind.Spec().Effect == gravity.Crumbles
	})
	return found
}

// situation returns where a trial has come to, given where it began.
func (t *trial) situation(from situation) situation {
	return situation{origin{t.spot, from.physics, t.up()}, setting{from.live | t.state.Levers, t.state.Broken}}
}

// gains returns what the body has done that lasts, as the subject.
func (t *trial) gains(from *setting) Gains {
	g := gainsOf(&t.state.Shared, true)
	for i := range g.Broken {
		g.Broken[i] &^= from.broken[i]
	}
	return g
}

// rest is what comes of standing at a spot for ever.
type rest struct {
	lasts   bool
	gainful bool // a platform carries it through a lever, a gem, a checkpoint or the goal
	relied  gravity.Dependencies
}

// restAt stands a body at a spot until everything around it has repeated.
func (s *Solver) restAt(at situation) rest {
	at.physics = gravity.Tight // standing still is alike for all
	r, known := s.rests[at]
	if known {
		return r
	}
	t := s.newTrial(at, 0)
	for r.lasts = true; r.lasts && t.elapsed() <= t.relied.Period; {
		r.lasts = s.step(&t) && t.resting
	}
	r.relied, r.gainful = t.relied, t.gains(&at.setting) != Gains{} || t.body().Checkpoint != noCheckpoint
	s.rests[at] = r
	s.cacheBytes += restBytes
	return r
}
