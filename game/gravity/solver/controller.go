package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// controller is a Follower's state for one launcher. It plays one move at a time.
type controller struct {
	move          *Move      // the one in progress, or nil
	elapsed       tick.Count // since move began
	expectedFlips uint32     // the count of flips if only move has flipped since it began
	nextIndex     int        // in the route, of the move after the last that it made

	observed     observation // in the last tick
	ownIdleTicks tick.Count  // for how long its own body has been at rest
	allIdleTicks tick.Count  // for how long nothing in the game has changed
}

// observation is the part of a game that is compared from tick to tick, to tell whether it is idle.
type observation struct {
	positions [2]RestPosition // by launcher
	flips     uint32
	gains     Gains
}

// observe updates the idle times, and reports whether the game has changed since the last tick.
func (c *controller) observe(w *gravity.World, s *gravity.State, l gravity.Launcher) (changed bool) {
	now := observation{
		positions: [2]RestPosition{positionOf(w, s, gravity.Unity), positionOf(w, s, gravity.Unreal)},
		flips:     s.Flips,
		gains:     gainsOf(&s.Shared, false),
	}
	changed = now != c.observed
	partner := &s.Bodies[l.Other()]
	selfMoving := now.positions[l] != c.observed.positions[l] || now.flips != c.observed.flips || !isStill(&s.Bodies[l])
	partnerMoving := !isStill(partner) || partner.Riding != 0
	c.observed = now

	c.ownIdleTicks++
	if selfMoving {
		c.ownIdleTicks = 0
	}
	c.allIdleTicks++
	if changed || selfMoving || partnerMoving {
		c.allIdleTicks = 0
	}
	return changed
}

func isStill(b *gravity.Body) bool { return b.RespawnTicks == 0 && b.Vel == fixed.Vec{} }

// start begins the move at an index of route.
func (c *controller) start(route Route, index int, s *gravity.State) {
	c.move = &route[index]
	c.elapsed = 0
	c.expectedFlips = s.Flips
	c.nextIndex = index + 1
	c.allIdleTicks = 0
}

// nextInput returns the next tick of the move in progress. A death or a flip by the partner cancels the move.
func (c *controller) nextInput(s *gravity.State, l gravity.Launcher) gravity.Input {
	interrupted := s.Bodies[l].RespawnTicks > 0 || s.Flips > c.expectedFlips
	if c.move == nil || c.elapsed >= c.move.Ticks || interrupted {
		c.move = nil
		return gravity.Input{}
	}
	in := inputAt(c.move.Changes, c.elapsed)
	c.elapsed++
	if in.Flip {
		c.expectedFlips++
	}
	return in
}
