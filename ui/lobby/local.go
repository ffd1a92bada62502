package lobby

import (
	"context"
	"errors"
	"fmt"
	"net/netip"

	"flipfire/game/gravity"
	"flipfire/net/bikes/wire"
	"flipfire/net/discovery"
	"flipfire/net/gravity/peer"
	"flipfire/net/link"
)

// Local is the lobby of the user who runs the program. It has their network and their files.
type Local struct {
	*Lobby
	Network link.Network
	// Discover allows multicast, to announce the games hosted here and to find others.
	Discover bool
	// Trusted reports whether a player at an address may join a game hosted here without
	// the host being asked. It may be slow. With nil, everybody may.
	Trusted func(netip.Addr) bool
	// Seed is for the bots; 0 picks one.
	Seed uint64

	lastAddress string
}

// Run shows the menus until the player quits.
func (l *Local) Run(ctx context.Context) error {
	return l.title(ctx, l.bikesPage, l.gravityMenu, fixedItems(
		item{'e', "Level editor", "Build levels and arenas. Friends who join you need no copy.", l.editorPage}))
}

func (l *Local) bikesPage(ctx context.Context) error {
	setup := wire.Setup{Settings: wire.DefaultSettings()}
	return l.show(ctx, page{title: "Bikes", items: fixedItems(
		item{'s', "Solo", "You against bots.", func(ctx context.Context) error { return l.BikesSolo(ctx, setup, false) }},
		item{'h', "Host a server", "Friends join you, and bots fill the other seats.", func(ctx context.Context) error {
			return l.host(ctx, wire.DefaultPort, func(listen string) error { return l.BikesHost(ctx, setup, listen) })
		}},
		item{'j', "Join a server", "Pick one on your network, or type its address.", func(ctx context.Context) error {
			return l.joinPage(ctx, discovery.Bikes)
		}},
	)})
}

func (l *Local) gravityMenu(ctx context.Context) error {
	return l.gravityPage(ctx, levelChoices, func(launcher gravity.Launcher) []item {
		return []item{
			{'h', "Host a game", "A friend joins you, and you pick the levels.", func(ctx context.Context) error {
				return l.host(ctx, peer.DefaultPort, func(listen string) error { return l.GravityHost(ctx, listen, peer.Options{Launcher: launcher}) })
			}},
			{'j', "Join a game", "Pick one on your network, or type its address. You get the other launcher.", func(ctx context.Context) error {
				return l.joinPage(ctx, discovery.Gravity)
			}},
		}
	})
}

// host hosts on the usual port, or on one that the player types if that one is taken.
func (l *Local) host(ctx context.Context, port uint16, hostOn func(listen string) error) error {
	err := hostOn(fmt.Sprintf(":%d", port))
	if !errors.As(err, new(link.ListenError)) {
		return err
	}
	return l.ask(ctx, question{"Port", sentence(err), fmt.Sprint(port + 1), 5}, func(port string) error { return hostOn(":" + port) })
}
