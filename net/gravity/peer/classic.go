package peer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/placement"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/link"
)

const (
	// The least and the most time between two packets to a partner who is in touch.
	classicMinGap = 25 * time.Millisecond
	classicMaxGap = 250 * time.Millisecond
	// classicCycle is the time in which all objects are sent once. It gives each two chances
	// before the partner removes it.
	classicCycle = 2200 * time.Millisecond
	// reorderSpan is the furthest that a packetId can fall behind; beyond it the sender is new.
	reorderSpan = 120
)

// Classic is a game opposite one of the original clients, which has no handshake and no epochs.
type Classic struct {
	view  model.View
	clock tick.Count // ticks so far, whatever the phase
	sock  *socket
	to    netip.AddrPort
	draft draft
	state gravity.State

	level          classicLevel
	out            *outbound // empty until the level is placed
	sentAt         time.Time
	heardSinceSent bool
	lastID         int64

	scene      classicScene
	remakeAt   tick.Count // the earliest that the world is made again
	inTouch    bool       // heard within expireAfter
	heardAt    tick.Count
	newest     int64
	beforeLoss fixed.Vec // where the partner was in the last tick of play
}

// NewClassic listens on addr, or on the default port if it is empty, and plays opposite the
// original client at partner. It also returns the address that it is bound to. It plays the
// client's level, and adds to it the objects of o.Level that the client knows. The game ends
// with the reason if there is no place for o.Level in which both can play it.
func NewClassic(
	ctx context.Context, network link.Network, addr, partner string, o Options,
) (*Classic, netip.AddrPort, error) {
	c := &Classic{out: newOutbound(nil), scene: newClassicScene(o.Launcher.Other())}
	c.view.Role = model.Classic
	c.view.Me = o.Launcher
	c.view.Level = model.LevelInfo{Name: o.Level.Name, Title: o.Level.Title}
	*c.view.Self() = model.Player{Name: text.Name(o.Name), Present: true, Local: true, Ready: true}
	c.view.Partner().Name = o.Launcher.Other().Title() + " client"
	c.state.Flips = uint32(packet.StartingFlips(o.Launcher))
	var err error
	if c.level, err = newClassicLevel(o.Level.Objects); err != nil {
		return nil, netip.AddrPort{}, err
	}
	addrs, err := lookUp(ctx, network, partner)
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	c.to = addrs[0] // an original client answers no probe, so the others cannot be tried
	if c.sock, err = listen(network, addr, c.to.Addr()); err != nil {
		return nil, netip.AddrPort{}, err
	}
	c.view.Notice = c.level.notice
	return c, link.AddrPort(c.sock.conn.LocalAddr()), nil
}

func (c *Classic) Tick(inputs model.Inputs) {
	if fault := c.sock.fault.Load(); fault != nil {
		c.view.Phase, c.view.Err = model.Ended, *fault
	}
	if c.view.Phase == model.Ended {
		return
	}
	c.clock++
	c.view.ExpireTimers()
	for r := range c.sock.arrivals() {
		c.handlePacket(r)
	}
	c.inTouch = c.inTouch && c.clock-c.heardAt < expireAfter
	c.view.Phase = c.advance(inputs[c.view.Me])
	c.view.Partner().Present = c.inTouch
	c.view.Partner().Ready = c.inTouch
	c.sendDue()
}

func (c *Classic) handlePacket(r *received) {
	theirs := c.view.Me.Other()
	if slices.ContainsFunc(r.things, func(t thing) bool { return t.dialect != theirs }) {
		c.sock.dropped.Add(1)
		c.view.Notify(fmt.Sprintf("the partner is also %s; start again with --launcher %s", c.view.Me.Title(), theirs))
		return
	}
	current := r.PacketID >= c.newest || r.PacketID < c.newest-reorderSpan || c.clock-c.heardAt >= lostAfter
	if current {
		c.newest = r.PacketID
	}
	c.inTouch = true
	c.heardSinceSent = true
	c.heardAt = c.clock
	c.state.Flips = max(c.state.Flips, uint32(r.GravityDirection))
	c.sock.dropped.Add(c.scene.add(r.things, current))
}

// advance does a tick's work and returns the phase that follows. Nothing moves or expires
// while the partner is silent.
func (c *Classic) advance(in gravity.Input) model.Phase {
	switch {
	case !c.inTouch && c.view.State == nil:
		return model.Waiting
	case c.clock-c.heardAt >= lostAfter:
		return model.Lost
	}
	c.scene.tick()
	if c.view.Phase == model.Lost && c.view.State != nil {
		c.resume()
	}
	if c.view.State == nil {
		return c.prepare()
	}
	c.play(in)
	return model.Playing
}

// prepare starts play once the partner's level has arrived, ours is placed and there is room for our body.
func (c *Classic) prepare() model.Phase {
	c.view.Percent = c.scene.percent()
	if !c.scene.complete() || len(c.scene.objects)+len(c.level.objects) == 0 {
		return model.Receiving
	}
	if len(c.level.objects) > 0 && c.level.placed == nil {
		if err := c.level.place(&c.scene, c.view.Me, c.state.Flips); err != nil {
			c.view.Err = fmt.Errorf("the level cannot be played opposite this %s: %w", c.view.Partner().Name, err)
			return model.Ended
		}
		if c.level.placed == nil {
			c.view.Notify("Placing the level around the partner, who must stand still...")
			return model.Receiving
		}
		c.out = newOutbound(c.level.placed.Objects)
	}
	if !c.start(c.makeWorld()) {
		c.view.Notify("Waiting for the partner to move to where there is room for two...")
		return model.Receiving
	}
	c.view.Notify(c.level.notice)
	return model.Playing
}

// resume goes on after a loss. If the partner is back where it cannot get into our level, as
// after its client has started again, the level is placed afresh.
func (c *Classic) resume() {
	if c.level.placed != nil && c.level.placed.Strands(c.beforeLoss, c.scene.player) {
		c.level.placed = nil
		c.out = newOutbound(nil)
		c.view.EndAttempt()
		return
	}
	body := &c.state.Bodies[c.view.Me]
	if at, found := c.clearOfPartner(c.view.World, body.Pos); found {
		body.Pos = at
	}
}

// clearOfPartner returns at or, if the partner is there, a place beside it. A body that appears
// inside an original client's player can push it out of the level.
func (c *Classic) clearOfPartner(world *gravity.World, at fixed.Vec) (_ fixed.Vec, found bool) {
	if !placement.Touching(at, c.scene.player) {
		return at, true
	}
	return placement.Beside(world, c.view.Me, c.state.Flips, c.scene.player)
}

func (c *Classic) makeWorld() *gravity.World {
	objects := slices.Concat(c.out.objects, c.scene.list())
	// Moving objects remake the world again and again, so a large one waits longer.
	c.remakeAt = c.clock + tick.Count(len(objects)/200)
	c.scene.changed = false
	world, _ := gravity.NewWorld(objects) // each has passed its check, and they are few
	return world
}

// start begins an attempt at the start of our level or, with none, beside the partner.
// It reports false if there is no room.
func (c *Classic) start(world *gravity.World) bool {
	at := c.scene.player
	if placed := c.level.placed; placed != nil && placed.Start != nil {
		at = *placed.Start
	}
	at, found := c.clearOfPartner(world, at)
	if !found {
		return false
	}
	me := c.view.Me
	c.state = gravity.State{Shared: gravity.Shared{Flips: c.state.Flips}}
	c.state.Place(me, at)
	c.state.Bodies[me].Waiting = false
	c.state.Bodies[me].Physics = me.JamPhysics()
	c.state.Bodies[me.Other()].Pos = c.scene.player
	c.beforeLoss = c.scene.player
	c.view.StartAttempt(world, &c.state)
	return true
}

func (c *Classic) Restart() {
	if c.view.State != nil {
		c.start(c.view.World)
	}
}

func (c *Classic) play(in gravity.Input) {
	if c.scene.changed && c.clock >= c.remakeAt {
		c.view.World = c.makeWorld()
	}
	c.stepBody(in)
	c.state.Now++
	c.view.Self().Body = c.state.Bodies[c.view.Me]

	c.state.Bodies[c.view.Me.Other()].Pos = c.scene.player
	c.beforeLoss = c.scene.player
	shown := &c.view.Partner().Body
	shown.Vel = c.scene.player.Sub(shown.Pos)
	if shown.Vel.Len() <= maxGlide {
		shown.Vel = shown.Vel.Scale(fixed.One / 2)
	}
	shown.Pos = shown.Pos.Add(shown.Vel)
}

// stepBody plays a tick of our body. One that respawns where the partner is goes beside it,
// or waits until there is room.
func (c *Classic) stepBody(in gravity.Input) {
	body := &c.state.Bodies[c.view.Me]
	before := *body
	c.view.World.Step(&c.state, c.view.Me, in)
	if !in.Respawn && before.Dead != 1 {
		return
	}
	if at, found := c.clearOfPartner(c.view.World, body.Pos); found {
		body.Pos = at
	} else {
		*body = before
	}
}

// sendGap returns how long after the last packet the next is due.
func (c *Classic) sendGap() time.Duration {
	switch {
	case !c.inTouch:
		return time.Second
	case c.view.Me == gravity.Unreal && !c.heardSinceSent:
		// Unity reads only the last packet of a frame, and its own packet shows that the frame is over.
		return classicMaxGap
	}
	return classicMinGap
}

// sendDue sends the player and the next share of our level. It goes by the clock, because
// ticks that catch up come all at once.
func (c *Classic) sendDue() {
	elapsed := time.Since(c.sentAt)
	if elapsed < c.sendGap() {
		return
	}
	c.sentAt = time.Now()
	c.heardSinceSent = false
	share := 0
	if c.inTouch {
		part := min(elapsed, classicMaxGap).Seconds() / classicCycle.Seconds()
		share = int(math.Ceil(part * float64(len(c.out.objects))))
	}
	// Unreal reads every packet, so it gets small ones. Unity must get a share in one.
	limit := MaxDatagram
	if c.view.Me == gravity.Unreal {
		limit = link.MaxDatagram
	}
	c.begin(limit)
	if c.inTouch && c.view.State != nil {
		c.draft.addPlayer(c.view.Me, &c.state.Bodies[c.view.Me])
	}
	for range share {
		for !c.out.add(&c.draft, c.out.turn, c.view.Me) {
			c.sock.send(c.draft.finish(), c.to)
			c.begin(limit)
		}
		c.out.turn = (c.out.turn + 1) % len(c.out.objects)
	}
	c.sock.send(c.draft.finish(), c.to)
}

func (c *Classic) begin(limit int) {
	c.draft.begin(message{Packet: packet.Packet{GravityDirection: int32(c.state.Flips), PacketID: c.lastID}}, limit)
	c.lastID++
}

func (c *Classic) Close() error {
	c.view.Phase, c.view.Err = model.Ended, cmp.Or(c.view.Err, errLeft)
	c.level.stopPlacing()
	return c.sock.close()
}

// View implements model.Game.
func (c *Classic) View() *model.View { return &c.view }

// Traffic returns what has been sent and received so far.
func (c *Classic) Traffic() Traffic { return c.sock.traffic() }
