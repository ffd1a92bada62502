package lobby

import (
	"context"
	"errors"
	"fmt"
	"net/netip"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/net/arena/client"
	"flipfire/net/arena/server"
	"flipfire/net/arena/wire"
	"flipfire/net/discovery"
	"flipfire/net/link"
	"flipfire/net/peer"
	"flipfire/ui/play"
)

// Local is the lobby of the user who runs the program. It has their network and their files.
type Local struct {
	*Lobby
	Network link.Network
	// Discover allows multicast, to announce the games hosted here and to find others.
	Discover bool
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

// announce tells the LAN of a game until stop is called. Without multicast the typed address still works.
func (l *Local) announce(service discovery.Service, bound netip.AddrPort) (stop func()) {
	if stop = func() {}; l.Discover {
		stop, _ = discovery.Announce(service, l.Name, bound)
	}
	return stop
}

// invitation says how to join a game that listens on bound.
func invitation(game levels.Game, bound netip.AddrPort) []string {
	addresses := link.Reachable(bound)
	lines := []string{fmt.Sprintf("A friend joins with: flipfire %s join %s", game, addresses[0])}
	if len(addresses) > 1 {
		lines = append(lines, fmt.Sprintf("This machine is also %s", addresses[1]))
	}
	return lines
}

// BikesSolo plays against bots, from the waiting room or else at once.
func (l *Local) BikesSolo(ctx context.Context, setup wire.Setup, atOnce bool) error {
	return l.ownServer(ctx, setup, atOnce, func(_ *server.Server, session *client.Client) error {
		return l.Bikes(ctx, session, play.BikesOptions{Arenas: ownArenas(setup)})
	})
}

// BikesHost serves one room on listen for as long as the player is in it.
func (l *Local) BikesHost(ctx context.Context, setup wire.Setup, listen string) error {
	return l.ownServer(ctx, setup, false, func(own *server.Server, session *client.Client) error {
		bound, err := own.Listen(l.Network, listen)
		if err != nil {
			return err
		}
		defer l.announce(discovery.Bikes, bound)()
		lines := invitation(levels.Bikes, bound)
		return l.Bikes(ctx, session, play.BikesOptions{Invite: func(string) []string { return lines }, Arenas: ownArenas(setup)})
	})
}

// ownServer calls use with a server that nobody else can reach yet, and a session that owns its room.
func (l *Local) ownServer(ctx context.Context, setup wire.Setup, ready bool, use func(*server.Server, *client.Client) error) error {
	own, err := server.New(server.Config{Main: &setup, Seed: l.Seed})
	if err != nil {
		return err
	}
	defer own.Close()
	inside := link.NewMemory().Host(insideAddr)
	addr, err := own.ListenInside(inside, ":0")
	if err != nil {
		return err
	}
	session, err := client.Dial(ctx, client.Config{Network: inside, Addr: addr.String(), Name: l.Name, Join: wire.Join{Ready: ready}})
	if err != nil {
		return err
	}
	defer session.Leave()
	return use(own, session)
}

// insideAddr is the server's address on an in-memory network. It is reserved for documentation, so no player has it.
var insideAddr = netip.AddrFrom4([4]byte{192, 0, 2, 1})

// BikesJoin plays on the server at addr.
func (l *Local) BikesJoin(ctx context.Context, addr string, join wire.Join) error {
	session, err := l.dial(ctx, client.Config{Network: l.Network, Addr: addr, Join: join})
	if err != nil {
		return err
	}
	defer session.Leave()
	return l.Bikes(ctx, session, play.BikesOptions{Arenas: ownArenas(wire.Setup{}), Invite: func(code string) []string {
		return []string{fmt.Sprintf("A friend joins with: flipfire bikes join %s --room %s", addr, code)}
	}})
}

// GravityHost waits on listen for a partner, and plays with them.
func (l *Local) GravityHost(ctx context.Context, listen string, options peer.Options) error {
	options.Name = l.Name
	game, bound, err := peer.Host(l.Network, listen, options)
	if err != nil {
		return err
	}
	defer game.Close()
	defer l.announce(discovery.Gravity, bound)()
	return l.Gravity(ctx, game, play.GravityOptions{Invitation: invitation(levels.Gravity, bound), Levels: including(levelChoices(), options.Level)})
}

// GravityJoin plays with the host at addr.
func (l *Local) GravityJoin(ctx context.Context, addr string, options peer.Options) error {
	options.Name = l.Name
	var game peer.Game
	if err := l.joining(ctx, func(ctx context.Context) (err error) {
		game, err = peer.Join(ctx, l.Network, addr, options)
		return err
	}); err != nil {
		return err
	}
	defer game.Close()
	return l.Gravity(ctx, game, play.GravityOptions{})
}

// GravityClassic listens on listen and plays opposite the original jam client at partner.
func (l *Local) GravityClassic(ctx context.Context, listen, partner string, options peer.Options) error {
	options.Name = l.Name
	game, bound, err := peer.NewClassic(ctx, l.Network, listen, partner, options)
	if err != nil {
		return err
	}
	defer game.Close()
	return l.Gravity(ctx, game, play.GravityOptions{Invitation: []string{
		fmt.Sprintf("The %s client at %s must send to %s", options.Launcher.Other().Title(), partner, link.Reachable(bound)[0]),
	}})
}
