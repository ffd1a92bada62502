package lobby

import (
	"context"
	"fmt"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/discovery"
	"flipfire/ui/canvas"
	"flipfire/ui/session"
)

var gameNames = map[discovery.Service]string{discovery.Bikes: "Bikes", discovery.Gravity: "Gravity"}

// joinPage lists the games on the LAN, those of service first, and takes a typed address for a game of service.
func (l *Local) joinPage(ctx context.Context, service discovery.Service) error {
	pageCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	browser := &lanBrowser{ctx: pageCtx, network: l.Network, terminal: l.Terminal}
	stopSearch, searching := l.searchLAN(browser)
	defer func() { stopSearch() }()

	// During a game, the LAN is neither searched nor probed.
	join := func(ctx context.Context, service discovery.Service, addr string) error {
		stopSearch()
		browser.setPaused(true)
		defer func() {
			browser.setPaused(false)
			stopSearch, _ = l.searchLAN(browser)
		}()
		if service == discovery.Gravity {
			return l.PlayGravity(ctx, session.GravityJoin{Addr: addr})
		}
		return l.bikesServerPage(ctx, addr)
	}

	typeAddress := menuItem{
		key: 'a', label: "Type an address",
		help: "Games on your network show here as they are found.",
		action: func(ctx context.Context) error {
			return l.askAddress(ctx, func(addr string) error { return join(ctx, service, addr) })
		},
	}
	if !searching {
		typeAddress.help = "Games cannot be searched for here, so ask your friend for the address."
	}

	row := func(game, host, players, ping string) string {
		return fmt.Sprintf("%-8s %s %7s %7s", game, canvas.Fit(host, 18), players, ping)
	}
	items := func() []menuItem {
		var items []menuItem
		for _, game := range browser.reachableGames(service) {
			addr := game.Addr.String()
			ping := fmt.Sprintf("%d ms", game.ping.Milliseconds())
			items = append(items, menuItem{
				label:  row(gameNames[game.Service], game.Name, game.players, ping),
				help:   addr,
				action: func(ctx context.Context) error { return join(ctx, game.Service, addr) },
			})
		}
		return append(items, typeAddress)
	}
	heading := headingIndent + row("Game", "Host", "Players", "Ping")
	return l.runPage(ctx, page{title: "Join", heading: heading, items: items})
}

func (l *Local) askAddress(ctx context.Context, submit func(addr string) error) error {
	addressPrompt := prompt{
		title:      "Address",
		help:       "A host name or an IP address, as your friend's waiting room shows it.",
		suggestion: l.lastAddress,
		maxLength:  255,
	}
	return l.runPrompt(ctx, addressPrompt, func(addr string) error {
		l.lastAddress = addr
		return submit(addr)
	})
}

// searchLAN searches until stop is called, if the player allows it and the machine can.
func (l *Local) searchLAN(listener discovery.Listener) (stop func(), searching bool) {
	if !l.Discover {
		return func() {}, false
	}
	stop, err := discovery.Browse(listener)
	return stop, err == nil
}

// bikesServerPage joins a friend's only room, or shows the choices on a server that has more.
func (l *Local) bikesServerPage(ctx context.Context, addr string) error {
	server := bikesServer{
		network: l.Network,
		addr:    addr,
		play: func(ctx context.Context, join wire.Join) error {
			return l.PlayBikes(ctx, session.BikesJoin{Addr: addr, Join: join})
		},
	}
	var listing wire.Listing
	err := l.whileJoining(ctx, func(ctx context.Context) (err error) {
		listing, _, err = client.List(ctx, l.Network, addr)
		return err
	})
	switch {
	case err != nil:
		return err
	case !listing.Main: // a dedicated server
		return l.bikesRoomsPage(ctx, server)
	case len(listing.Rooms) == 1 && listing.Rooms[0].Players < listing.Rooms[0].Seats:
		return server.play(ctx, wire.Join{})
	default:
		return l.roomListPage(ctx, server) // which shows a full room as full, and offers to watch
	}
}
