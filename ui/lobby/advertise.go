package lobby

import (
	"fmt"
	"net/netip"

	"flipfire/levels"
	"flipfire/net/discovery"
	"flipfire/net/link"
)

var services = map[levels.Game]discovery.Service{levels.Bikes: discovery.Bikes, levels.Gravity: discovery.Gravity}

// advertise announces a game that listens on bound to the LAN, until stop is called.
// Invitation returns the lines that tell a friend how to join. It does no I/O, so a tick may call it.
func (l *Local) advertise(game levels.Game, bound netip.AddrPort) (invitation func() []string, stop func()) {
	addresses := link.Reachable(bound)
	lines := []string{fmt.Sprintf("A friend joins with: flipfire %s join %s", game, addresses[0])}
	if len(addresses) > 1 {
		lines = append(lines, fmt.Sprintf("This machine is also %s", addresses[1]))
	}
	stop = func() {}
	if l.Discover {
		stop, _ = discovery.Announce(services[game], l.Name, bound) // without multicast the typed address still works
	}
	return func() []string { return lines }, stop
}
