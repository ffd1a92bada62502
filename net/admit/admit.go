// Package admit keeps the limits that all the doors of one server share.
package admit

import (
	"errors"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// Refusals, as sentences for the player.
var (
	ErrFull              = errors.New("the server is full; try again later")
	ErrAddressFull       = errors.New("too many players are connected from your address; close one and try again")
	ErrTooManyWrongCodes = errors.New("too many wrong room codes came from your address; wait a minute and try again")
)

const (
	// An address may get guessBurst codes wrong at once, and then one every guessInterval.
	guessBurst    = 30
	guessInterval = 2 * time.Second
	// guessersKept bounds the memory spent on addresses that got a code wrong.
	guessersKept = 4096
)

// Limits caps the players. Zero is no cap.
type Limits struct{ Players, PerAddress int }

// Limiter counts players and wrong guesses. It is safe for concurrent use.
type Limiter struct {
	limits Limits

	mu        sync.Mutex
	players   int
	byAddress map[netip.Prefix]int
	guessers  *simplelru.LRU[netip.Prefix, *rate.Limiter]
}

// NewLimiter returns a gate that nobody has passed.
func NewLimiter(limits Limits) *Limiter {
	guessers, _ := simplelru.NewLRU[netip.Prefix, *rate.Limiter](guessersKept, nil) // fails only for size 0
	return &Limiter{limits: limits, byAddress: map[netip.Prefix]int{}, guessers: guessers}
}

// household is what counts as one address: an IPv6 user has a whole /64.
func household(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// Enter counts a player from ip until leave is called, which may happen more than once.
// A player is counted once: a door that leads to another does not count them again.
func (g *Limiter) Enter(ip netip.Addr) (leave func(), err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	home := household(ip)
	switch {
	case g.limits.Players > 0 && g.players >= g.limits.Players:
		return nil, ErrFull
	case g.limits.PerAddress > 0 && g.byAddress[home] >= g.limits.PerAddress:
		return nil, ErrAddressFull
	}
	g.players++
	g.byAddress[home]++
	return sync.OnceFunc(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.players--
		if g.byAddress[home]--; g.byAddress[home] == 0 {
			delete(g.byAddress, home)
		}
	}), nil
}

// Players returns how many are inside.
func (g *Limiter) Players() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.players
}

// CountCodeAttempt records a try at a room code. While ip has no wrong guesses left it returns
// ErrTooManyWrongCodes, for a right code too, so that the answer tells nothing.
func (g *Limiter) CountCodeAttempt(ip netip.Addr, right bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	left, known := g.guessers.Get(household(ip))
	if known && left.Tokens() < 1 {
		return ErrTooManyWrongCodes
	}
	if right {
		return nil
	}
	if !known {
		left = rate.NewLimiter(rate.Every(guessInterval), guessBurst)
		g.guessers.Add(household(ip), left)
	}
	left.Allow()
	return nil
}
