package transport

import (
	"cmp"
	"context"
	"net/netip"
	"strconv"

	"flipfire/net/link"
)

// LookUp returns the addresses that an address, as a player typed it, stands for. The port is optional.
func LookUp(ctx context.Context, network link.Network, typed string) ([]netip.AddrPort, error) {
	addr, err := link.NormalizeAddr(typed, DefaultPort)
	if err != nil {
		return nil, err
	}
	return network.Resolve(ctx, addr)
}

// Listen binds an address as a player typed it. An empty one is the default port on every interface.
func Listen(network link.Network, typed string) (link.PacketConn, error) {
	addr, err := link.NormalizeAddr(cmp.Or(typed, ":"+strconv.Itoa(DefaultPort)), DefaultPort)
	if err != nil {
		return nil, err
	}
	return network.ListenPacket(addr)
}
