package headless

import (
	"net/netip"
	"time"

	"flipfire/net/link"
)

var (
	fairLink  = link.Conditions{RTT: 100 * time.Millisecond, Loss: 0.01}
	laggyLink = link.Conditions{
		RTT: 300 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1, Duplicate: 0.02, Seed: 1,
	}
)

// twoNetworks returns a host's machine at 10.0.0.1 and a guest's at 10.0.0.2, with conditions between them.
func twoNetworks(conditions link.Conditions) (hostNetwork, guestNetwork link.Network) {
	memory := link.NewMemory()
	hostNetwork = memory.Host(netip.MustParseAddr("10.0.0.1"))
	guestNetwork = link.Impair(memory.Host(netip.MustParseAddr("10.0.0.2")), conditions)
	return hostNetwork, guestNetwork
}
