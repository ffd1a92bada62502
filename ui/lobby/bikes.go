package lobby

import (
	"context"
	"errors"
	"fmt"

	"flipfire/game/bikes"
	"flipfire/levels"
	"flipfire/net/bikes/server"
	"flipfire/ui/play"
	"flipfire/ui/session"
	"flipfire/ui/term"
)

// showBikes lets the player play an open session until they leave. As a room's owner they may pick
// from arenas, beside the server's. The caller closes the session.
func (l *Lobby) showBikes(ctx context.Context, game *session.Bikes, arenas []*bikes.Arena) error {
	options := play.BikesOptions{Arenas: arenas}
	switch {
	case game.Bound.IsValid():
		return l.showHostedBikes(ctx, game, options)
	case game.JoinedAddr != "":
		options.Invite = func(code string) []string { return serverRoomInvitation(game.JoinedAddr, code) }
	case game.OnHub():
		options.Invite = hubInvitation
	}
	return l.Bikes(ctx, game.Client, options)
}

// showHostedBikes is showBikes for a host. When they leave the room, by the menu or by a first Ctrl-C,
// their server goes on for any guests who can play without them.
func (l *Lobby) showHostedBikes(ctx context.Context, game *session.Bikes, options play.BikesOptions) error {
	playCtx, leaveRoom := context.WithCancelCause(ctx)
	defer leaveRoom(nil)
	invitation := l.hostInvitation(playCtx, levels.Bikes, game.Bound)
	options.Invite = func(string) []string { return invitation() }
	options.Hosted = game.Server

	finishInterrupt := l.DeferInterrupt(func() bool {
		if playCtx.Err() != nil || !guestsCanContinue(game.Server) {
			return false
		}
		leaveRoom(term.ErrInterrupted)
		return true
	})
	defer finishInterrupt()

	err := l.Bikes(playCtx, game.Client, options)
	if ctx.Err() != nil || !guestsCanContinue(game.Server) {
		return err
	}
	leaveRoom(nil)
	game.Client.Leave()
	return l.keepServingPage(ctx, game.Server)
}

// guestsCanContinue reports whether any guests have a game without the host: in another room, or with each other.
func guestsCanContinue(own *server.Server) bool {
	guests := own.Guests()
	return guests.Elsewhere > 0 || guests.MainPlayers > 1
}

var errGuestsGone = errors.New("the guests have gone")

// keepServingPage is for a host who has left the room. It shows until the guests have gone or the host closes it.
func (l *Lobby) keepServingPage(ctx context.Context, own *server.Server) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	pollAndRedraw(ctx, l.Terminal, func() {
		if own.Guests() == (server.Guests{}) {
			cancel(errGuestsGone)
		}
	})
	items := func() []menuItem {
		const help = "The server runs while this page shows, and stops when the last guest leaves. Guests: %d."
		guests := own.Guests()
		items := []menuItem{
			{
				label:  "Keep serving until they have gone",
				help:   fmt.Sprintf(help, guests.MainPlayers+guests.Elsewhere),
				action: func(context.Context) error { return nil },
			},
			{label: "Stop the server now", help: "This ends their matches. So does Ctrl-C.", action: closePage},
		}
		if request, waiting := own.JoinRequest(); waiting {
			items = append(items, menuItem{
				label:  "Answer " + request.Name,
				help:   request.Question(),
				action: func(ctx context.Context) error { return l.joinRequestPage(ctx, own, request) },
			})
		}
		return items
	}
	// Esc and the first item do nothing, so that a key too many on the way out of the room ends nobody's match.
	err := l.runPage(ctx, page{title: "Guests are still playing", items: items, ignoreEsc: true})
	if errors.Is(err, errGuestsGone) {
		return nil
	}
	return err
}

func (l *Lobby) joinRequestPage(ctx context.Context, own *server.Server, request server.JoinRequest) error {
	answer := func(admit bool) action {
		return func(context.Context) error {
			own.Answer(request.ID, admit)
			return errClosePage
		}
	}
	return l.runPage(ctx, page{title: "Somebody asks to join", items: fixedItems(
		menuItem{label: "Decide later", help: request.Question(), action: closePage},
		menuItem{label: "Let " + request.Name + " in", help: request.Question(), action: answer(true)},
		menuItem{label: "Refuse " + request.Name, help: request.Question(), action: answer(false)},
	)})
}
