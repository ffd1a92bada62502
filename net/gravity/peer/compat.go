package peer

import (
	"context"
	"net/netip"

	"flipfire/net/gravity/classic"
	"flipfire/net/link"
)

// NewClassic forwards to classic.Open.
func NewClassic(
	ctx context.Context, network link.Network, listen, partner string, o Options,
) (*classic.Game, netip.AddrPort, error) {
	options := classic.Options{Name: o.Name, Launcher: o.Launcher, Level: o.Level}
	return classic.Open(ctx, network, listen, partner, options)
}
