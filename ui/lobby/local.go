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
	"flipfire/ui/session"
)

// Local is the lobby of the user who runs the program. It has their network and their files.
type Local struct {
	*Lobby
	Network link.Network
	// Discover allows multicast, to announce the games hosted here and to find others.
	Discover bool
	// Trusted and Seed are as in session.Player.
	Trusted func(netip.Addr) bool
	Seed    uint64

	lastAddress string // typed on the join page
}

// Run shows the menus until the player quits.
func (l *Local) Run(ctx context.Context) error {
	return l.titlePage(ctx, l.bikesPage, l.gravityPage, fixedItems(menuItem{
		key: 'e', label: "Level editor",
		help:   "Build levels and arenas. Friends who join you need no copy.",
		action: l.editorPage,
	}))
}

// PlayBikes opens a session, lets the player play it until they leave, and closes it.
func (l *Local) PlayBikes(ctx context.Context, opener session.BikesOpener) error {
	game, err := l.openBikes(ctx, opener)
	if err != nil {
		return err
	}
	defer game.Close()
	return l.showBikes(ctx, game, ownArenas(game.Arena))
}

func (l *Local) openBikes(ctx context.Context, opener session.BikesOpener) (*session.Bikes, error) {
	if _, joins := opener.(session.BikesJoin); joins {
		return l.joinBikes(ctx, opener, l.player())
	}
	return opener.Open(ctx, l.player())
}

// PlayGravity opens a session, lets the player play it until they leave, and closes it.
// Offline play with no level goes on with the campaign.
func (l *Local) PlayGravity(ctx context.Context, opener session.GravityOpener) error {
	game, err := l.openGravity(ctx, opener, l.player())
	if err != nil {
		return err
	}
	defer game.Close()
	return l.showGravity(ctx, game, levelChoices)
}

func (l *Local) player() session.Player {
	return session.Player{Name: l.Name, Network: l.Network, Trusted: l.Trusted, Announce: l.Discover, Seed: l.Seed}
}

func (l *Local) bikesPage(ctx context.Context) error {
	setup := wire.Setup{Settings: wire.DefaultSettings()}
	solo := func(ctx context.Context) error { return l.PlayBikes(ctx, session.BikesSolo{Setup: setup}) }
	host := func(ctx context.Context) error {
		return l.hostOrAskForPort(ctx, wire.DefaultPort, func(listen string) error {
			return l.PlayBikes(ctx, session.BikesHost{Setup: setup, Listen: listen})
		})
	}
	join := func(ctx context.Context) error { return l.joinPage(ctx, discovery.Bikes) }
	return l.runPage(ctx, page{title: "Bikes", items: fixedItems([]menuItem{
		{key: 's', label: "Solo", help: "You against bots.", action: solo},
		{key: 'h', label: "Host a server", help: "Friends join you, and bots fill the other seats.", action: host},
		{key: 'j', label: "Join a server", help: "Pick one on your network, or type its address.", action: join},
	}...)})
}

func (l *Local) gravityPage(ctx context.Context) error {
	return l.runGravityPage(ctx, gravityMenu{
		listLevels:   levelChoices,
		play:         l.PlayGravity,
		partnerItems: l.gravityPartnerItems,
	})
}

func (l *Local) gravityPartnerItems(launcher gravity.Launcher) []menuItem {
	host := func(ctx context.Context) error {
		return l.hostOrAskForPort(ctx, peer.DefaultPort, func(listen string) error {
			return l.PlayGravity(ctx, session.GravityHost{Listen: listen, Launcher: launcher})
		})
	}
	return []menuItem{
		{key: 'h', label: "Host a game", help: "A friend joins you, and you pick the levels.", action: host},
		{
			key: 'j', label: "Join a game",
			help:   "Pick one on your network, or type its address. You get the other launcher.",
			action: func(ctx context.Context) error { return l.joinPage(ctx, discovery.Gravity) },
		},
	}
}

// hostOrAskForPort calls host with a game's usual port and, if it cannot listen there, with one that the player types.
func (l *Local) hostOrAskForPort(ctx context.Context, usualPort uint16, host func(listen string) error) error {
	err := host(fmt.Sprintf(":%d", usualPort))
	if !errors.As(err, new(link.ListenError)) {
		return err
	}
	portPrompt := prompt{title: "Port", help: sentence(err), suggestion: fmt.Sprint(usualPort + 1), maxLength: 5}
	return l.runPrompt(ctx, portPrompt, func(port string) error { return host(":" + port) })
}
