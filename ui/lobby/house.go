package lobby

import (
	"context"
	"crypto/rand"
	"net/netip"
	"sync"
	"time"

	"flipfire/net/admit"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// heldLimits caps the games that wait for a dropped player. Keys are free to make, so they are no limit.
var heldLimits = admit.Limits{Players: 512, PerAddress: 64}

// House is what the SSH players of one server share. They play over its in-memory network,
// and so can reach nothing else. It is safe for concurrent use.
type House struct {
	gate   *admit.Limiter
	absent *admit.Limiter // counts the held games
	memory *link.Memory
	bikes  netip.AddrPort
	secret string // makes a key's identity on the Bikes server unguessable

	mu     sync.Mutex
	tables []*table
	held   map[string]*heldGame // by key
}

// NewHouse returns a house whose players ride on bikes.
func NewHouse(bikes *server.Server, gate *admit.Limiter) (*House, error) {
	h := &House{gate: gate, absent: admit.NewLimiter(heldLimits), memory: link.NewMemory(), secret: rand.Text(), held: map[string]*heldGame{}}
	var err error
	h.bikes, err = bikes.ListenInProcess(h.memory.Host(insideAddr), ":0")
	return h, err
}

// heldGame is a game whose player's connection dropped.
type heldGame struct {
	resume  func(context.Context, *Remote) error
	abandon func()
	lapse   *time.Timer
	uncount func()
}

// hold keeps a game for the player with a key, for as long as a Bikes seat is held,
// and reports whether there was room to.
func (h *House) hold(key string, addr netip.Addr, game *heldGame) bool {
	h.abandon(key)
	var err error
	if game.uncount, err = h.absent.Enter(addr); err != nil {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.held[key] = game
	game.lapse = time.AfterFunc(wire.SeatHoldTime, func() {
		h.mu.Lock()
		if h.held[key] == game {
			delete(h.held, key)
		}
		h.mu.Unlock()
		game.uncount()
		game.abandon()
	})
	return true
}

// take hands over the game held for a key, or returns nil.
func (h *House) take(key string) *heldGame {
	h.mu.Lock()
	defer h.mu.Unlock()
	game := h.held[key]
	if delete(h.held, key); game == nil || !game.lapse.Stop() {
		return nil
	}
	game.uncount()
	return game
}

func (h *House) abandon(key string) {
	if game := h.take(key); game != nil {
		game.abandon()
	}
}

func (h *House) holds(key string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.held[key] != nil
}
