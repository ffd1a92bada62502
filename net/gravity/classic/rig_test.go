package classic

import (
	"encoding/json"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

var (
	gameAddr  = netip.MustParseAddrPort("10.0.0.4:1337")
	partnerIP = netip.MustParseAddr("10.0.0.3")
	otherIP   = netip.MustParseAddr("10.0.0.2")
)

// smallRoom is a level file with only the kinds that the original clients know.
const smallRoom = `format: 1
game: gravity
map:
################
##    pp      ##
##            ##
##         cc ##
################
`

// roomWithSpikes returns smallRoom with a row of spikes below it.
func roomWithSpikes(spikes int) gravity.Level {
	return gravitytest.ParseLevel(smallRoom + strings.Repeat("^^", spikes))
}

// sceneWith returns the objects of roomWithSpikes with another player, which comes first.
func sceneWith(player gravity.Object, spikes int) []gravity.Object {
	objects := roomWithSpikes(spikes).Objects
	objects = slices.DeleteFunc(objects, func(o gravity.Object) bool { return o.Kind == gravity.Player })
	return slices.Insert(objects, 0, player)
}

func playerAt(x, y float64) gravity.Object {
	centre := fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)}
	return gravity.Object{Kind: gravity.Player, Box: fixed.BoxAt(centre, gravity.BodySize)}
}

// rig is one game at gameAddr, on an in-memory network in virtual time. Its partner is at partnerIP.
type rig struct {
	*testing.T
	memory *link.Memory
	tap    *gravitytest.Tap
	game   *Game
	view   *model.View
	input  gravity.Input // Flip and Respawn last for one tick
}

func withRig(t *testing.T, options Options, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		tap := &gravitytest.Tap{Network: memory.Host(gameAddr.Addr())}
		game := open(t, tap, options)
		test(&rig{T: t, memory: memory, tap: tap, game: game, view: game.View()})
	})
}

func open(t *testing.T, network link.Network, options Options) *Game {
	t.Helper()
	game, _, err := Open(t.Context(), network, "", partnerIP.String(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Close() })
	return game
}

func (r *rig) rawSocket(ip netip.Addr, addr string) *gravitytest.RawSocket {
	return gravitytest.ListenRaw(r.T, r.memory.Host(ip), addr)
}

// run ticks the game alone, so its partner is silent meanwhile.
func (r *rig) run(ticks tick.Count) {
	for range ticks {
		r.game.Tick(model.Inputs{r.input, r.input})
		r.input.Flip = false
		r.input.Respawn = false
		time.Sleep(tick.Interval)
	}
}

// runUntilLost keeps the partner silent until the game pauses.
func (r *rig) runUntilLost() {
	r.Helper()
	for range 30 * tick.Second {
		if r.view.Phase == model.Lost {
			return
		}
		r.run(1)
	}
	r.Fatalf("the game is %v (%v), and not lost", r.view.Phase, r.view.Err)
}

func (r *rig) body() gravity.Body { return r.view.Self().Body }
func (r *rig) objectCount() int   { return len(r.view.World.Objects()) }

// fakeClient stands in for the original client of the launcher that the game leaves.
type fakeClient struct {
	rig     *rig
	dialect gravity.Launcher
	objects []gravity.Object // their ids follow from their order
	flips   int32

	sender, listener *gravitytest.RawSocket
	frame            int
	frameTime        tick.Count
	lossEvery        int // frames; with 0, none of its packets is lost

	seenInFrame map[int64]int // when it last read each of the game's ids
	gamePos     fixed.Vec     // of the game's player, as last read
}

func (r *rig) newClient(objects []gravity.Object) *fakeClient {
	dialect := r.view.Me.Other()
	return &fakeClient{
		rig:         r,
		dialect:     dialect,
		objects:     objects,
		flips:       packet.StartingFlips(dialect),
		sender:      r.rawSocket(partnerIP, ":0"),
		listener:    r.rawSocket(partnerIP, ":1337"),
		frameTime:   1,
		seenInFrame: map[int64]int{},
	}
}

// play runs both the client and the game for some of the client's frames.
func (c *fakeClient) play(frames tick.Count) {
	c.rig.Helper()
	for range frames {
		lost := c.lossEvery > 0 && c.frame%c.lossEvery == 0
		if !lost {
			c.sender.Send(c.framePacket(), gameAddr)
		}
		c.rig.run(c.frameTime)
		datagrams := c.listener.TakeReceived()
		if c.dialect == gravity.Unity && len(datagrams) > 1 { // it reads only the last
			datagrams = datagrams[len(datagrams)-1:]
		}
		for _, datagram := range datagrams {
			c.read(datagram)
		}
		c.frame++
	}
}

func (c *fakeClient) playUntil(phase model.Phase) {
	c.rig.Helper()
	view := c.rig.view
	for range 1000 {
		if view.Phase == phase {
			return
		}
		c.play(1)
	}
	c.rig.Fatalf("the game is %v (%v), and not %v", view.Phase, view.Err, phase)
}

// framePacket returns what the client sends in this frame. Unreal numbers its packets and fills each
// with its whole level. Unity numbers none, and sends its player and every hundredth object.
func (c *fakeClient) framePacket() []byte {
	p := packet.Packet{GravityDirection: c.flips}
	if c.dialect == gravity.Unreal {
		p.PacketID = int64(c.frame)
	}
	for i, o := range c.objects {
		o.Part = c.dialect
		if c.dialect == gravity.Unreal || o.Kind == gravity.Player || i%100 == c.frame%100 {
			p.Objects = append(p.Objects, packet.Encode(o, packet.ID(c.dialect, i+1)))
		}
	}
	return gravitytest.Must(json.MarshalIndent(p, "", "\t"))
}

func (c *fakeClient) send(datagram string) { c.sender.Send([]byte(datagram), gameAddr) }

// read fails the test on an object that an original client would misread, or that comes too seldom.
func (c *fakeClient) read(datagram []byte) {
	var decoder transport.Decoder
	var header packet.Packet
	err := decoder.DecodeHeader(datagram, &header, &header)
	objects, invalid := decoder.AppendObjects(nil)
	if err != nil || invalid > 0 {
		c.rig.Fatalf("%v, and %d invalid objects, in %s", err, invalid, datagram)
	}
	c.flips = max(c.flips, header.GravityDirection)
	for _, o := range objects {
		last, known := c.seenInFrame[o.Number]
		overdue := known && c.frame-last > int(transport.ExpireAfter)/2
		if o.Dialect == c.dialect || !o.Kind.Spec().Classic || overdue {
			c.rig.Fatalf("in frame %d the client got %+v, last seen in frame %d", c.frame, o, last)
		}
		c.seenInFrame[o.Number] = c.frame
		if o.Kind == gravity.Player {
			c.gamePos = o.Box.Centre()
		}
	}
}
