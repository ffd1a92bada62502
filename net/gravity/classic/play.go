package classic

import (
	"fmt"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/placement"
	"flipfire/game/tick"
	"flipfire/net/gravity/transport"
)

const (
	// snapDistance is how far the partner can move at once and still be drawn moving there smoothly.
	snapDistance = 8 * fixed.One
	// rebuildObjectsPerTick spaces out the rebuilds of a large world, which each moving object would
	// otherwise cause in every tick.
	rebuildObjectsPerTick = 200
)

// advance does a tick's work and returns the phase that follows. Nothing moves or expires
// while the partner is silent.
func (g *Game) advance(input gravity.Input) model.Phase {
	if !g.partnerPresent && !g.started() {
		return model.Waiting
	}
	if g.silence() >= transport.LostAfter {
		return model.Lost
	}
	g.scene.tick()
	if g.view.Phase == model.Lost && g.started() {
		g.resume()
	}
	if !g.started() {
		return g.tryToStart()
	}
	g.play(input)
	return model.Playing
}

// tryToStart starts play once the partner's level has arrived, ours is placed and there is room
// for our body. It returns the phase that follows.
func (g *Game) tryToStart() model.Phase {
	g.view.Percent = g.scene.percent()
	if !g.scene.complete() || len(g.scene.objects)+len(g.level.objects) == 0 {
		return model.Receiving
	}
	if len(g.level.objects) > 0 && g.level.placed == nil {
		if err := g.level.pollPlacement(&g.scene, g.view.Me, g.state.Flips); err != nil {
			g.view.Err = fmt.Errorf("the level cannot be played opposite this %s: %w", g.view.Partner().Name, err)
			return model.Ended
		}
		if g.level.placed == nil {
			g.view.Notify("Placing the level around the partner, who must stand still...")
			return model.Receiving
		}
		g.sender.setObjects(g.level.placed.Objects)
	}
	if !g.startAttempt(g.buildWorld()) {
		g.view.Notify("Waiting for the partner to move to where there is room for two...")
		return model.Receiving
	}
	g.view.Notify(g.level.notice)
	return model.Playing
}

// resume goes on after a silence. If the partner is back where it cannot get into our level, as
// after its client has been restarted, the attempt ends so that the level is placed again.
func (g *Game) resume() {
	if g.level.placed != nil && g.level.placed.LocksOut(g.lastPlayedPos, g.scene.playerPos) {
		g.level.placed = nil
		g.sender.setObjects(nil)
		g.view.EndAttempt()
		return
	}
	body := &g.state.Bodies[g.view.Me]
	if pos, found := g.clearOfPartner(g.view.World, body.Pos); found {
		body.Pos = pos
	}
}

// clearOfPartner returns pos or, if the partner is there, a place beside it. A body that appears
// inside an original client's player can push it out of the level.
func (g *Game) clearOfPartner(world *gravity.World, pos fixed.Vec) (_ fixed.Vec, found bool) {
	if !placement.Touching(pos, g.scene.playerPos) {
		return pos, true
	}
	return placement.Beside(world, g.view.Me, g.state.Flips, g.scene.playerPos)
}

// buildWorld returns the world of both levels as they are now.
func (g *Game) buildWorld() *gravity.World {
	objects := slices.Concat(g.sender.objects, g.scene.list())
	g.rebuildWorldAt = g.clock + tick.Count(len(objects)/rebuildObjectsPerTick)
	g.scene.changed = false
	world, _ := gravity.NewWorld(objects) // each object has been checked, and MaxObjects bounds their number
	return world
}

// startAttempt puts our body at the start of our level or, with none, beside the partner.
// It reports false, and changes nothing, if there is no room.
func (g *Game) startAttempt(world *gravity.World) bool {
	start := g.scene.playerPos
	if placed := g.level.placed; placed != nil && placed.Start != nil {
		start = *placed.Start
	}
	start, found := g.clearOfPartner(world, start)
	if !found {
		return false
	}
	me := g.view.Me
	g.state = gravity.State{Shared: gravity.Shared{Flips: g.state.Flips}}
	g.state.Place(me, start)
	g.state.Bodies[me].Waiting = false
	g.state.Bodies[me].Physics = me.JamPhysics()
	g.updatePartnerPos()
	g.view.StartAttempt(world, &g.state)
	return true
}

func (g *Game) play(input gravity.Input) {
	if g.scene.changed && g.clock >= g.rebuildWorldAt {
		g.view.World = g.buildWorld()
	}
	g.stepOwnBody(input)
	g.state.Now++
	g.view.Self().Body = g.state.Bodies[g.view.Me]
	g.updatePartnerPos()
	g.smoothPartner()
}

// stepOwnBody plays a tick of our body. One that respawns where the partner is goes beside it,
// or waits until there is room.
func (g *Game) stepOwnBody(input gravity.Input) {
	body := &g.state.Bodies[g.view.Me]
	before := *body
	g.view.World.Step(&g.state, g.view.Me, input)
	respawned := input.Respawn || before.RespawnTicks == 1
	if !respawned {
		return
	}
	if pos, found := g.clearOfPartner(g.view.World, body.Pos); found {
		body.Pos = pos
	} else {
		*body = before
	}
}

func (g *Game) updatePartnerPos() {
	g.state.Bodies[g.view.Me.Other()].Pos = g.scene.playerPos
	g.lastPlayedPos = g.scene.playerPos
}

// smoothPartner moves the partner, as it is drawn, half way to where it was last reported.
func (g *Game) smoothPartner() {
	drawn := &g.view.Partner().Body
	drawn.Vel = g.scene.playerPos.Sub(drawn.Pos)
	if drawn.Vel.Len() <= snapDistance {
		drawn.Vel = drawn.Vel.Scale(fixed.One / 2)
	}
	drawn.Pos = drawn.Pos.Add(drawn.Vel)
}
