// Package admit keeps the limits that all the listeners of one server share.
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
	// maxGuessers bounds the memory spent on addresses that got a code wrong.
	maxGuessers = 4096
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

// NewLimiter returns a Limiter that has counted nobody.
func NewLimiter(limits Limits) *Limiter {
	guessers, _ := simplelru.NewLRU[netip.Prefix, *rate.Limiter](maxGuessers, nil) // fails only for size 0
	return &Limiter{limits: limits, byAddress: map[netip.Prefix]int{}, guessers: guessers}
}

// addressPrefix returns what counts as one address: an IPv6 user has a whole /64.
func addressPrefix(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// Enter counts a player from ip until leave is called, which may happen more than once.
// A player is counted once: a listener that passes them on to another does not count them again.
func (l *Limiter) Enter(ip netip.Addr) (leave func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	prefix := addressPrefix(ip)
	switch {
	case l.limits.Players > 0 && l.players >= l.limits.Players:
		return nil, ErrFull
	case l.limits.PerAddress > 0 && l.byAddress[prefix] >= l.limits.PerAddress:
		return nil, ErrAddressFull
	}
	l.players++
	l.byAddress[prefix]++
	return sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.players--
		l.byAddress[prefix]--
		if l.byAddress[prefix] == 0 {
			delete(l.byAddress, prefix)
		}
	}), nil
}

// Players returns how many are counted now.
func (l *Limiter) Players() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.players
}

// CountCodeAttempt records a try at a room code. While ip has no wrong guesses left it returns
// ErrTooManyWrongCodes, for a right code too, so that the answer tells nothing.
func (l *Limiter) CountCodeAttempt(ip netip.Addr, right bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	guesses, known := l.guessers.Get(addressPrefix(ip))
	if known && guesses.Tokens() < 1 {
		return ErrTooManyWrongCodes
	}
	if right {
		return nil
	}
	if !known {
		guesses = rate.NewLimiter(rate.Every(guessInterval), guessBurst)
		l.guessers.Add(addressPrefix(ip), guesses)
	}
	guesses.Allow()
	return nil
}
