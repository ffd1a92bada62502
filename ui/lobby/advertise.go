package lobby

import (
	"context"
	"fmt"
	"net/netip"
	"sync/atomic"
	"time"

	"flipfire/levels"
	"flipfire/net/discovery"
	"flipfire/net/link"
)

var services = map[levels.Game]discovery.Service{levels.Bikes: discovery.Bikes, levels.Gravity: discovery.Gravity}

// advertise announces a game that listens on bound to the LAN, until stop is called.
// Invitation returns the lines that tell a friend how to join. It does no I/O, so a tick may call it.
func (l *Local) advertise(game levels.Game, bound netip.AddrPort) (invitation func() []string, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	invitation = refreshed(ctx, func() []string { return invitationLines(game, link.Reachable(bound)) })
	if !l.Discover {
		return invitation, cancel
	}
	withdraw, _ := discovery.Announce(services[game], l.Name, bound) // without multicast the typed address still works
	return invitation, func() {
		cancel()
		withdraw()
	}
}

// refreshed returns a function that gives the latest result of read, which is called in the background until ctx ends.
func refreshed(ctx context.Context, read func() []string) func() []string {
	var latest atomic.Pointer[[]string]
	latest.Store(new(read()))
	go func() {
		for {
			select {
			case <-time.After(refreshInterval):
				latest.Store(new(read()))
			case <-ctx.Done():
				return
			}
		}
	}()
	return func() []string { return *latest.Load() }
}

func invitationLines(game levels.Game, addresses []netip.AddrPort) []string {
	const intro = "A friend joins with:"
	command := fmt.Sprintf("flipfire %s join %s", game, link.FormatForInvitation(addresses[0]))
	lines := []string{intro + " " + command}
	if addresses[0].Addr().Is6() { // one line would be too wide for 80 columns
		lines = []string{intro, command}
	}
	if len(addresses) > 1 {
		lines = append(lines, "This machine is also "+link.FormatForInvitation(addresses[1]))
	}
	return lines
}
