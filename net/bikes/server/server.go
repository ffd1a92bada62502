// Package server runs Bikes rooms: it owns their worlds and decides every hit.
//
// One lock guards all rooms and one loop ticks them, so a server has no goroutine for a
// room and none awake when no match runs. Nothing waits on the network while it holds the lock.
package server

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/admit"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

// Config sets up a server.
type Config struct {
	// Main, if set, is a room that always exists and takes those who name no other.
	// Its first player owns it.
	Main    *wire.Setup
	Limiter *admit.Limiter // if nil, there is no cap on players
	Log     *slog.Logger   // if nil, nothing is logged
	Seed    uint64         // for the bots; 0 picks one
	// Trusted, if set, says which addresses may join without permission. Other newcomers at a
	// listener from Listen wait for Answer. It is called concurrently, and may be slow.
	Trusted func(netip.Addr) bool
	// OnTick, if set, sees a room's round after each tick. It must not keep it or call the server.
	OnTick func(code string, round *bikes.Round)
}

// Stats is a server's state at one moment, and its counts since it started.
type Stats struct {
	Rooms, Matches int // Matches are the rooms that are being ticked
	Players        int // connected, spectators included
	// A tick covers all rooms, and is late if it ends after the next one was due.
	Ticks, LateTicks uint64
	BadPackets       uint64 // malformed messages, and datagrams with no good token
	Panics           uint64
	BytesSent        uint64 // of payload, TCP and UDP
}

// Server is safe for concurrent use. Make one with New, and Close it.
type Server struct {
	config    Config
	strangers *admit.Limiter
	ctx       context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup
	accepted  atomic.Uint64 // connections so far

	mu          sync.Mutex
	rooms       []*room
	main        *room
	connections map[*connection]struct{}
	members     map[wire.Token]*member
	lastMember  wire.MemberID
	random      *rand.Rand
	ticking     bool
	listed      []byte // the encoded listing, until a room changes
	stats       Stats
	snapshot    wire.Snapshot // scratch
	encoded     []byte        // scratch

	pending       []*pendingJoin // the oldest first
	lastRequest   RequestID
	requestLimits *admit.Requests
}

// New returns a server that is not yet listening.
func New(config Config) (*Server, error) {
	config.Limiter = cmp.Or(config.Limiter, admit.NewLimiter(admit.Limits{}))
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Server{
		config:      config,
		strangers:   admit.NewLimiter(admit.Limits{Players: maxStrangers, PerAddress: maxStrangersPerAddress}),
		connections: map[*connection]struct{}{},
		members:     map[wire.Token]*member{},
		random:      rand.New(rand.NewPCG(cmp.Or(config.Seed, rand.Uint64()), 0)),
		encoded:     make([]byte, 0, wire.MaxDatagram),

		requestLimits: admit.NewRequests(),
	}
	if config.Main != nil {
		var err error
		if s.main, err = s.openRoom(*config.Main); err != nil {
			return nil, err
		}
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s, nil
}

// Listen serves addr on network, TCP and UDP on one port number, until Close. It returns
// the address bound. A server can listen on any number of networks.
func (s *Server) Listen(network link.Network, addr string) (netip.AddrPort, error) {
	return s.listen(network, addr, &door{gate: s.config.Limiter})
}

// ListenInProcess is Listen for players in this process. They are not counted at the Gate,
// need no permission, and are never dropped for silence.
func (s *Server) ListenInProcess(network link.Network, addr string) (netip.AddrPort, error) {
	return s.listen(network, addr, &door{gate: admit.NewLimiter(admit.Limits{}), inProcess: true})
}

// door is one address that the server listens on.
type door struct {
	listener  net.Listener
	socket    link.PacketConn
	gate      *admit.Limiter
	inProcess bool
}

func (s *Server) listen(network link.Network, addr string, d *door) (netip.AddrPort, error) {
	// With port 0, the number that TCP picks may be taken for UDP.
	const tries = 5
	for try := 1; ; try++ {
		listener, err := network.Listen(addr)
		if err != nil {
			return netip.AddrPort{}, err
		}
		bound := link.AddrPort(listener.Addr())
		socket, err := network.ListenPacket(bound.String())
		if err == nil {
			d.listener = listener
			d.socket = socket
			context.AfterFunc(s.ctx, func() { _, _ = listener.Close(), socket.Close() })
			s.running.Go(func() { s.accept(d) })
			s.running.Go(func() { s.receive(d) })
			return bound, nil
		}
		if _ = listener.Close(); try == tries {
			return netip.AddrPort{}, err
		}
	}
}

// Close tells everyone that the server is stopping, and returns within about two seconds.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	for len(s.rooms) > 0 {
		s.rooms[0].close(errStopped)
	}
	for len(s.pending) > 0 {
		s.endPending(s.pending[0], errStopped)
	}
	for c := range s.connections {
		c.dismiss(errStopped)
	}
	s.mu.Unlock()
	s.running.Wait()
}

// Stats returns the server's figures.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Rooms, stats.Players = len(s.rooms), s.players()
	for _, r := range s.rooms {
		if r.running() {
			stats.Matches++
		}
	}
	return stats
}

// Guests counts the people who joined at a listener from Listen, those whose seat is held included.
type Guests struct {
	// MainPlayers have a seat in the main room. Elsewhere are in other rooms.
	MainPlayers, Elsewhere int
}

// Guests returns whose play would end if the server closed.
func (s *Server) Guests() (guests Guests) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.members {
		switch {
		case m.inProcess:
		case m.room != s.main:
			guests.Elsewhere++
		case m.Seat != bikes.Nobody:
			guests.MainPlayers++
		}
	}
	return guests
}

func (s *Server) players() (n int) {
	for _, m := range s.members {
		if m.conn != nil {
			n++
		}
	}
	return n
}

// wake starts the tick loop if it has stopped.
func (s *Server) wake() {
	if !s.ticking {
		s.ticking = true
		s.running.Go(func() { _ = tickloop.Run(s.ctx, s.tick) })
	}
}

// tick plays one tick of every running room, and reports whether there was any.
func (s *Server) tick(late time.Duration) bool {
	due := time.Now().Add(-late)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ticking = false
	for _, r := range slices.Backward(s.rooms) { // a room that closes moves only those after it
		if r.running() {
			s.ticking = true
			r.guard(r.tick)
		}
	}
	if s.stats.Ticks++; time.Since(due) > tick.Interval {
		s.stats.LateTicks++
	}
	return s.ticking
}

// report records a recovered panic. The caller holds the lock.
func (s *Server) report(fault string) {
	s.stats.Panics++
	s.config.Log.Error("bikes server fault", "panic", fault, "stack", string(debug.Stack()))
}

// guard runs work on r, and closes r alone if it panics.
func (r *room) guard(work func()) {
	defer func() {
		if fault := recover(); fault != nil {
			r.server.report(fmt.Sprint(fault))
			r.close(errFault)
		}
	}()
	work()
}
