package lobby

import (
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
	// maxLANEntries bounds the announced addresses that one lanBrowser keeps.
	maxLANEntries = 256
	// lanEntryTimeout is how long an address that does not answer is kept after it was last announced.
	lanEntryTimeout = 15 * time.Second
	// probeTimeout bounds how long a game that has changed its address stays listed at the old one.
	probeTimeout = 1500 * time.Millisecond
)

// lanEntry is one address of an announced game, with the result of its latest probe.
type lanEntry struct {
	discovery.Host
	probeResult
	announcedAt time.Time
	stopProbing context.CancelFunc
}

type probeResult struct {
	reachable bool
	players   string // as the list shows it, such as "1/2"
	ping      time.Duration
}

// lanBrowser keeps the list of games on the LAN, as a discovery.Listener. An announcement has no
// player count or ping, and a game can end without a goodbye, so each is probed every pollInterval.
type lanBrowser struct {
	ctx      context.Context // ends the probing
	network  link.Network
	terminal *term.Terminal // woken when the list may have changed

	mu      sync.Mutex
	paused  bool
	entries []*lanEntry
}

// setPaused stops or resumes the probing. Results from before a pause are forgotten, as they may be out of date.
func (b *lanBrowser) setPaused(paused bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.paused = paused
	for _, entry := range b.entries {
		entry.probeResult = probeResult{}
	}
}

// Found starts probing host, unless it is known. In a full list it replaces an unreachable entry, or is ignored.
func (b *lanBrowser) Found(host discovery.Host) {
	b.mu.Lock()
	defer b.mu.Unlock()
	known := b.find(func(e *lanEntry) bool { return e.Addr == host.Addr && e.Service == host.Service })
	if known != nil && known.ID == host.ID {
		known.announcedAt = time.Now()
		return
	}
	if known != nil {
		// The host has restarted without a goodbye, and would answer the probes of its old entries too.
		b.removeGame(known.ID)
	}
	if len(b.entries) == maxLANEntries {
		unreachable := b.find(func(e *lanEntry) bool { return !e.reachable })
		if unreachable == nil {
			return
		}
		b.removeEntry(unreachable)
	}
	ctx, cancel := context.WithCancel(b.ctx)
	entry := &lanEntry{Host: host, announcedAt: time.Now(), stopProbing: cancel}
	b.entries = append(b.entries, entry)
	pollAndRedraw(ctx, b.terminal, func() { b.refresh(ctx, entry) })
}

// Gone forgets a game.
func (b *lanBrowser) Gone(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.removeGame(id)
	b.terminal.Wake()
}

// reachableGames returns each game that answers, once and at its best address. Those of one service
// come first, and otherwise they are in the order found.
func (b *lanBrowser) reachableGames(first discovery.Service) []lanEntry {
	b.mu.Lock()
	defer b.mu.Unlock()
	var games, others []lanEntry
	for _, entry := range b.entries {
		if !entry.reachable || b.hasBetterAddress(entry) {
			continue
		}
		if entry.Service == first {
			games = append(games, *entry)
		} else {
			others = append(others, *entry)
		}
	}
	return append(games, others...)
}

// refresh probes entry's address, unless its game answers at a better one, and removes the entry if it has timed out.
func (b *lanBrowser) refresh(ctx context.Context, entry *lanEntry) {
	b.mu.Lock()
	paused := b.paused
	redundant := b.hasBetterAddress(entry)
	b.mu.Unlock()
	if paused {
		return
	}
	var result probeResult
	if !redundant {
		result = b.probe(ctx, entry.Host)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	entry.probeResult = result
	if !entry.reachable && time.Since(entry.announcedAt) > lanEntryTimeout {
		b.removeEntry(entry)
	}
}

func (b *lanBrowser) probe(ctx context.Context, host discovery.Host) probeResult {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if host.Service == discovery.Gravity {
		status, err := peer.Probe(ctx, b.network, host.Addr.String())
		return probeResult{reachable: err == nil, players: fmt.Sprintf("%d/2", status.Players), ping: status.Ping}
	}
	listing, ping, err := client.List(ctx, b.network, host.Addr.String())
	players := fmt.Sprint(listing.Players)
	if listing.Main && len(listing.Rooms) == 1 {
		players = fmt.Sprintf("%d/%d", listing.Rooms[0].Players, listing.Rooms[0].Seats)
	}
	// A server that refuses, say for another version, is listed. Joining it shows the reason.
	_, refused := errors.AsType[client.Refusal](err)
	return probeResult{reachable: err == nil || refused, players: players, ping: ping}
}

// The caller of the methods below holds the lock.

// find returns the first entry that matches, or nil.
func (b *lanBrowser) find(matches func(*lanEntry) bool) *lanEntry {
	if i := slices.IndexFunc(b.entries, matches); i >= 0 {
		return b.entries[i]
	}
	return nil
}

func (b *lanBrowser) removeGame(id string) {
	for _, entry := range slices.Clone(b.entries) {
		if entry.ID == id {
			b.removeEntry(entry)
		}
	}
}

func (b *lanBrowser) removeEntry(entry *lanEntry) {
	entry.stopProbing()
	b.entries = slices.DeleteFunc(b.entries, func(e *lanEntry) bool { return e == entry })
}

// hasBetterAddress reports whether entry's game answers at an address that is better than entry's.
func (b *lanBrowser) hasBetterAddress(entry *lanEntry) bool {
	return slices.ContainsFunc(b.entries, func(other *lanEntry) bool {
		return other.ID == entry.ID && other.reachable && isBetterAddress(other.Addr, entry.Addr)
	})
}

// isBetterAddress is a total order that puts first the addresses that a guest can pass on to a friend.
func isBetterAddress(a, b netip.AddrPort) bool {
	if addressRank(a.Addr()) != addressRank(b.Addr()) {
		return addressRank(a.Addr()) < addressRank(b.Addr())
	}
	return a.Compare(b) < 0
}

func addressRank(ip netip.Addr) int {
	switch {
	case ip.IsLoopback():
		return 2
	case ip.IsLinkLocalUnicast():
		return 1
	default:
		return 0
	}
}
