package peer

import (
	"bytes"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/link"
	"flipfire/net/link/linktest"
)

var (
	hostAddr = netip.MustParseAddrPort("10.0.0.1:1337")
	guestIP  = netip.MustParseAddr("10.0.0.2")
	otherIP  = netip.MustParseAddr("10.0.0.3")

	badLink = link.Conditions{RTT: 300 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1, Duplicate: 0.05, Seed: 1}
)

// Running right, each player passes a gem, a switch and a checkpoint, and reaches the goal.
const hall = `format: 1
game: gravity
title: Hall
a = plate unreal circuit 2
m = platform unity travel 4,0 period 2s
map:
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
## PP    $$  aaaa  CC                                              GG##
##                                                                   ##
##                           mmmm                                    ##
##                                                                   ##
## pp    **  ll    cc                                              gg##
#######################~~~~###########################################
######################################################################
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func levelOf(content string) gravity.Level {
	return must(must(levels.Parse("hall.txt", []byte(content))).Extra())
}

// rig is an in-memory network in virtual time, and the games on it, which it ticks together.
type rig struct {
	*testing.T
	memory *link.Memory
	link   link.Conditions
	seats  []*seat
}

// testGame is a Host, a Guest or a Classic.
type testGame interface {
	model.Game
	Traffic() Traffic
	Close() error
}

func (s *seat) Tick(inputs model.Inputs) { s.game.Tick(inputs) }
func (s *seat) View() *model.View        { return s.game.View() }
func (s *seat) Restart()                 { s.game.Restart() }
func (s *seat) Traffic() Traffic         { return s.game.Traffic() }
func (s *seat) Close() error             { return s.game.Close() }

// host returns the game of a seat that hosts.
func (s *seat) host() *Host { return s.game.(*Host) }

// seat is one game, what its player holds down, and a tap on its socket.
type seat struct {
	Peer // nil for a classic game
	game testGame
	*tap
	machine *linktest.Machine
	input   gravity.Input
}

func withRig(t *testing.T, c link.Conditions, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(&rig{T: t, memory: link.NewMemory(), link: c}) })
}

func (r *rig) add(game testGame, wire *tap) *seat {
	s := &seat{game: game, tap: wire}
	s.Peer, _ = game.(Peer)
	r.seats = append(r.seats, s)
	r.Cleanup(func() { _ = game.Close() })
	return s
}

func (r *rig) host(o Options) *seat {
	machine := linktest.NewMachine(r.memory, hostAddr.Addr())
	wire := &tap{Network: machine}
	game, _, err := Listen(wire, "", o)
	s := r.add(must(game, err), wire)
	s.machine = machine
	return s
}

func (r *rig) join(ip netip.Addr, o Options) *seat {
	machine := linktest.NewMachine(r.memory, ip)
	wire := &tap{Network: link.Impair(machine, r.link)}
	s := r.add(must(Join(r.Context(), wire, "10.0.0.1", o)), wire)
	s.machine = machine
	return s
}

// stall runs all games but one, whose process neither ticks nor reads meanwhile.
func (r *rig) stall(stalled *seat, ticks tick.Count) {
	all := r.seats
	r.seats = slices.DeleteFunc(slices.Clone(all), func(s *seat) bool { return s == stalled })
	stalled.machine.Stall(ticks.Duration())
	r.run(ticks)
	r.seats = all
}

// request waits until the host's player is asked about somebody, and returns that.
func (r *rig) request(host *seat) JoinRequest {
	r.Helper()
	r.until("the host is asked", func() bool { return host.host().request != nil })
	return *host.host().request
}

// playing returns a pair that has just started a level.
func (r *rig) playing(level gravity.Level) (host, guest *seat) {
	host, guest = r.host(Options{Name: "Ada", Level: level}), r.join(guestIP, Options{Name: "Bo"})
	host.SetReady(true)
	guest.SetReady(true)
	r.await(model.Playing, host, guest)
	return host, guest
}

// kill ends a game without a word to its partner.
func (r *rig) kill(s *seat) {
	s.mute(true)
	_ = s.Close()
}

// socket opens one for the test to speak through, and returns what it hears in the meantime.
func (r *rig) socket(ip netip.Addr, addr string) (link.PacketConn, func() [][]byte) {
	conn := must(r.memory.Host(ip).ListenPacket(addr))
	r.Cleanup(func() { _ = conn.Close() })
	var heard tap
	go func() {
		buffer := make([]byte, link.MaxDatagram)
		for n, _, err := conn.ReadFromUDPAddrPort(buffer); err == nil; n, _, err = conn.ReadFromUDPAddrPort(buffer) {
			heard.note(buffer[:n])
		}
	}()
	return conn, heard.take
}

func (r *rig) run(ticks tick.Count) {
	for range ticks {
		for _, s := range r.seats {
			s.Tick(model.Inputs{s.input, s.input})
			s.input.Flip, s.input.Respawn = false, false
		}
		time.Sleep(tick.Interval)
	}
}

// until returns how long it took for done to hold.
func (r *rig) until(what string, done func() bool) tick.Count {
	r.Helper()
	for n := range 30 * tick.Second {
		if done() {
			return n
		}
		r.run(1)
	}
	for _, s := range r.seats {
		r.Logf("%v: %v", s.View().Phase, s.View().Err)
	}
	r.Fatal("never happened: ", what)
	return 0
}

func (r *rig) await(phase model.Phase, seats ...*seat) tick.Count {
	r.Helper()
	return r.until(phase.String(), func() bool {
		return !slices.ContainsFunc(seats, func(s *seat) bool { return s.View().Phase != phase })
	})
}

func (r *rig) finish(seats ...*seat) {
	r.Helper()
	for _, s := range seats {
		s.input.Steer = gravity.GoRight
	}
	r.await(model.Complete, seats...)
	for _, s := range seats {
		s.input.Steer = gravity.Coast
	}
}

func (s *seat) body() gravity.Body     { return s.View().Players[s.View().Me].Body }
func (s *seat) partner() *model.Player { return &s.View().Players[s.View().Me.Other()] }

// tap is a network that records what is sent through it, and can drop it all.
type tap struct {
	link.Network
	mu    sync.Mutex
	muted bool
	sent  [][]byte
	// via, if set, sends in place of the socket, as from another address of the machine.
	via link.PacketConn
}

func (t *tap) ListenPacket(addr string) (link.PacketConn, error) {
	conn, err := t.Network.ListenPacket(addr)
	return tappedConn{conn, t}, err
}

func (t *tap) mute(muted bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.muted = muted
}

func (t *tap) note(datagram []byte) (muted bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sent = append(t.sent, bytes.Clone(datagram))
	return t.muted
}

func (t *tap) take() (sent [][]byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	sent, t.sent = t.sent, nil
	return sent
}

type tappedConn struct {
	link.PacketConn
	tap *tap
}

func (c tappedConn) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	switch {
	case c.tap.note(b):
		return len(b), nil
	case c.tap.via != nil:
		return c.tap.via.WriteToUDPAddrPort(b, to)
	}
	return c.PacketConn.WriteToUDPAddrPort(b, to)
}

func parsed(datagram []byte) *received {
	r := new(received)
	must(new(parser).parse(datagram, r))
	return r
}

// objectsIn returns the objects of the level that datagrams carry, by id.
func objectsIn(datagrams [][]byte) map[int64]thing {
	things := map[int64]thing{}
	for _, datagram := range datagrams {
		for _, t := range parsed(datagram).things {
			things[t.number] = t
		}
	}
	delete(things, playerNumber)
	return things
}

func (s *seat) session() *session {
	if h, ok := s.game.(*Host); ok {
		return &h.session
	}
	return &s.game.(*Guest).session
}

func (s *seat) addr() netip.AddrPort { return link.AddrPort(s.session().sock.conn.LocalAddr()) }
