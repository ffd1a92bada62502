// Package session opens each way to play, for a person or a bot alike. A way to play is a small value,
// such as BikesHost or GravityJoin. Its Open method starts whatever it needs (a server, a client or a
// peer, an announcement on the LAN) and returns a Bikes or a Gravity, whose Close stops all of that.
package session

import (
	"cmp"
	"log/slog"
	"net/netip"

	"flipfire/net/discovery"
	"flipfire/net/link"
)

// Player is who opens a session, and what they may use.
type Player struct {
	Name string
	// Network is for hosting, and for joining by address. Offline play and play on a hub need none.
	Network link.Network
	// Trusted reports whether a guest at an address may join a hosted game without the host being
	// asked. It may be slow. With nil, everybody may.
	Trusted func(netip.Addr) bool
	// Announce makes a hosted game known on the LAN, by multicast.
	Announce bool
	// Seed is for the bots on the player's own Bikes server; 0 picks one.
	Seed uint64
	// Log may be nil.
	Log *slog.Logger
	// OnPending, if set, is called during Open when a Bikes server has to ask its host first.
	OnPending func()
}

func (p Player) logger() *slog.Logger { return cmp.Or(p.Log, slog.New(slog.DiscardHandler)) }

// publish logs where a hosted game listens and, if the player wants, announces it until stop is called.
func (p Player) publish(service discovery.Service, bound netip.AddrPort) (stop func()) {
	p.logger().Info("listening", "address", bound.String())
	if !p.Announce {
		return func() {}
	}
	return Announce(p.logger(), service, p.Name, bound)
}

// Announce makes a game known on the LAN until stop is called, which must happen before the process
// exits. A failure is only logged, because the game can still be joined by its address.
func Announce(log *slog.Logger, service discovery.Service, name string, bound netip.AddrPort) (stop func()) {
	stop, err := discovery.Announce(service, name, bound)
	if err != nil {
		log.Warn("not announced; players must type the address", "error", err)
	}
	return stop
}
