package lobby

import (
	"context"
	"errors"
	"fmt"
	"net/netip"

	"flipfire/levels"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/play"
	"flipfire/ui/term"
)

// BikesSolo plays against bots, from the waiting room or else at once.
func (l *Local) BikesSolo(ctx context.Context, setup wire.Setup, atOnce bool) error {
	return l.ownServer(ctx, setup, atOnce, func(_ *server.Server, session *client.Client) error {
		return l.Bikes(ctx, session, play.BikesOptions{Arenas: ownArenas(setup)})
	})
}

// BikesHost serves on listen while the player is in the main room, and after that for any guests who play on.
func (l *Local) BikesHost(ctx context.Context, setup wire.Setup, listen string) error {
	return l.ownServer(ctx, setup, false, func(own *server.Server, session *client.Client) error {
		bound, err := own.Listen(l.Network, listen)
		if err != nil {
			return err
		}
		invitation, stop := l.advertise(levels.Bikes, bound)
		defer stop()
		playing, leave := context.WithCancelCause(ctx)
		defer leave(nil)
		finishInterrupt := l.DeferInterrupt(func() bool {
			if playing.Err() != nil || !guestsPlayOn(own) {
				return false
			}
			leave(term.ErrInterrupted)
			return true
		})
		defer finishInterrupt()
		err = l.Bikes(playing, session, play.BikesOptions{
			Invite: func(string) []string { return invitation() }, Arenas: ownArenas(setup), Hosted: own,
		})
		if ctx.Err() != nil || !guestsPlayOn(own) {
			return err
		}
		leave(nil)
		session.Leave()
		return l.serveGuests(ctx, own)
	})
}

// guestsPlayOn reports whether any guests have a game without the host: in a room of their own, or with each other.
func guestsPlayOn(own *server.Server) bool {
	guests := own.Guests()
	return guests.Elsewhere > 0 || guests.MainPlayers > 1
}

var errGuestsGone = errors.New("the guests have gone")

// serveGuests keeps serving for a host who has left the room, until the guests have gone or the host stops it.
func (l *Local) serveGuests(ctx context.Context, own *server.Server) error {
	serving, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	every(serving, l.Terminal, func() {
		if own.Guests() == (server.Guests{}) {
			stop(errGuestsGone)
		}
	})
	// Esc and the first entry do nothing, so that a key too many on the way out ends nobody's match.
	err := l.show(serving, page{title: "Guests are still playing", top: true, items: func() []item {
		guests := own.Guests()
		about := fmt.Sprintf("The server runs while this page shows, and stops when the last guest leaves. Guests: %d.",
			guests.MainPlayers+guests.Elsewhere)
		items := []item{
			{0, "Keep serving until they have gone", about, func(context.Context) error { return nil }},
			{0, "Stop the server now", "This ends their matches. So does Ctrl-C.", func(context.Context) error { return errBack }},
		}
		if request, waiting := own.JoinRequest(); waiting {
			items = append(items, item{0, "Answer " + request.Name, request.Question(), func(ctx context.Context) error {
				return l.joinRequestPage(ctx, own, request)
			}})
		}
		return items
	}})
	if errors.Is(err, errGuestsGone) {
		return nil
	}
	return err
}

func (l *Local) joinRequestPage(ctx context.Context, own *server.Server, request server.JoinRequest) error {
	answer := func(admit bool) func(context.Context) error {
		return func(context.Context) error {
			own.Answer(request.ID, admit)
			return errBack
		}
	}
	return l.show(ctx, page{title: "Somebody asks to join", items: fixedItems(
		item{0, "Decide later", request.Question(), func(context.Context) error { return errBack }},
		item{0, "Let " + request.Name + " in", request.Question(), answer(true)},
		item{0, "Refuse " + request.Name, request.Question(), answer(false)},
	)})
}

// ownServer calls use with a server that nobody else can reach yet, and a session that owns its room.
func (l *Local) ownServer(ctx context.Context, setup wire.Setup, ready bool, use func(*server.Server, *client.Client) error) error {
	own, err := server.New(server.Config{Main: &setup, Seed: l.Seed, Trusted: l.Trusted})
	if err != nil {
		return err
	}
	defer own.Close()
	inside := link.NewMemory().Host(insideAddr)
	addr, err := own.ListenInProcess(inside, ":0")
	if err != nil {
		return err
	}
	session, err := client.Dial(ctx, client.Config{
		Network: inside, Addr: addr.String(), InProcess: true, Name: l.Name, Join: wire.Join{Ready: ready},
	})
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
