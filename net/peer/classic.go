package peer

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/link"
)

const (
	// classicGap keeps two packets out of one frame of Unity's, which reads only the last.
	classicGap = 25 * time.Millisecond
	// classicCycle is the packets in which all objects are sent once. At 30 a second that
	// gives each two chances before the partner removes it.
	classicCycle = 66
	// unitySweep is a little over the 100 frames in which Unity sends each object once.
	unitySweep tick.Count = 110
	// reorderSpan is the furthest that a packetId can fall behind; beyond it the sender is new.
	reorderSpan = 120
)

// classic is a game opposite one of the original clients, which has no handshake and no epochs.
type classic struct {
	base
	sock  *socket
	to    netip.AddrPort
	draft draft
	state gravity.State

	starts []gravity.Object // of our own level, which are not sent
	out    *outbound
	sentAt time.Time
	lastID int64

	remote   map[int64]remoteObject
	changed  bool       // since the world was made
	remakeAt tick.Count // the earliest that it is made again
	inTouch  bool       // heard within expireAfter
	metAt    tick.Count // when that began
	heardAt  tick.Count
	newest   int64
	located  bool // the partner's player has been seen
}

type remoteObject struct {
	gravity.Object
	heardAt tick.Count
}

// NewClassic listens on addr, or on the default port if it is empty, and plays opposite the
// original client at partner. It also returns the address that it is bound to. Of o.Level
// it plays and sends the kinds that the client knows; with none it plays the client's level.
func NewClassic(ctx context.Context, network link.Network, addr, partner string, o Options) (Game, netip.AddrPort, error) {
	c := &classic{remote: map[int64]remoteObject{}}
	c.view.Role, c.view.Me, c.view.Level = Classic, o.Launcher, Heading{Name: o.Level.Name, Title: o.Level.Title}
	*c.me() = Player{Name: text.Name(o.Name), Present: true, Local: true, Ready: true}
	c.partner().Name = o.Launcher.Other().Title() + " client"
	c.state.Flips = uint32(packet.StartingFlips(o.Launcher))
	err := c.bring(o.Level.Objects)
	if err == nil {
		c.to, err = resolve(ctx, network, partner)
	}
	if err == nil {
		c.sock, err = listen(network, addr, c.to.Addr())
	}
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	return c, link.AddrPort(c.sock.conn.LocalAddr()), nil
}

func (c *classic) bring(objects []gravity.Object) error {
	var own []gravity.Object
	for _, o := range objects {
		if o.Kind == gravity.Player {
			c.starts = append(c.starts, o)
		} else if o.Kind.Spec().Classic {
			own = append(own, gravity.Object{Kind: o.Kind, Part: c.view.Me, Facing: o.Facing, Box: o.Box})
		}
	}
	if len(own) > MaxClassicObjects {
		return fmt.Errorf("an original client can be sent %d objects, and this level has %d", MaxClassicObjects, len(own))
	}
	if unknown := len(objects) - len(own) - len(c.starts); unknown > 0 {
		c.view.Notice = fmt.Sprintf("left out: %d objects of kinds that the original clients lack", unknown)
	}
	c.out = newOutbound(own)
	return gravity.CheckObjects(objects)
}

func (c *classic) Tick(inputs Inputs) {
	if fault := c.sock.fault.Load(); fault != nil {
		c.view.Phase, c.view.Err = Ended, *fault
	}
	if c.view.Phase == Ended {
		return
	}
	c.age()
	for r := range c.sock.arrivals() {
		c.hear(r)
	}
	c.expire()
	phase := c.phase()
	if c.changed && c.view.World != nil && c.clock >= c.remakeAt {
		c.makeWorld()
	}
	if phase == Playing {
		c.play(inputs[c.view.Me])
	}
	c.view.Phase, c.partner().Present, c.partner().Ready = phase, c.inTouch, c.inTouch
	c.speak()
	c.view.Traffic = c.sock.traffic()
}

func (c *classic) hear(r *received) {
	theirs := c.view.Me.Other()
	if slices.ContainsFunc(r.things, func(t thing) bool { return t.dialect != theirs }) {
		c.sock.dropped.Add(1)
		c.notify("the partner is also %s; start again with --launcher %s", c.view.Me.Title(), theirs)
		return
	}
	if !c.inTouch {
		c.inTouch, c.metAt, c.newest = true, c.clock, 0
		c.noticeEnds = c.clock + noticeLife
	}
	current := r.PacketID >= c.newest || r.PacketID < c.newest-reorderSpan || c.clock-c.heardAt >= lostAfter
	if c.heardAt = c.clock; current {
		c.newest = r.PacketID
	}
	c.state.Flips = max(c.state.Flips, uint32(r.GravityDirection))
	for _, t := range r.things {
		switch old, known := c.remote[t.number]; {
		case !t.Kind.Spec().Classic || !known && len(c.remote) == MaxClassicObjects && t.Kind != gravity.Player:
			c.sock.dropped.Add(1)
		case t.Kind == gravity.Player:
			if current {
				c.state.Bodies[theirs].Pos, c.located = t.Box.Centre(), true
			}
		case current || !known:
			c.remote[t.number], c.changed = remoteObject{t.Object, c.clock}, c.changed || t.Object != old.Object
		}
	}
}

func (c *classic) expire() {
	if c.clock%heartbeat != 0 {
		return
	}
	c.inTouch = c.inTouch && c.clock-c.heardAt < expireAfter
	c.located = c.located && c.inTouch
	for id, o := range c.remote {
		if c.clock-o.heardAt >= expireAfter {
			delete(c.remote, id)
			c.changed = true
		}
	}
}

func (c *classic) phase() Phase {
	sweep := tick.Count(0)
	if c.view.Me == gravity.Unreal {
		sweep = unitySweep
	}
	switch {
	case !c.inTouch && c.view.World == nil:
		return Waiting
	case c.clock-c.heardAt >= lostAfter:
		return Lost
	case len(c.starts) > 0 || c.located && len(c.remote)+len(c.out.objects) > 0 && c.clock-c.metAt >= sweep:
		return Playing
	}
	c.view.Percent = min(99, int(100*(c.clock-c.metAt)/unitySweep))
	return Receiving
}

func (c *classic) makeWorld() {
	objects := slices.Concat(c.starts, c.out.objects)
	for _, o := range c.remote {
		objects = append(objects, o.Object)
	}
	if world, err := gravity.NewWorld(objects); err == nil { // as each has passed its check, and they are few
		c.view.World = world
	}
	// Moving objects remake the world again and again, so a large one waits longer.
	c.changed, c.remakeAt = false, c.clock+tick.Count(len(objects)/200)
}

func (c *classic) play(in gravity.Input) {
	me := c.view.Me
	if c.view.Phase != Playing {
		c.makeWorld()
		if c.view.State == nil {
			c.Restart()
		} else {
			c.state.Place(me, c.state.Bodies[me].Checkpoint)
		}
	}
	c.view.World.Step(&c.state, me, in)
	c.state.Now++
	c.me().Body = c.state.Bodies[me]

	shown, reported := &c.partner().Body, c.state.Bodies[me.Other()].Pos
	if shown.Vel = reported.Sub(shown.Pos); shown.Vel.Len() <= maxGlide {
		shown.Vel = shown.Vel.Scale(fixed.One / 2)
	}
	shown.Pos = shown.Pos.Add(shown.Vel)
}

// Restart goes back to the start of our own level or, with none, to the partner's player.
func (c *classic) Restart() {
	if c.view.World == nil {
		return
	}
	me, fresh := c.view.Me, c.view.World.Start()
	if c.located {
		fresh.Bodies[me.Other()].Pos = c.state.Bodies[me.Other()].Pos
	}
	if fresh.Flips = c.state.Flips; len(c.starts) == 0 {
		fresh.Bodies[me].Pos = fresh.Bodies[me.Other()].Pos
	}
	fresh.Place(me, fresh.Bodies[me].Pos)
	fresh.Bodies[me].Waiting = false
	if me == gravity.Unity && len(c.starts) == 0 {
		fresh.Bodies[me].Physics = gravity.JamUnity // the level was built for the engines
	}
	c.state = fresh
	c.show(c.view.World, &c.state)
}

// speak sends the player and the next share of our level. It goes by the clock, because
// ticks that catch up come all at once.
func (c *classic) speak() {
	gap, share := classicGap, (len(c.out.objects)+classicCycle-1)/classicCycle
	if !c.inTouch {
		gap, share = time.Second, 0
	}
	if time.Since(c.sentAt) < gap {
		return
	}
	c.sentAt = time.Now()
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

func (c *classic) begin(limit int) {
	c.draft.begin(message{Packet: packet.Packet{GravityDirection: int32(c.state.Flips), PacketID: c.lastID}}, limit)
	c.lastID++
}

func (c *classic) Close() error {
	c.view.Phase, c.view.Err = Ended, cmp.Or(c.view.Err, errLeft)
	return c.sock.close()
}
