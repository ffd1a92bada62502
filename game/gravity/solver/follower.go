package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// planStepsPerTick takes about half of a tick.
	planStepsPerTick Steps = 120_000
	// positionTolerance is how far the partner's reported position may be from its true one.
	positionTolerance = fixed.Column / 32
	// offRouteTimeout is how long a game may be idle off the route before the follower plans again.
	offRouteTimeout = tick.Second * 3 / 2
	// turnTimeout is the same on the route, where the partner is due to move. The move's Period is added.
	turnTimeout = 6 * tick.Second
	// flipPause is longer than the time for which a body ignores presses after its partner's flip.
	flipPause tick.Count = 14
)

// Follower plays a level as a bot. It needs only what one peer can see: two followers
// find the same route independently, and take turns by watching each other's bodies. When the
// game leaves the route, through a death or a partner who does something else, it plans again.
// It is for one goroutine, and can steer either launcher or both.
type Follower struct {
	solver      *Solver
	route       Route
	planning    *search // in progress, or nil
	err         error
	replans     int
	idleReplans int           // since the game last changed
	controllers [2]controller // by launcher
}

// NewFollower returns a follower that first finds a route, a little each tick.
func NewFollower(w *gravity.World) *Follower {
	f := &Follower{solver: New(w)}
	f.planning = f.solver.newSearch(Options{Human: true})
	return f
}

// Follow returns a follower that starts with a route. It does not modify the slice.
func Follow(w *gravity.World, route Route) *Follower { return &Follower{solver: New(w), route: route} }

// Err returns why the last plan found no route, or nil. The follower plans again when
// the game has changed.
func (f *Follower) Err() error { return f.err }

// Replans returns how often the follower has had to plan again.
func (f *Follower) Replans() int { return f.replans }

// Input returns what launcher l does in the coming tick. Call it once a tick, before
// stepping l, with the partner's body as it was last reported.
func (f *Follower) Input(s *gravity.State, l gravity.Launcher) gravity.Input {
	c := &f.controllers[l]
	if changed := c.observe(f.solver.world, s, l); changed {
		f.idleReplans = 0
	}
	if c.move == nil {
		if f.planning != nil {
			f.continuePlanning()
		} else if c.ownIdleTicks > 0 && f.controllers[l.Other()].move == nil {
			f.startMoveOrReplan(s, l)
		}
	}
	return c.nextInput(s, l)
}

// startMoveOrReplan starts l's next move if it is due, and plans again if the game has been idle for too long.
func (f *Follower) startMoveOrReplan(s *gravity.State, l gravity.Launcher) {
	c := &f.controllers[l]
	timeout := offRouteTimeout
	if i, onRoute := f.findOnRoute(s, l); onRoute {
		m := &f.route[i]
		if m.Launcher == l && m.canStart(s) {
			c.start(f.route, i, s)
			return
		}
		timeout = turnTimeout + m.Period
	}
	wouldFailAgain := f.err != nil && f.idleReplans > 0
	if c.allIdleTicks > timeout && !wouldFailAgain {
		f.replan(s, l)
	}
}

// findOnRoute returns the index of a move, by either body, that starts from the game as l sees it.
// It looks first at the moves after l's last one.
func (f *Follower) findOnRoute(s *gravity.State, l gravity.Launcher) (index int, found bool) {
	c := &f.controllers[l]
	partner := &s.Bodies[l.Other()]
	for ahead := range f.route {
		i := (c.nextIndex + ahead) % len(f.route)
		m := &f.route[i]
		if m.From.Positions[l] != c.observed.positions[l] || m.From.Odd != (s.Flips%2 == 1) {
			continue
		}
		if m.From.Gains != gainsOf(&s.Shared, m.countsGems) {
			continue
		}
		expected := m.From.Positions[l.Other()]
		gap := partner.Pos.Sub(expected.Pos)
		inColumn := gap.X.Abs() <= positionTolerance
		inPlace := isStill(partner) && inColumn && gap.Y.Abs() <= positionTolerance
		if expected.Riding != 0 { // only where a route begins
			inPlace = partner.Riding != 0
		}
		// Between two of its own moves, a body need not wait for a partner whose fall cannot matter.
		isOwnNextMove := ahead == 0 && i > 0 && m.Launcher == l
		if inPlace || (isOwnNextMove && !m.waitsForPartner && inColumn) {
			return i, true
		}
	}
	return 0, false
}

// canStart reports whether the moving objects, crumbles and circuits are as m needs them, and a flip would count.
func (m *Move) canStart(s *gravity.State) bool {
	if m.Period != 0 && s.Now%m.Period != m.Phase {
		return false
	}
	crumbling := s.Effects[gravity.Unity].Crumbles[0].ID != 0 || s.Effects[gravity.Unreal].Crumbles[0].ID != 0
	if m.needsCrumbles && crumbling {
		return false
	}
	if s.Flips > 0 && s.Now-s.Bodies[m.Launcher].FlippedAt < flipPause {
		return false
	}
	active := s.Levers | s.Effects[m.Launcher.Other()].Plates
	return active&m.circuits == m.activeCircuits
}

// replan starts a search from the game as l sees it. Two bots see the same idle game, and so find the
// same route. If the partner does not follow that one either, the next search is for what l can do alone.
func (f *Follower) replan(s *gravity.State, l gravity.Launcher) {
	from := *s
	for _, each := range gravity.Launchers {
		// Place clears the velocity and the timers, of which the partner's peer may have other values.
		body := &s.Bodies[each]
		from.Place(each, body.Pos)
		placed := &from.Bodies[each]
		placed.Physics = each.Physics()
		placed.Checkpoint = body.Checkpoint
		placed.Waiting = body.Waiting
	}
	f.planning = f.solver.newSearch(Options{Human: true, From: &from})
	if f.idleReplans%2 == 1 {
		f.planning.soloMover = &l
	}
	f.idleReplans++
	f.replans++
}

// continuePlanning does one tick's share of the search.
func (f *Follower) continuePlanning() {
	search := f.planning
	if done := search.advance(planStepsPerTick); !done {
		return
	}
	f.planning = nil
	f.finishPlanning(search)
	for i := range f.controllers {
		f.controllers[i].nextIndex = 0
		f.controllers[i].allIdleTicks = 0
	}
}

// finishPlanning takes the result of a search. If one body can do nothing alone, the old route is kept.
// A level that no person could finish is searched again at any pace.
func (f *Follower) finishPlanning(search *search) {
	if search.err != nil && search.soloMover != nil {
		return
	}
	if search.err != nil && search.options.Human {
		options := search.options
		options.Human = false
		f.planning = f.solver.newSearch(options)
		return
	}
	f.route = search.route
	f.err = search.err
}
