package lobby

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"flipfire/game/gravity"
	"flipfire/game/gravity/offline"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/gravity/peer"
	"flipfire/ui/play"
	"flipfire/ui/term"
)

// Remote is the lobby of an SSH player. Nothing in it leads to the server's files or its real network.
type Remote struct {
	*Lobby
	House *House
	Addr  netip.Addr
	// Key is the fingerprint of the player's key, or empty for a guest.
	Key string

	guest string // stands in for Key, so that a room's owner can keep a guest out
}

// Command is what an SSH command asks for.
type Command func(context.Context, *Remote) error

// ParseCommand returns the way that a command stands for. With no command it is the lobby.
func ParseCommand(command string) (Command, error) {
	words := strings.Fields(strings.ToLower(command))
	switch command := strings.Join(words, " "); {
	case command == "":
		return func(ctx context.Context, v *Remote) error { return v.run(ctx) }, nil
	case command == "bikes":
		return resuming(func(ctx context.Context, v *Remote) error { return v.ride(ctx, wire.Join{Quick: true}) }), nil
	case command == "gravity":
		return resuming(func(ctx context.Context, v *Remote) error { return v.sitDown(ctx, gravity.Unity, anyTable) }), nil
	case command == "gravity solo", command == "gravity couch":
		return func(ctx context.Context, v *Remote) error {
			return v.GravityAlone(ctx, offline.Options{}, play.GravityOptions{Couch: words[1] == "couch"})
		}, nil
	case len(words) == 2 && words[0] == "join":
		return func(ctx context.Context, v *Remote) error { return v.joinCode(ctx, words[1]) }, nil
	}
	return nil, fmt.Errorf("there is no command %q here; give none for the lobby, or bikes, gravity, gravity solo or join CODE", command)
}

// resuming returns way, but for a player whose game is being held.
func resuming(way Command) Command {
	return func(ctx context.Context, v *Remote) error {
		if held := v.House.take(v.Key); held != nil {
			return held.resume(ctx, v)
		}
		return way(ctx, v)
	}
}

func (v *Remote) run(ctx context.Context) error {
	resume := func(ctx context.Context) error {
		return resuming(func(context.Context, *Remote) error { return nil })(ctx, v)
	}
	v.Err = errors.Join(v.Err, resume(ctx))
	bikes := func(ctx context.Context) error { return v.roomsPage(ctx, v.bikesServer(), v.ride) }
	return v.title(ctx, bikes, v.gravityMenu, func() []item {
		if !v.House.holds(v.Key) {
			return nil
		}
		return []item{{'r', "Return to your game", "Your other connection dropped, and its seat is held.", resume}}
	})
}

// holdIfDropped keeps game, and says so, if the player did not choose to go and can be known again.
func (v *Remote) holdIfDropped(ctx context.Context, game *heldGame) bool {
	cause := context.Cause(ctx)
	return v.Key != "" && (errors.Is(cause, term.ErrHungUp) || errors.Is(cause, context.Canceled)) && v.House.hold(v.Key, v.Addr, game)
}

func (v *Remote) bikesServer() client.Config {
	v.guest = cmp.Or(v.guest, rand.Text())
	return client.Config{
		Network:   v.House.memory.Host(v.Addr),
		Addr:      v.House.bikes.String(),
		Identity:  v.House.secret + cmp.Or(v.Key, v.guest),
		InProcess: true,
	}
}

func codeInvitation(code string) []string {
	return []string{"A friend enters the code " + code + " in the lobby,", "or ends their ssh -t command with: join " + code}
}

func (v *Remote) ride(ctx context.Context, join wire.Join) error {
	config := v.bikesServer()
	config.Join = join
	session, err := v.dial(ctx, config)
	if err != nil {
		return err
	}
	defer func() {
		again := wire.Join{Code: session.View().Room.Code, Spectate: join.Spectate}
		if v.holdIfDropped(ctx, &heldGame{abandon: func() {}, resume: func(ctx context.Context, v *Remote) error { return v.ride(ctx, again) }}) {
			session.Close() // the server holds the seat
		} else {
			session.Leave()
		}
	}()
	return v.Bikes(ctx, session, play.BikesOptions{Invite: codeInvitation})
}

func (v *Remote) gravityMenu(ctx context.Context) error {
	return v.gravityPage(ctx, play.Campaign, func(launcher gravity.Launcher) []item {
		host := func(wish seating) func(context.Context) error {
			return func(ctx context.Context) error { return v.sitDown(ctx, launcher, wish) }
		}
		return []item{
			{'h', "Host a game", "Anyone on this server can join you.", host(publicTable)},
			{'p', "Private game", "For a friend to whom you give its code.", host(privateTable)},
			{'j', "Join a game", "Pick somebody who is waiting, or enter a code.", v.tablePage},
		}
	})
}

func (v *Remote) tablePage(ctx context.Context) error {
	listing, stop := context.WithCancel(ctx)
	defer stop()
	every(listing, v.Terminal, func() {}) // the tables are read as the page is drawn
	return v.show(ctx, page{title: "Waiting for a partner", items: func() (items []item) {
		for _, t := range v.House.openTables() {
			items = append(items, item{label: t.host, do: func(ctx context.Context) error { return v.joinTable(ctx, t) }})
		}
		return append(items, item{'c', "Enter a code", "Players who host a public game show here.", func(ctx context.Context) error {
			return v.askCode(ctx, func(code string) error { return v.joinCode(ctx, code) })
		}})
	}})
}

func (v *Remote) joinCode(ctx context.Context, code string) error {
	if len(code) != tableCodeLength {
		return v.ride(ctx, wire.Join{Code: code})
	}
	t := v.House.tableCalled(code)
	if err := v.House.gate.CountCodeAttempt(v.Addr, t != nil); err != nil {
		return err
	}
	if t == nil {
		return fmt.Errorf("no game has the code %q; check it with whoever gave it to you", strings.ToUpper(code))
	}
	v.House.abandon(v.Key) // it may be the very seat that is wanted
	return v.joinTable(ctx, t)
}

func (v *Remote) sitDown(ctx context.Context, launcher gravity.Launcher, wish seating) error {
	t, hosts, err := v.House.seat(peer.Options{Name: v.Name, Launcher: launcher}, wish)
	switch {
	case err != nil:
		return err
	case hosts:
		invitation := func() []string { return codeInvitation(t.code) }
		return v.pair(ctx, t, play.GravityOptions{Invitation: invitation, Levels: play.Campaign()})
	}
	return v.joinTable(ctx, t)
}

func (v *Remote) joinTable(ctx context.Context, t *table) error {
	game, err := peer.Join(ctx, v.House.memory.Host(v.Addr), t.addr.String(), peer.Options{Name: v.Name})
	if err != nil {
		return err
	}
	return v.pair(ctx, game, play.GravityOptions{})
}

// pair plays game and closes it. A game that is held gets no ticks, so the partner sees it as lost.
func (v *Remote) pair(ctx context.Context, game peer.Peer, options play.GravityOptions) error {
	defer func() {
		held := &heldGame{
			abandon: func() { _ = game.Close() },
			resume:  func(ctx context.Context, v *Remote) error { return v.pair(ctx, game, options) },
		}
		if !v.holdIfDropped(ctx, held) {
			held.abandon()
		}
	}()
	return v.Gravity(ctx, game, options)
}
