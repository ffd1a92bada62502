package lobby

import (
	"context"
	"fmt"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/discovery"
	"flipfire/net/gravity/peer"
	"flipfire/ui/play"
)

var gameNames = map[discovery.Service]string{discovery.Bikes: "Bikes", discovery.Gravity: "Gravity"}

// joinPage lists the games on the LAN, and takes a typed address for a game of one service.
func (l *Local) joinPage(ctx context.Context, service discovery.Service) error {
	onPage, leave := context.WithCancel(ctx)
	defer leave()
	nearby := &neighbourhood{ctx: onPage, network: l.Network, terminal: l.Terminal}
	about := "Games on your network show here as they are found."
	stopBrowsing, browsing := l.browse(nearby)
	defer func() { stopBrowsing() }()
	if !browsing {
		about = "Games cannot be searched for here, so ask your friend for the address."
	}
	join := func(ctx context.Context, service discovery.Service, addr string) error {
		// Nothing is searched for or asked during a game.
		stopBrowsing()
		nearby.setPaused(true)
		defer func() {
			nearby.setPaused(false)
			stopBrowsing, _ = l.browse(nearby)
		}()
		if service == discovery.Gravity {
			return l.GravityJoin(ctx, addr, peer.Options{})
		}
		return l.serverPage(ctx, addr)
	}
	typed := item{'a', "Type an address", about, func(ctx context.Context) error {
		const help = "A host name or an IP address, as your friend's waiting room shows it."
		q := question{"Address", help, l.lastAddress, 255}
		return l.ask(ctx, q, func(addr string) error {
			l.lastAddress = addr
			return join(ctx, service, addr)
		})
	}}
	const columns = "%-8s %s %7s %7s"
	heading := "     " + fmt.Sprintf(columns, "Game", play.Pad("Host", 18), "Players", "Ping")
	return l.show(ctx, page{title: "Join", heading: heading, items: func() (items []item) {
		for _, game := range nearby.live(service) {
			ping := fmt.Sprintf("%d ms", game.ping.Milliseconds())
			label := fmt.Sprintf(columns, gameNames[game.Service], play.Pad(game.Name, 18), game.players, ping)
			addr := game.Addr.String()
			enter := func(ctx context.Context) error { return join(ctx, game.Service, addr) }
			items = append(items, item{0, label, addr, enter})
		}
		return append(items, typed)
	}})
}

// browse searches the LAN until stop is called, if the player allows it and the machine can.
func (l *Local) browse(listener discovery.Listener) (stop func(), browsing bool) {
	if !l.Discover {
		return func() {}, false
	}
	stop, err := discovery.Browse(listener)
	return stop, err == nil
}

// serverPage joins a friend's one room, or shows the choices on a server that has many.
func (l *Local) serverPage(ctx context.Context, addr string) error {
	var listing wire.Listing
	if err := l.joining(ctx, func(ctx context.Context) (err error) {
		listing, _, err = client.List(ctx, l.Network, addr)
		return err
	}); err != nil {
		return err
	}
	enter := func(ctx context.Context, join wire.Join) error { return l.BikesJoin(ctx, addr, join) }
	server := client.Config{Network: l.Network, Addr: addr}
	switch {
	case !listing.Main:
		return l.roomsPage(ctx, server, enter)
	case len(listing.Rooms) == 1 && listing.Rooms[0].Players < listing.Rooms[0].Seats:
		return enter(ctx, wire.Join{})
	}
	return l.roomList(ctx, server, enter) // which shows that it is full, and offers to watch
}
