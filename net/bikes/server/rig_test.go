package server

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/tick"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

var badLink = link.Conditions{RTT: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.03, Duplicate: 0.02}

// rig is a server and its players, in virtual time.
type rig struct {
	*testing.T
	*Server
	memory *link.Memory
	addr   netip.AddrPort
	// For those who join from now on:
	clientIP   string
	conditions link.Conditions

	players []*player
}

// player is a client whose input comes from a bot, or else stays as it is set.
type player struct {
	*client.Client
	*client.View
	network *faultyNetwork
	bot     *bot.Bot
	input   bikes.Input
	frozen  bool // it does not tick
}

func withRig(t *testing.T, config Config, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		config.Seed = 1
		server, err := New(config)
		if err != nil {
			t.Fatal(err)
		}
		r := &rig{T: t, Server: server, memory: link.NewMemory(), clientIP: "10.0.0.2", conditions: badLink}
		defer func() {
			for _, p := range r.players {
				p.Leave()
			}
			server.Close()
			time.Sleep(wire.ReadTimeout) // for what is still on the impaired links
		}()
		r.addr, err = server.Listen(r.host("10.0.0.1"), ":0")
		if err != nil {
			t.Fatal(err)
		}
		test(r)
	})
}

func mainRoom(seats, bots, rounds int) Config {
	return Config{Main: &wire.Setup{Settings: wire.Settings{Arena: "pit", Seats: seats, Bots: bots, Wins: rounds}}}
}

func (r *rig) host(ip string) link.Network { return r.memory.Host(netip.MustParseAddr(ip)) }

// dial joins as name, whose identity is the same each time.
func (r *rig) dial(name string, join wire.Join) (*player, error) {
	r.conditions.Seed++
	network := &faultyNetwork{Network: link.Impair(r.host(r.clientIP), r.conditions)}
	config := client.Config{Network: network, Addr: r.addr.String(), Name: name, Identity: "key of " + name, Join: join}
	session, err := client.Dial(r.Context(), config)
	if err != nil {
		return nil, err
	}
	p := &player{Client: session, View: session.View(), network: network}
	r.players = append(r.players, p)
	return p, nil
}

func (r *rig) join(name string, join wire.Join) *player {
	r.Helper()
	p, err := r.dial(name, join)
	if err != nil {
		r.Fatal(err)
	}
	return p
}

func (r *rig) expectRefusal(name string, join wire.Join, want string) {
	r.Helper()
	if _, err := r.dial(name, join); err == nil || !strings.Contains(err.Error(), want) {
		r.Fatalf("%s joining got %v, want %q", name, err, want)
	}
}

// startDuel starts a match between two people in the main room.
func (r *rig) startDuel() (ann, bob *player) {
	r.Helper()
	ann = r.join("ann", wire.Join{})
	bob = r.join("bob", wire.Join{Ready: true})
	ann.SetReady(true)
	r.runUntil("the countdown ends", 3*time.Second, func() bool {
		return ann.Now > bikes.Countdown && bob.Now > bikes.Countdown
	})
	return ann, bob
}

func (p *player) useBot() { p.bot = bot.New(bot.Hard, uint64(p.You)) }

func (p *player) lastChatHas(want string) bool {
	return len(p.Chat) > 0 && strings.Contains(p.Chat[len(p.Chat)-1].Text, want)
}

func (r *rig) step() {
	time.Sleep(tick.Interval)
	for _, p := range r.players {
		if p.bot != nil {
			p.input = p.bot.Input(&p.Scene, p.Seat)
		}
		if !p.frozen {
			p.Tick(p.input)
		}
	}
}

func (r *rig) run(d time.Duration) {
	for range tick.In(d) {
		r.step()
	}
}

func (r *rig) runUntil(what string, limit time.Duration, done func() bool) {
	r.Helper()
	for start := time.Now(); !done(); r.step() {
		if time.Since(start) > limit {
			r.Fatalf("waited %v until %s", limit, what)
		}
	}
}

func (r *rig) check(ok bool, format string, values ...any) {
	r.Helper()
	if !ok {
		r.Fatalf(format, values...)
	}
}

// serverBike returns the server's own copy of a bike in the main room.
func (r *rig) serverBike(seat bikes.Seat) (bike bikes.BikeState) {
	r.locked(func() { bike = r.main.match.Round.Bikes[seat] })
	return bike
}

// faultyNetwork is a network that a test can break.
type faultyNetwork struct {
	link.Network
	down, noUDPIn, noUDPOut, panics atomic.Bool

	mu   sync.Mutex
	conn net.Conn
}

// disconnect resets the connection, and refuses new ones while down is set.
func (c *faultyNetwork) disconnect() {
	c.down.Store(true)
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.conn.Close()
}

func (c *faultyNetwork) Dial(ctx context.Context, addr string) (net.Conn, error) {
	if c.down.Load() {
		return nil, errors.New("no route")
	}
	conn, err := c.Network.Dial(ctx, addr)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn = conn
	return conn, err
}

func (c *faultyNetwork) ListenPacket(addr string) (link.PacketConn, error) {
	socket, err := c.Network.ListenPacket(addr)
	return faultySocket{socket, c}, err
}

type faultySocket struct {
	link.PacketConn
	network *faultyNetwork
}

// ReadFromUDPAddrPort reports a sender that was never dialled, as a server with several addresses can be.
func (s faultySocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	for {
		if s.network.panics.Load() {
			panic("a bug")
		}
		if size, _, err := s.PacketConn.ReadFromUDPAddrPort(b); err != nil || !s.network.noUDPIn.Load() {
			return size, netip.MustParseAddrPort("10.9.9.9:7337"), err
		}
	}
}

func (s faultySocket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if s.network.noUDPOut.Load() {
		return len(b), nil
	}
	return s.PacketConn.WriteToUDPAddrPort(b, to)
}
