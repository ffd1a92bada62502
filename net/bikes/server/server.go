// Package server runs Bikes rooms. Each has a bikes.Match, which holds all the rules: the server
// turns requests, inputs and bots into its commands, and its state into notices and snapshots.
//
// One lock guards all rooms and one loop ticks them, so a server has no goroutine for a
// room and none awake when no match runs. Nothing waits on the network while it holds the lock.
package server

import (
	"context"

	"log/slog"
	"math/rand/v2"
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

// Server is safe for concurrent use. Make one with New, and Close it.
type Server struct {
	config     Config
	unjoined   *admit.Limiter // counts connections that are in no room
	ctx        context.Context
	stop       context.CancelFunc
	goroutines sync.WaitGroup
	accepted   atomic.Uint64 // connections so far

	mu            sync.Mutex
	rooms         []*room
	main          *room
	connections   map[*connection]struct{}
	members       map[wire.Token]*member
	lastMember    bikes.PersonID
	random        *rand.Rand
	ticking       bool
	cachedListing []byte // encoded; nil once a room has changed
	stats         Stats
	snapshot      wire.Snapshot // scratch
	encoded       []byte        // scratch

	pending       []*pendingJoin // the oldest first
	lastRequest   RequestID
	requestLimits *admit.Requests
}

// New returns a server that is not yet listening.
func New(config Config) (*Server, error) {
	if config.Limiter == nil {
		config.Limiter = admit.NewLimiter(admit.Limits{})
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.Seed == 0 {
		config.Seed = rand.Uint64()
	}
	s := &Server{
		config:      config,
		unjoined:    admit.NewLimiter(admit.Limits{Players: maxUnjoined, PerAddress: maxUnjoinedPerAddress}),
		connections: map[*connection]struct{}{},
		members:     map[wire.Token]*member{},
		random:      rand.New(rand.NewPCG(config.Seed, 0)),
		encoded:     make([]byte, 0, wire.MaxDatagram),

		requestLimits: admit.NewRequests(),
	}
	if config.Main != nil {
		var err error
		s.main, err = s.openRoom(&room{}, *config.Main)
		if err != nil {
			return nil, err
		}
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s, nil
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
	s.goroutines.Wait()
}

// locked runs work under the server's lock, which a panic does not leave held.
func (s *Server) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

// startTicking starts the tick loop if it has stopped.
func (s *Server) startTicking() {
	if !s.ticking {
		s.ticking = true
		s.goroutines.Go(func() { _ = tickloop.Run(s.ctx, s.tick) })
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
			r.closeOnPanic(r.tick)
		}
	}
	s.stats.Ticks++
	if time.Since(due) > tick.Interval {
		s.stats.LateTicks++
	}
	return s.ticking
}

// logPanic records a recovered panic. The caller holds the lock.
func (s *Server) logPanic(panicValue string) {
	s.stats.Panics++
	s.config.Log.Error("bikes server fault", "panic", panicValue, "stack", string(debug.Stack()))
}
