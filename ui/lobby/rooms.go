package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/play"
	"flipfire/ui/term"
)

// refreshInterval is how often a list of games or rooms is asked for again.
const refreshInterval = time.Second

// dial joins a room under the player's name. Esc cancels it.
func (l *Lobby) dial(ctx context.Context, config client.Config) (*client.Client, error) {
	dialling, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	connecting, connected := context.WithCancel(dialling)
	defer connected()
	config.Name = l.Name
	config.OnPending = connected
	var session *client.Client
	err := term.ErrCrashed // unless Dial returns
	done := make(chan struct{})
	l.Go(func() {
		defer close(done)
		defer stop(nil)
		session, err = client.Dial(dialling, config)
	})
	stopped := l.joining(ctx, func(ctx context.Context) error {
		select {
		case <-connecting.Done():
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	if stopped != nil || l.awaitHost(dialling) {
		stop(errCancelled)
	}
	<-done
	if cause := context.Cause(dialling); err != nil && !errors.Is(cause, context.Canceled) {
		return nil, cause
	}
	return session, err
}

// awaitHost shows that the host is being asked, until ctx ends or the player cancels.
func (l *Lobby) awaitHost(ctx context.Context) (cancelled bool) {
	const about = "You are outside the host's network, so they must let you in. They have a minute to answer."
	for ctx.Err() == nil {
		l.Draw(func(c canvas.Canvas) {
			inside := drawStage(c, "", image.Pt(30, 3), about, nil, []canvas.Hint{{Key: "Esc", Action: "cancel"}})
			inside.Centre(1, "Asking the host...", canvas.Plain.Style())
		})
		if event, _ := l.Wait(ctx); event.Is(tcell.KeyEscape) {
			return true
		}
	}
	return false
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

// roomRow is a line of the list of rooms.
type roomRow struct {
	wire.RoomSummary
	missed int // how many listings in a row have lacked the room
}

func (r roomRow) owner() string {
	if r.Code == "" { // the server tells strangers no names or codes
		return "the host"
	}
	return cmp.Or(r.Owner, "quick play")
}

func (r roomRow) state() string {
	switch {
	case r.missed > 0:
		return "gone"
	case r.Playing:
		return "playing"
	}
	return "waiting"
}

// updateRows returns rows as a new listing has them. Every room keeps its row, so that the cursor
// stays on it. A row is reused, or dropped from the end, only after it has shown as gone for a while.
func updateRows(rows []roomRow, listed []wire.RoomSummary) []roomRow {
	const goneListings = 3
	isFree := func(row roomRow) bool { return row.missed > goneListings }
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i].missed++
		if at := slices.IndexFunc(listed, func(room wire.RoomSummary) bool { return room.Code == row.Code }); at >= 0 {
			rows[i] = roomRow{RoomSummary: listed[at]}
		}
	}
	for _, room := range listed {
		if slices.ContainsFunc(rows, func(row roomRow) bool { return row.Code == room.Code }) {
			continue
		}
		if free := slices.IndexFunc(rows, isFree); free >= 0 {
			rows[free] = roomRow{RoomSummary: room}
		} else {
			rows = append(rows, roomRow{RoomSummary: room})
		}
	}
	for len(rows) > 0 && isFree(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// roomList shows a server's public rooms as they change, to play in or to watch.
func (l *Lobby) roomList(ctx context.Context, server client.Config, enter func(context.Context, wire.Join) error) error {
	var rooms atomic.Pointer[[]roomRow]
	rooms.Store(new([]roomRow))
	var away atomic.Bool // in a game, when the list is of no use
	listing, stop := context.WithCancel(ctx)
	defer stop()
	every(listing, l.Terminal, func() {
		if !away.Load() {
			found, _, _ := client.List(listing, server.Network, server.Addr) // a server that is gone has no rooms
			rooms.Store(new(updateRows(*rooms.Load(), found.Rooms)))
		}
	})
	watch := false
	const columns = "%-6s %s %s %7s  %-7s"
	heading := "     " + fmt.Sprintf(columns, "Code", play.Pad("Owner", 12), play.Pad("Arena", 12), "Players", "")
	return l.show(ctx, page{title: "Rooms", heading: heading, items: func() (items []item) {
		for _, room := range *rooms.Load() {
			label := fmt.Sprintf(columns, room.Code, play.Pad(room.owner(), 12), play.Pad(room.Arena, 12),
				fmt.Sprintf("%d/%d", room.Players, room.Seats), room.state())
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
