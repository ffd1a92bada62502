package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// planEffort is the planning done in one tick: about half of it.
	planEffort Steps = 120_000
	// nearby is how far the partner's reported place may be from its true one.
	nearby = fixed.Column / 32
	// After a game has stood still for lostPatience off the route, it is planned afresh.
	// On the route, the partner has turnPatience to make its move, beyond any wait in it.
	lostPatience = tick.Second * 3 / 2
	turnPatience = 6 * tick.Second
	// flipPause outlasts the time for which a body ignores presses after a flip.
	flipPause = 14
)

// Follower plays a level as a bot. It needs only what one peer can see: two followers
// find the same route apart, and take turns by watching each other's bodies. When the
// game leaves the route, through a death or a partner with ideas of their own, it plans again.
// It is for one goroutine, and can steer either launcher or both.
type Follower struct {
	solver   *Solver
	route    Route
	planning *search
	err      error
	replans  int
	stalls   int // plans since the game last changed
	pilots   [2]pilot
}

// pilot is the steering of one launcher.
type pilot struct {
	move    *Move
	elapsed tick.Count
	flips   uint32 // the count that the move expects
	next    int    // the move after the last that it made

	seen       glimpse
	calm, hush tick.Count // for how long its own body, and the whole game, have not changed
}

// glimpse is what tells whether a game is standing still.
type glimpse struct {
	spots [2]RestPosition
	flips uint32
	gains Gains
}

// NewFollower returns a follower that first finds a route, a little each tick.
func NewFollower(w *gravity.World) *Follower {
	f := &Follower{solver: New(w)}
	f.planning = f.solver.newSearch(Options{Human: true})
	return f
}

// Follow returns a follower that starts out with a route, which it does not change.
func Follow(w *gravity.World, route Route) *Follower { return &Follower{solver: New(w), route: route} }

// Err returns why the last plan found no route, or nil. The follower plans again when
// the game has changed.
func (f *Follower) Err() error { return f.err }

// Replans returns how often the follower has had to plan again.
func (f *Follower) Replans() int { return f.replans }

// Input returns what launcher l does in the coming tick. Call it once a tick, before
// stepping l, with the partner's body as it was last reported.
func (f *Follower) Input(s *gravity.State, l gravity.Launcher) gravity.Input {
	p := &f.pilots[l]
	if p.watch(f.solver.world, s, l) {
		f.stalls = 0
	}
	switch {
	case p.move != nil:
	case f.planning != nil:
		f.plan()
	case p.calm > 0 && f.pilots[l.Other()].move == nil:
		f.choose(s, l)
	}
	return p.steer(s, l)
}

// watch notes what has changed since the last tick, and reports whether anything has.
func (p *pilot) watch(w *gravity.World, s *gravity.State, l gravity.Launcher) bool {
	now := glimpse{[2]RestPosition{spotOf(w, s, gravity.Unity), spotOf(w, s, gravity.Unreal)}, s.Flips, gainsOf(&s.Shared, false)}
	p.calm++
	p.hush++
	if now.spots[l] != p.seen.spots[l] || now.flips != p.seen.flips || !still(&s.Bodies[l]) {
		p.calm = 0
	}
	changed := now != p.seen
	if partner := &s.Bodies[l.Other()]; changed || p.calm == 0 || !still(partner) || partner.Riding != 0 {
		p.hush = 0
	}
	p.seen = now
	return changed
}

func still(b *gravity.Body) bool { return b.Dead == 0 && b.Vel == fixed.Vec{} }

// steer plays the next tick of the current move, and drops one that has gone wrong.
func (p *pilot) steer(s *gravity.State, l gravity.Launcher) gravity.Input {
	if p.move == nil || p.elapsed >= p.move.Ticks || s.Bodies[l].Dead > 0 || s.Flips > p.flips {
		p.move = nil
		return gravity.Input{}
	}
	in := inputAt(p.move.Changes, p.elapsed)
	p.elapsed++
	if in.Flip {
		p.flips++
	}
	return in
}

// choose starts l's next move once its time has come, or plans again if it never will.
func (f *Follower) choose(s *gravity.State, l gravity.Launcher) {
	p := &f.pilots[l]
	patience := lostPatience
	if i := f.find(s, l); i >= 0 {
		m := &f.route[i]
		if m.Launcher == l && m.due(s) {
			p.move, p.elapsed, p.flips, p.next, p.hush = m, 0, s.Flips, i+1, 0
			return
		}
		patience = turnPatience + m.Period
	}
	if p.hush > patience && (f.err == nil || f.stalls == 0) {
		f.replan(s, l)
	}
}

// find returns the index of the move that the game stands at, or -1.
func (f *Follower) find(s *gravity.State, l gravity.Launcher) int {
	p := &f.pilots[l]
	partner := &s.Bodies[l.Other()]
	for n := range f.route {
		i := (p.next + n) % len(f.route)
		m := &f.route[i]
		if m.From.Positions[l] != p.seen.spots[l] || m.From.Odd != (s.Flips%2 == 1) || m.From.Gains != gainsOf(&s.Shared, m.gems) {
			continue
		}
		gap := partner.Pos.Sub(m.From.Positions[l.Other()].Pos)
		inPlace := still(partner) && gap.X.Abs() <= nearby && gap.Y.Abs() <= nearby
		if m.From.Positions[l.Other()].Riding != 0 { // only where a route begins
			inPlace = partner.Riding != 0
		}
		// Between two of its own moves, a body need not wait for a partner that is safe anyway.
		onItsWay := n == 0 && i > 0 && m.Launcher == l && !m.patient && gap.X.Abs() <= nearby
		if inPlace || onItsWay {
			return i
		}
	}
	return -1
}

// due reports whether the level is as m needs it.
func (m *Move) due(s *gravity.State) bool {
	if m.Period != 0 && s.Now%m.Period != m.Phase {
		return false
	}
	if m.crumbles && (s.Effects[gravity.Unity].Crumbles[0].ID != 0 || s.Effects[gravity.Unreal].Crumbles[0].ID != 0) {
		return false
	}
	if s.Flips > 0 && s.Now-s.Bodies[m.Launcher].FlippedAt < flipPause {
		return false
	}
	return (s.Levers|s.Effects[m.Launcher.Other()].Plates)&m.circuits == m.live
}

// replan searches from what l sees. Two bots see the same still game, and so agree on the
// new route. If the partner leaves even that one untouched, l goes and does what it can alone.
func (f *Follower) replan(s *gravity.State, l gravity.Launcher) {
	from := *s
	for _, each := range gravity.Launchers {
		b := s.Bodies[each]
		from.Place(each, b.Pos)
		placed := &from.Bodies[each]
		placed.Physics, placed.Checkpoint, placed.Waiting = each.Physics(), b.Checkpoint, b.Waiting
	}
	f.planning = f.solver.newSearch(Options{Human: true, From: &from})
	if f.stalls%2 == 1 {
		f.planning.errand = &l
	}
	f.stalls++
	f.replans++
}

// plan does one tick's share of the search. A level that no person could finish is tried
// again at any pace.
func (f *Follower) plan() {
	done := f.planning
	if !done.advance(planEffort) {
		return
	}
	f.planning = nil
	switch {
	case done.err != nil && done.errand != nil:
	case done.err != nil && done.options.Human:
		done.options.Human = false
		f.planning = f.solver.newSearch(done.options)
	default:
		f.route, f.err = done.route, done.err
	}
	for i := range f.pilots {
		f.pilots[i].next, f.pilots[i].hush = 0, 0
	}
}
