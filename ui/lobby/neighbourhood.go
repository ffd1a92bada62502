package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"flipfire/net/bikes/client"
	"flipfire/net/discovery"
	"flipfire/net/gravity/peer"
	"flipfire/net/link"
	"flipfire/ui/term"
)

const (
	// maxNeighbours bounds the announced addresses that one visit to the list keeps.
	maxNeighbours = 256
	// neighbourTimeout is how long an address that does not answer is kept after it was last announced.
	neighbourTimeout = 15 * time.Second
	// askTimeout bounds how long a game that has changed its address stays listed at the old one.
	askTimeout = 1500 * time.Millisecond
)

// neighbour is one address of an announced game, as it last answered.
type neighbour struct {
	discovery.Host
	answer
	announcedAt time.Time
	stopAsking  context.CancelFunc
}

type answer struct {
	answers bool
	players string
	ping    time.Duration
}

// neighbourhood is the games on the LAN. An announcement has no players or ping, and a game can end
// without a goodbye, so each is asked every second. It implements discovery.Listener.
type neighbourhood struct {
	ctx      context.Context // ends the asking
	network  link.Network
	terminal *term.Terminal

	mu     sync.Mutex
	paused bool
	found  []*neighbour
}

// setPaused stops or resumes the asking. Answers from before a pause are forgotten, as they may be out of date.
func (n *neighbourhood) setPaused(paused bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.paused = paused
	for _, entry := range n.found {
		entry.answer = answer{}
	}
}

// Found starts asking host, unless it is known.
func (n *neighbourhood) Found(host discovery.Host) {
	n.mu.Lock()
	defer n.mu.Unlock()
	sameSocket := func(known *neighbour) bool { return known.Addr == host.Addr && known.Service == host.Service }
	if i := slices.IndexFunc(n.found, sameSocket); i >= 0 {
		previous := n.found[i]
		if previous.ID == host.ID {
			previous.announcedAt = time.Now()
			return
		}
		// The host has restarted without a goodbye, and would answer for its old entries too.
		n.remove(func(known *neighbour) bool { return known.ID == previous.ID })
	}
	if len(n.found) == maxNeighbours {
		i := slices.IndexFunc(n.found, func(known *neighbour) bool { return !known.answers })
		if i < 0 {
			return
		}
		silent := n.found[i]
		n.remove(func(known *neighbour) bool { return known == silent })
	}
	ctx, cancel := context.WithCancel(n.ctx)
	entry := &neighbour{Host: host, announcedAt: time.Now(), stopAsking: cancel}
	n.found = append(n.found, entry)
	every(ctx, n.terminal, func() { n.refresh(ctx, entry) })
}

// Gone forgets a game.
func (n *neighbourhood) Gone(id string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.remove(func(known *neighbour) bool { return known.ID == id })
	n.terminal.Wake()
}

// remove forgets the entries that match. The caller holds the lock.
func (n *neighbourhood) remove(matches func(*neighbour) bool) {
	for _, entry := range n.found {
		if matches(entry) {
			entry.stopAsking()
		}
	}
	n.found = slices.DeleteFunc(n.found, matches)
}

// refresh asks at entry's address, unless the game answers at a better one.
func (n *neighbourhood) refresh(ctx context.Context, entry *neighbour) {
	n.mu.Lock()
	paused := n.paused
	needed := !n.hasBetter(entry)
	n.mu.Unlock()
	if paused {
		return
	}
	var latest answer
	if needed {
		latest = n.ask(ctx, entry.Host)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	entry.answer = latest
	if !entry.answers && time.Since(entry.announcedAt) > neighbourTimeout {
		n.remove(func(known *neighbour) bool { return known == entry })
	}
}

// hasBetter reports whether entry's game answers at a better address. The caller holds the lock.
func (n *neighbourhood) hasBetter(entry *neighbour) bool {
	return slices.ContainsFunc(n.found, func(other *neighbour) bool {
		order := cmp.Or(addressRank(other.Addr.Addr())-addressRank(entry.Addr.Addr()), other.Addr.Compare(entry.Addr))
		return other.ID == entry.ID && other.answers && order < 0
	})
}

// addressRank is lowest for the addresses that a guest can best pass on to a friend.
func addressRank(ip netip.Addr) int {
	switch {
	case ip.IsLoopback():
		return 2
	case ip.IsLinkLocalUnicast():
		return 1
	}
	return 0
}

func (n *neighbourhood) ask(ctx context.Context, host discovery.Host) answer {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	if host.Service == discovery.Gravity {
		status, err := peer.Probe(ctx, n.network, host.Addr.String())
		return answer{err == nil, fmt.Sprintf("%d/2", status.Players), status.Ping}
	}
	listing, ping, err := client.List(ctx, n.network, host.Addr.String())
	players := fmt.Sprint(listing.Players)
	if listing.Main && len(listing.Rooms) == 1 {
		players = fmt.Sprintf("%d/%d", listing.Rooms[0].Players, listing.Rooms[0].Seats)
	}
	_, refused := errors.AsType[client.Refusal](err) // such as another version, which joining will explain
	return answer{err == nil || refused, players, ping}
}

// live returns each game that answers, once, in the order found and those of one service first.
func (n *neighbourhood) live(first discovery.Service) []neighbour {
	n.mu.Lock()
	defer n.mu.Unlock()
	var games, others []neighbour
	for _, entry := range n.found {
		switch {
		case !entry.answers || n.hasBetter(entry):
		case entry.Service == first:
			games = append(games, *entry)
		default:
			others = append(others, *entry)
		}
	}
	return append(games, others...)
}
