package lobby

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"flipfire/net/arena/client"
	"flipfire/net/arena/wire"
	"flipfire/ui/play"
	"flipfire/ui/term"
)

// refreshInterval is how often a list of games or rooms is asked for again.
const refreshInterval = time.Second

// dial joins a room under the player's name.
func (l *Lobby) dial(ctx context.Context, config client.Config) (session *client.Client, err error) {
	config.Name = l.Name
	err = l.joining(ctx, func(ctx context.Context) (err error) {
		session, err = client.Dial(ctx, config)
		return err
	})
	return session, err
}

// roomsPage offers the ways onto a server that has many rooms.
func (l *Lobby) roomsPage(ctx context.Context, server client.Config, enter func(context.Context, wire.Join) error) error {
	join := func(how wire.Join) func(context.Context) error {
		return func(ctx context.Context) error { return enter(ctx, how) }
	}
	setup := &wire.Setup{Settings: wire.DefaultSettings()}
	return l.show(ctx, page{title: "Bikes", items: fixedItems([]item{
		{'q', "Quick play", "Ride at once. Bots hold the empty seats and give way to people.", join(wire.Join{Quick: true})},
		{'h', "Host a room", "Anyone can join. You pick the arena, the rounds and the bots.", join(wire.Join{Create: setup})},
		{'p', "Private room", "Solo against bots, or with friends to whom you give its code.", join(wire.Join{Create: setup, Private: true})},
		{'j', "Join or watch a room", "The list of public rooms.", func(ctx context.Context) error { return l.roomList(ctx, server, enter) }},
		{'c', "Enter a code", "Join a friend's room.", func(ctx context.Context) error {
			return l.askCode(ctx, func(code string) error { return enter(ctx, wire.Join{Code: code}) })
		}},
	}...)})
}

func (l *Lobby) askCode(ctx context.Context, use func(code string) error) error {
	return l.ask(ctx, question{title: "Code", about: "It is at the top of your friend's waiting room.", limit: 2 * wire.CodeLength}, use)
}

// roomList shows a server's public rooms as they change, to play in or to watch.
func (l *Lobby) roomList(ctx context.Context, server client.Config, enter func(context.Context, wire.Join) error) error {
	var rooms atomic.Pointer[[]wire.RoomSummary]
	rooms.Store(new([]wire.RoomSummary))
	var away atomic.Bool // in a game, when the list is of no use
	listing, stop := context.WithCancel(ctx)
	defer stop()
	every(listing, l.Terminal, func() {
		if !away.Load() {
			found, _, _ := client.List(listing, server.Network, server.Addr) // a server that is gone has no rooms
			rooms.Store(&found.Rooms)
		}
	})
	watch := false
	const columns = "%-6s %s %s %7s  %-7s"
	heading := "     " + fmt.Sprintf(columns, "Code", play.Pad("Owner", 12), play.Pad("Arena", 12), "Players", "")
	return l.show(ctx, page{title: "Rooms", heading: heading, items: func() (items []item) {
		for _, room := range *rooms.Load() {
			state := "waiting"
			if room.Playing {
				state = "playing"
			}
			label := fmt.Sprintf(columns, room.Code, play.Pad(cmp.Or(room.Owner, "quick play"), 12), play.Pad(room.Arena, 12),
				fmt.Sprintf("%d/%d", room.Players, room.Seats), state)
			items = append(items, item{label: label, do: func(ctx context.Context) error {
				away.Store(true)
				defer away.Store(false)
				return enter(ctx, wire.Join{Code: room.Code, Spectate: watch})
			}})
		}
		role := "Switch to watching"
		if watch {
			role = "Switch to playing"
		}
		return append(items, item{'w', role, "Then choose a room.", func(context.Context) error {
			watch = !watch
			return nil
		}})
	}})
}

// every calls refresh and redraws, at once and after each refreshInterval, in the background until ctx ends.
func every(ctx context.Context, t *term.Terminal, refresh func()) {
	t.Go(func() {
		for ctx.Err() == nil {
			refresh()
			t.Wake()
			select {
			case <-time.After(refreshInterval):
			case <-ctx.Done():
			}
		}
	})
}
