package lobby

import (
	"context"
	"errors"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
	"flipfire/net/rooms"
	"flipfire/ui/play"
	"flipfire/ui/session"
	"flipfire/ui/term"
)

// Remote is the lobby of an SSH player. Nothing in it leads to the server's files or its real network:
// it offers only the shipped levels and arenas, and its only network is the hub's, which is in memory.
type Remote struct {
	*Lobby
	User *rooms.User
}

// run returns the player to a seat that is held for them, if there is one, and then shows the menus until they quit.
func (r *Remote) run(ctx context.Context) error {
	resume := func(ctx context.Context) error {
		_, err := r.resumeHeldSeat(ctx)
		return err
	}
	r.Err = errors.Join(r.Err, resume(ctx))
	return r.titlePage(ctx, r.bikesPage, r.gravityPage, func() []menuItem {
		if !r.User.HasHeldSeat() {
			return nil
		}
		return []menuItem{{
			key: 'r', label: "Return to your game",
			help:   "Your other connection dropped, and its seat is held.",
			action: resume,
		}}
	})
}

// resumeHeldSeat plays on in the seat that is held for the player's key, and reports whether there was one.
func (r *Remote) resumeHeldSeat(ctx context.Context) (found bool, err error) {
	seat, found := r.User.TakeHeldSeat()
	if !found {
		return false, nil
	}
	if seat.Gravity != nil {
		return true, r.playGravity(ctx, session.HubGravityResume{User: r.User, Game: seat.Gravity})
	}
	return true, r.playBikes(ctx, seat.Bikes)
}

func (r *Remote) playBikes(ctx context.Context, join wire.Join) error {
	game, err := r.joinBikes(ctx, session.HubBikes{User: r.User, Join: join}, r.player())
	if err != nil {
		return err
	}
	defer endSession(ctx, game)
	return r.showBikes(ctx, game, nil)
}

func (r *Remote) playGravity(ctx context.Context, opener session.GravityOpener) error {
	game, err := r.openGravity(ctx, opener, r.player())
	if err != nil {
		return err
	}
	defer endSession(ctx, game)
	return r.showGravity(ctx, game, play.Campaign)
}

// playByCode joins the room, of either game, that has a typed code.
func (r *Remote) playByCode(ctx context.Context, code string) error {
	if rooms.GameOfCode(code) == levels.Bikes {
		return r.playBikes(ctx, wire.Join{Code: code})
	}
	return r.playGravity(ctx, session.HubGravityJoinByCode{User: r.User, Code: code})
}

// player has no Network, so it cannot host on an address or join one.
func (r *Remote) player() session.Player { return session.Player{Name: r.Name} }

// holdableSession is a session of either game.
type holdableSession interface {
	Close()
	HoldOrClose()
}

// endSession closes game, or has its seat held if ctx ended because the player's connection dropped.
func endSession(ctx context.Context, game holdableSession) {
	cause := context.Cause(ctx)
	if errors.Is(cause, term.ErrHungUp) || errors.Is(cause, context.Canceled) {
		game.HoldOrClose()
	} else {
		game.Close()
	}
}

func (r *Remote) bikesPage(ctx context.Context) error {
	config := r.User.BikesConfig(r.Name, wire.Join{})
	return r.bikesRoomsPage(ctx, bikesServer{network: config.Network, addr: config.Addr, play: r.playBikes})
}

func (r *Remote) gravityPage(ctx context.Context) error {
	return r.runGravityPage(ctx, gravityMenu{
		listLevels:   play.Campaign,
		play:         r.playGravity,
		partnerItems: r.gravityPartnerItems,
	})
}

func (r *Remote) gravityPartnerItems(launcher gravity.Launcher) []menuItem {
	host := func(visibility rooms.Visibility) action {
		opener := session.HubGravityHost{User: r.User, Launcher: launcher, Visibility: visibility}
		return func(ctx context.Context) error { return r.playGravity(ctx, opener) }
	}
	return []menuItem{
		{key: 'h', label: "Host a game", help: "Anyone on this server can join you.", action: host(rooms.Public)},
		{key: 'p', label: "Private game", help: "For a friend to whom you give its code.", action: host(rooms.Private)},
		{
			key: 'j', label: "Join a game",
			help:   "Pick somebody who is waiting, or enter a code.",
			action: r.gravityRoomsPage,
		},
	}
}

func (r *Remote) gravityRoomsPage(ctx context.Context) error {
	pageCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	pollAndRedraw(pageCtx, r.Terminal, func() {}) // items reads the rooms at each redraw
	enterCode := menuItem{
		key: 'c', label: "Enter a code",
		help: "Players who host a public game show here.",
		action: func(ctx context.Context) error {
			return r.askCode(ctx, func(code string) error { return r.playByCode(ctx, code) })
		},
	}
	items := func() []menuItem {
		var items []menuItem
		for _, room := range r.User.OpenGravityRooms() {
			items = append(items, menuItem{label: room.HostName(), action: func(ctx context.Context) error {
				return r.playGravity(ctx, session.HubGravityJoin{User: r.User, Room: room})
			}})
		}
		return append(items, enterCode)
	}
	return r.runPage(ctx, page{title: "Waiting for a partner", items: items})
}
