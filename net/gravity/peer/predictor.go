package peer

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	maxPrediction = tick.Second / 2     // past the last report
	errorDecay    = fixed.One * 17 / 20 // the share of a prediction's error that is left after a tick
	snapDistance  = 8 * fixed.One       // a larger error is not smoothed
)

// remotePredictor works out where to draw the partner. Between reports it steps the partner's body by
// the real rules, with the last known steering. It goes on from the tick of the report and not from ours,
// so it trails by the one-way delay and is seldom wrong. A correction is spread over a few ticks.
type remotePredictor struct {
	state     gravity.State
	steer     gravity.Steer
	predicted tick.Count // since the last report

	drawnPos fixed.Vec
	offset   fixed.Vec // from the predicted position to drawnPos

	// What has happened since the last call of smoothedBody.
	corrected bool
	respawned bool
}

// correct starts the prediction again from a report, and the body that was in it.
func (p *remotePredictor) correct(partner gravity.Launcher, reported *gravity.Body, r *received) {
	body := &p.state.Bodies[partner]
	revived := body.RespawnTicks > 0 && reported.RespawnTicks == 0
	backAtCheckpoint := reported.Waiting && !body.Waiting
	if revived || backAtCheckpoint {
		p.respawned = true
	}
	p.state.Now = r.Now
	p.state.Flips = uint32(r.GravityDirection)
	p.state.Place(partner, reported.Checkpoint) // also brings the body up to date with Now and Flips
	body.Pos = reported.Pos
	body.Vel = reported.Vel
	body.RespawnTicks = reported.RespawnTicks
	body.Deaths = reported.Deaths
	body.Grounded = reported.Grounded
	body.Waiting = reported.Waiting
	body.Riding = reported.Riding
	p.steer = r.Body.Steer
	p.predicted = 0
	p.corrected = true
}

// step predicts one tick. It never predicts a death or a respawn.
func (p *remotePredictor) step(world *gravity.World, ours *gravity.State, partner gravity.Launcher) {
	body := &p.state.Bodies[partner]
	if body.RespawnTicks > 0 {
		body.RespawnTicks = max(1, body.RespawnTicks-1)
		return
	}
	p.predicted++
	if p.predicted > maxPrediction {
		return
	}
	// Doors and glass are as we know them, but a flip of ours applies only once the partner reports it.
	reportedFlips := p.state.Flips
	p.state.Shared = ours.Shared
	p.state.Flips = reportedFlips

	before := *body
	world.Step(&p.state, partner, gravity.Input{Steer: p.steer})
	if body.RespawnTicks > 0 {
		*body = before
	}
	p.state.Now++
}

// smoothedBody returns the body to draw. Call it once a tick.
func (p *remotePredictor) smoothedBody(
	world *gravity.World, ours *gravity.State, partner gravity.Launcher,
) gravity.Body {
	body := p.state.Bodies[partner]
	body.FlippedAt = ours.Bodies[partner].FlippedAt
	if body.Riding > 0 { // its platform is drawn at our tick, so the rider must be too
		motion := world.Objects()[body.Riding-1].Motion
		body.Pos = body.Pos.Add(motion.Offset(ours.Now).Sub(motion.Offset(p.state.Now)))
	}
	if p.corrected {
		p.offset = p.drawnPos.Add(body.Vel).Sub(body.Pos)
	}
	if p.respawned || p.offset.Len() > snapDistance {
		p.offset = fixed.Vec{}
	}
	p.corrected = false
	p.respawned = false
	p.offset = p.offset.Scale(errorDecay)
	p.drawnPos = body.Pos.Add(p.offset)
	body.Pos = p.drawnPos
	return body
}
