package peer

import (
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
	"flipfire/net/link/linktest"
)

var (
	hostAddr = netip.MustParseAddrPort("10.0.0.1:1337")
	guestIP  = netip.MustParseAddr("10.0.0.2")
	otherIP  = netip.MustParseAddr("10.0.0.3")

	badLink = link.Conditions{
		RTT:       300 * time.Millisecond,
		Jitter:    40 * time.Millisecond,
		Loss:      0.1,
		Duplicate: 0.05,
		Seed:      1,
	}
)

func hall() gravity.Level { return gravitytest.ParseLevel(gravitytest.Hall) }

// hallWith returns the hall with more rows below it.
func hallWith(rows string) gravity.Level { return gravitytest.ParseLevel(gravitytest.Hall + rows) }

// hallAsFirstLevel returns the hall under the name of the campaign's first level, so another follows it.
func hallAsFirstLevel() gravity.Level {
	level := hall()
	level.Name = levels.Campaign()[0].Name
	return level
}

// rig is an in-memory network in virtual time, and the peers on it, which it ticks together.
type rig struct {
	*testing.T
	memory *link.Memory
	link   link.Conditions // between a guest and everything else
	peers  []*testPeer
}

// testPeer is one game, its player's input, and a tap on its socket.
type testPeer struct {
	Peer
	*gravitytest.Tap
	machine *linktest.Machine
	input   gravity.Input // Flip and Respawn last for one tick
}

func (p *testPeer) asHost() *Host          { return p.Peer.(*Host) }
func (p *testPeer) phase() model.Phase     { return p.View().Phase }
func (p *testPeer) body() gravity.Body     { return p.View().Self().Body }
func (p *testPeer) partner() *model.Player { return p.View().Partner() }
func (p *testPeer) addr() netip.AddrPort   { return p.session().socket.LocalAddr() }

func (p *testPeer) session() *session {
	if h, ok := p.Peer.(*Host); ok {
		return &h.session
	}
	return &p.Peer.(*Guest).session
}

// kill ends a game without a goodbye to its partner.
func (p *testPeer) kill() {
	p.Mute(true)
	_ = p.Close()
}

func withRig(t *testing.T, conditions link.Conditions, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(&rig{T: t, memory: link.NewMemory(), link: conditions}) })
}

// add ticks p from now on, and closes it when the test ends.
func (r *rig) add(p *testPeer) *testPeer {
	r.peers = append(r.peers, p)
	r.Cleanup(func() { _ = p.Close() })
	return p
}

func (r *rig) host(options Options) *testPeer {
	machine := linktest.NewMachine(r.memory, hostAddr.Addr())
	tap := &gravitytest.Tap{Network: machine}
	host, _, err := Listen(tap, "", options)
	return r.add(&testPeer{Peer: gravitytest.Must(host, err), Tap: tap, machine: machine})
}

func (r *rig) join(ip netip.Addr, options Options) *testPeer {
	machine := linktest.NewMachine(r.memory, ip)
	tap := &gravitytest.Tap{Network: link.Impair(machine, r.link)}
	guest := gravitytest.Must(Join(r.Context(), tap, "10.0.0.1", options))
	return r.add(&testPeer{Peer: guest, Tap: tap, machine: machine})
}

func (r *rig) rawSocket(ip netip.Addr, addr string) *gravitytest.RawSocket {
	return gravitytest.ListenRaw(r.T, r.memory.Host(ip), addr)
}

// startPlaying returns a pair that has just started a level.
func (r *rig) startPlaying(level gravity.Level) (host, guest *testPeer) {
	host = r.host(Options{Name: "Ada", Level: level})
	guest = r.join(guestIP, Options{Name: "Bo"})
	setReady(host, guest)
	r.awaitPhase(model.Playing, host, guest)
	return host, guest
}

func setReady(peers ...*testPeer) {
	for _, p := range peers {
		p.SetReady(true)
	}
}

func setInput(input gravity.Input, peers ...*testPeer) {
	for _, p := range peers {
		p.input = input
	}
}

func (r *rig) run(ticks tick.Count) {
	for range ticks {
		for _, p := range r.peers {
			p.Tick(model.Inputs{p.input, p.input})
			p.input.Flip = false
			p.input.Respawn = false
		}
		time.Sleep(tick.Interval)
	}
}

// stall runs all games but one, whose process neither ticks nor reads meanwhile.
func (r *rig) stall(stalled *testPeer, ticks tick.Count) {
	all := r.peers
	r.peers = slices.DeleteFunc(slices.Clone(all), func(p *testPeer) bool { return p == stalled })
	stalled.machine.Stall(ticks.Duration())
	r.run(ticks)
	r.peers = all
}

// runUntil returns how long it took for done to hold.
func (r *rig) runUntil(what string, done func() bool) tick.Count {
	r.Helper()
	for n := range 30 * tick.Second {
		if done() {
			return n
		}
		r.run(1)
	}
	for _, p := range r.peers {
		r.Logf("%v: %v", p.phase(), p.View().Err)
	}
	r.Fatal("never happened: ", what)
	return 0
}

func (r *rig) awaitPhase(phase model.Phase, peers ...*testPeer) tick.Count {
	r.Helper()
	return r.runUntil(phase.String(), func() bool {
		return !slices.ContainsFunc(peers, func(p *testPeer) bool { return p.phase() != phase })
	})
}

// awaitJoinRequest runs until the host's player is asked about somebody.
func (r *rig) awaitJoinRequest(host *testPeer) JoinRequest {
	r.Helper()
	var request JoinRequest
	r.runUntil("the host is asked", func() (asked bool) {
		request, asked = host.asHost().JoinRequest()
		return asked
	})
	return request
}

// awaitError runs until a game has ended, and returns why.
func (r *rig) awaitError(p *testPeer) error {
	r.Helper()
	r.awaitPhase(model.Ended, p)
	return p.View().Err
}

// runToGoal completes the hall.
func (r *rig) runToGoal(peers ...*testPeer) {
	r.Helper()
	setInput(gravity.Input{Steer: gravity.GoRight}, peers...)
	r.awaitPhase(model.Complete, peers...)
	setInput(gravity.Input{}, peers...)
}

func (r *rig) checkPhase(want model.Phase, peers ...*testPeer) {
	r.Helper()
	for _, p := range peers {
		if p.phase() != want {
			r.Errorf("%v is %v, want %v", p.View().Me, p.phase(), want)
		}
	}
}

func (r *rig) checkWorld(objects []gravity.Object, peers ...*testPeer) {
	r.Helper()
	want := gravitytest.Must(gravity.NewWorld(objects)).Objects()
	for _, p := range peers {
		if got := p.View().World.Objects(); !slices.Equal(got, want) {
			r.Errorf("%v has another world, of %d objects and not %d", p.View().Me, len(got), len(want))
		}
	}
}

// encode returns m as a datagram of at least minSize bytes.
func encode(m message, minSize int) []byte { return new(packetBuilder).HeaderOnly(m, minSize) }

func mustParse(datagram []byte) *received {
	r := new(received)
	err := r.parse(new(transport.Decoder), datagram)
	return gravitytest.Must(r, err)
}
