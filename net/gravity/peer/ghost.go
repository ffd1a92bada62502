package peer

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	maxGuess  = tick.Second / 2     // how long a ghost runs on without news
	glideRate = fixed.One * 17 / 20 // of the error that is left after a tick
	maxGlide  = 8 * fixed.One       // an error beyond this is a jump
)

// ghost is the partner as drawn. Between reports it runs on by the real rules with the last
// known steering, at the partner's time as it was reported, so it trails by the trip here
// and seldom has to take a move back. What a report corrects is spread over a few ticks.
type ghost struct {
	state     gravity.State
	steer     gravity.Steer
	guessed   tick.Count
	shown     fixed.Vec
	slack     fixed.Vec // from where it should be to where it is shown
	corrected bool      // since it was last shown
	jumped    bool
}

func (g *ghost) correct(l gravity.Launcher, reported *gravity.Body, r *received) {
	b := &g.state.Bodies[l]
	g.jumped = g.jumped || (b.Dead > 0 && reported.Dead == 0) || (reported.Waiting && !b.Waiting)
	g.state.Now, g.state.Flips = r.Now, uint32(r.GravityDirection)
	g.state.Place(l, reported.Checkpoint) // which brings it up to date with both
	b.Pos, b.Vel, b.Dead, b.Deaths = reported.Pos, reported.Vel, reported.Dead, reported.Deaths
	b.Grounded, b.Waiting, b.Riding = reported.Grounded, reported.Waiting, reported.Riding
	g.steer, g.guessed, g.corrected = r.Body.Steer, 0, true
}

// step guesses one tick. It never guesses a death or a return from one.
func (g *ghost) step(world *gravity.World, ours *gravity.State, l gravity.Launcher) {
	b := &g.state.Bodies[l]
	if b.Dead > 0 {
		b.Dead = max(1, b.Dead-1)
		return
	}
	if g.guessed++; g.guessed > maxGuess {
		return
	}
	before, flips := *b, g.state.Flips
	g.state.Shared = ours.Shared
	g.state.Flips = flips
	if world.Step(&g.state, l, gravity.Input{Steer: g.steer}); b.Dead > 0 {
		*b = before
	}
	g.state.Now++
}

// glide returns the body to draw this tick.
func (g *ghost) glide(world *gravity.World, ours *gravity.State, l gravity.Launcher) gravity.Body {
	b := g.state.Bodies[l]
	b.FlippedAt = ours.Bodies[l].FlippedAt
	if b.Riding > 0 { // it is drawn at our time
		motion := world.Objects()[b.Riding-1].Motion
		b.Pos = b.Pos.Add(motion.Offset(ours.Now).Sub(motion.Offset(g.state.Now)))
	}
	if g.corrected {
		g.slack = g.shown.Add(b.Vel).Sub(b.Pos)
	}
	if g.jumped || g.slack.Len() > maxGlide {
		g.slack = fixed.Vec{}
	}
	g.slack, g.corrected, g.jumped = g.slack.Scale(glideRate), false, false
	g.shown = b.Pos.Add(g.slack)
	b.Pos = g.shown
	return b
}
