package lobby

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/canvas"
)

// bikesServer is a server whose rooms the player can choose from.
type bikesServer struct {
	network link.Network
	addr    string
	// play joins a room, and returns when the player has left it.
	play func(context.Context, wire.Join) error
}

// bikesRoomsPage offers the ways into a room of a dedicated server.
func (l *Lobby) bikesRoomsPage(ctx context.Context, server bikesServer) error {
	joinAction := func(join wire.Join) action {
		return func(ctx context.Context) error { return server.play(ctx, join) }
	}
	setup := &wire.Setup{Settings: wire.DefaultSettings()}
	return l.runPage(ctx, page{title: "Bikes", items: fixedItems([]menuItem{
		{
			key: 'q', label: "Quick play",
			help:   "Play at once. Bots fill the empty seats until people join.",
			action: joinAction(wire.Join{Quick: true}),
		},
		{
			key: 'h', label: "Host a room",
			help:   "Anyone can join. You pick the arena, the rounds and the bots.",
			action: joinAction(wire.Join{Create: setup}),
		},
		{
			key: 'p', label: "Private room",
			help:   "Solo against bots, or with friends to whom you give its code.",
			action: joinAction(wire.Join{Create: setup, Private: true}),
		},
		{
			key: 'j', label: "Join or watch a room",
			help:   "The list of public rooms.",
			action: func(ctx context.Context) error { return l.roomListPage(ctx, server) },
		},
		{
			key: 'c', label: "Enter a code",
			help: "Join a friend's room.",
			action: func(ctx context.Context) error {
				return l.askCode(ctx, func(code string) error { return server.play(ctx, wire.Join{Code: code}) })
			},
		},
	}...)})
}

func (l *Lobby) askCode(ctx context.Context, submit func(code string) error) error {
	codePrompt := prompt{
		title:     "Code",
		help:      "It is at the top of your friend's waiting room.",
		maxLength: 2 * wire.CodeLength,
	}
	return l.runPrompt(ctx, codePrompt, submit)
}

// roomListPage shows a server's public rooms as they change, to play in or to watch.
func (l *Lobby) roomListPage(ctx context.Context, server bikesServer) error {
	var rows atomic.Pointer[[]roomRow]
	rows.Store(new([]roomRow))
	var inGame atomic.Bool
	pageCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	pollAndRedraw(pageCtx, l.Terminal, func() {
		if inGame.Load() {
			return
		}
		listing, _, _ := client.List(pageCtx, server.network, server.addr) // a server that is gone has no rooms
		rows.Store(new(updateRows(*rows.Load(), listing.Rooms)))
	})

	spectate := false
	format := func(code, owner, arena, players, state string) string {
		return fmt.Sprintf("%-6s %s %s %7s  %-7s", code, canvas.Fit(owner, 12), canvas.Fit(arena, 12), players, state)
	}
	items := func() []menuItem {
		var items []menuItem
		for _, room := range *rows.Load() {
			players := fmt.Sprintf("%d/%d", room.Players, room.Seats)
			items = append(items, menuItem{
				label: format(room.Code, room.owner(), room.Arena, players, room.state()),
				action: func(ctx context.Context) error {
					inGame.Store(true)
					defer inGame.Store(false)
					return server.play(ctx, wire.Join{Code: room.Code, Spectate: spectate})
				},
			})
		}
		toggle := menuItem{
			key: 'w', label: "Switch to watching",
			help: "Then choose a room.",
			action: func(context.Context) error {
				spectate = !spectate
				return nil
			},
		}
		if spectate {
			toggle.label = "Switch to playing"
		}
		return append(items, toggle)
	}
	heading := headingIndent + format("Code", "Owner", "Arena", "Players", "")
	return l.runPage(ctx, page{title: "Rooms", heading: heading, items: items})
}

// roomRow is a line of the list of rooms.
type roomRow struct {
	wire.RoomSummary
	missedListings int // how many in a row have lacked the room
}

func (r roomRow) owner() string {
	if r.Code == "" { // a host's server tells untrusted addresses no names or codes
		return "the host"
	}
	return cmp.Or(r.Owner, "quick play")
}

func (r roomRow) state() string {
	switch {
	case r.missedListings > 0:
		return "gone"
	case r.Playing:
		return "playing"
	default:
		return "waiting"
	}
}

// isFree reports whether the row has shown as gone for long enough to be reused or dropped.
func (r roomRow) isFree() bool {
	const listingsShownAsGone = 3
	return r.missedListings > listingsShownAsGone
}

// updateRows returns a copy of rows as a new listing has them. Every room keeps its row, so that the
// cursor stays on it. New rooms take free rows first, and free rows at the end are dropped.
func updateRows(rows []roomRow, listed []wire.RoomSummary) []roomRow {
	rows = slices.Clone(rows)
	for i, row := range rows {
		at := slices.IndexFunc(listed, func(room wire.RoomSummary) bool { return room.Code == row.Code })
		if at >= 0 {
			rows[i] = roomRow{RoomSummary: listed[at]}
		} else {
			rows[i].missedListings++
		}
	}
	for _, room := range listed {
		if slices.ContainsFunc(rows, func(row roomRow) bool { return row.Code == room.Code }) {
			continue
		}
		if free := slices.IndexFunc(rows, roomRow.isFree); free >= 0 {
			rows[free] = roomRow{RoomSummary: room}
		} else {
			rows = append(rows, roomRow{RoomSummary: room})
		}
	}
	for len(rows) > 0 && rows[len(rows)-1].isFree() {
		rows = rows[:len(rows)-1]
	}
	return rows
}
