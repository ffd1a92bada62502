package peer

import (
	"cmp"
	"context"
	"net/netip"
	"strconv"

	"flipfire/net/link"
)

// dial opens a socket from which to reach to: on loopback, one that nobody else can reach.
func dial(network link.Network, to netip.AddrPort) (*socket, error) {
	local := link.ClientAddr
	if ip := to.Addr(); ip.IsLoopback() && ip.Is4() {
		local = "127.0.0.1:0"
	} else if ip.IsLoopback() {
		local = "[::1]:0"
	}
	return openSocket(network, local, netip.Addr{})
}

// lookUp returns the addresses that an address, as a player typed it, stands for.
func lookUp(ctx context.Context, network link.Network, typed string) ([]netip.AddrPort, error) {
	addr, err := link.NormalizeAddr(typed, DefaultPort)
	if err != nil {
		return nil, err
	}
	return network.Resolve(ctx, addr)
}

// resolve returns where to send for an address as a player typed it. Of several addresses it picks
// the first at which a host answers a probe, or the first of all if none does.
func resolve(ctx context.Context, network link.Network, typed string) (netip.AddrPort, error) {
	addrs, err := lookUp(ctx, network, typed)
	if err != nil {
		return netip.AddrPort{}, err
	}
	if len(addrs) > 1 {
		if answer, err := probeAll(ctx, network, addrs); err == nil {
			return answer.from, nil
		}
	}
	return addrs[0], ctx.Err()
}

// listen opens a socket on an address as a player typed it. Empty is the default port.
func listen(network link.Network, typed string, only netip.Addr) (*socket, error) {
	addr, err := link.NormalizeAddr(cmp.Or(typed, ":"+strconv.Itoa(DefaultPort)), DefaultPort)
	if err != nil {
		return nil, err
	}
	return openSocket(network, addr, only)
}
