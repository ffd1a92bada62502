package lobby

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"flipfire/net/arena/client"
	"flipfire/net/discovery"
	"flipfire/net/link"
	"flipfire/net/peer"
	"flipfire/ui/term"
)

// maxNeighbours bounds the announced hosts that one visit to the list keeps asking.
const maxNeighbours = 128

// neighbour is an announced game, as it last answered.
type neighbour struct {
	discovery.Host
	answer
	forget context.CancelFunc
}

type answer struct {
	answers bool
	players string
	ping    time.Duration
}

// neighbourhood is the games on the LAN. mDNS does not say when one ends, so each is asked in turn.
type neighbourhood struct {
	network  link.Network
	terminal *term.Terminal
	away     atomic.Bool // the player is in a game, so nobody is asked

	mu    sync.Mutex
	found []*neighbour
}

// add starts asking host, until ctx ends.
func (n *neighbourhood) add(ctx context.Context, host discovery.Host) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if slices.ContainsFunc(n.found, func(known *neighbour) bool { return known.Host == host }) {
		return
	}
	if len(n.found) == maxNeighbours {
		silent := slices.IndexFunc(n.found, func(known *neighbour) bool { return !known.answers })
		if silent < 0 {
			return
		}
		n.found[silent].forget()
		n.found = slices.Delete(n.found, silent, silent+1)
	}
	ctx, forget := context.WithCancel(ctx)
	entry := &neighbour{Host: host, forget: forget}
	n.found = append(n.found, entry)
	every(ctx, n.terminal, func() {
		if !n.away.Load() {
			latest := n.ask(ctx, host)
			n.mu.Lock()
			defer n.mu.Unlock()
			entry.answer = latest
		}
	})
}

func (n *neighbourhood) ask(ctx context.Context, host discovery.Host) answer {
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

// live returns each game that answers, once, those of one service first.
func (n *neighbourhood) live(first discovery.Service) (games []neighbour) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, wanted := range [...]bool{true, false} {
		for _, entry := range n.found {
			if !entry.answers || (entry.Service == first) != wanted {
				continue
			}
			// A host has an entry for each address, and one that has restarted answers for its old entry too.
			if i := slices.IndexFunc(games, func(game neighbour) bool {
				return game.ID == entry.ID || game.Addr == entry.Addr && game.Service == entry.Service
			}); i < 0 {
				games = append(games, *entry)
			} else {
				games[i] = *entry
			}
		}
	}
	return games
}
