package headless

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

// BikesPlayer is a bot that plays Bikes through a client, as a person would.
type BikesPlayer struct {
	client.Config
	Strength bot.Strength
	Seed     uint64
}

// BikesDuel returns a match of one round for two, in an arena so small that bots
// of the strength bot.Hard end it within seconds.
func BikesDuel() wire.Setup {
	arena := &wire.Arena{
		Name: "duel", Title: "Duel", Width: bikes.MinWidth, Height: bikes.MinHeight,
		Spawns: []bikes.Cell{{Column: 1, Row: 1}, {Column: bikes.MinWidth - 2, Row: bikes.MinHeight - 2}},
	}
	return wire.Setup{Settings: wire.Settings{Seats: 2, Rounds: 1, Strength: bot.Hard}, Custom: arena}
}

// BikesJoin plays one match on a server. In a room of its own it waits for every seat to fill.
// If joined is not nil, it is told the room's code on arrival.
func BikesJoin(ctx context.Context, player BikesPlayer, joined func(code string)) Report {
	session, err := client.Dial(ctx, player.Config)
	if err != nil {
		return Report{}.Ended(err)
	}
	defer session.Leave()
	view := session.View()
	if joined != nil {
		joined(view.Room.Code)
	}
	rider := newBikesRider(session, player.Strength, player.Seed)
	played := false // a result that was there on arrival is of someone else's match
	err = tickloop.Run(ctx, func(time.Duration) bool {
		rider.tick()
		played = played || view.Phase.Live()
		over := played && view.Phase == wire.MatchOver
		if !over {
			rider.readyUp()
		}
		return !over && view.Err == nil && (!played || view.Phase != wire.Waiting)
	})
	report := bikesReport(view)
	switch {
	case played && view.Phase == wire.MatchOver:
		report.Winner = view.Players[view.Winner].Name
		return report.Ended(nil)
	case errors.Is(err, context.DeadlineExceeded) && !played && view.Room.Owner != view.You:
		err = errors.New("time ran out before the match started; the other players must be ready too")
	case errors.Is(err, context.DeadlineExceeded) && !played:
		err = errors.New("time ran out before the seats were full; add players or bots, or allow longer")
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("time ran out in round %d; allow longer or play fewer rounds", view.Round)
	case err == nil && view.Err != nil:
		err = view.Err
	case err == nil:
		err = errors.New("the other players left before the match was over; play again")
	}
	return report.Ended(err)
}

func bikesReport(view *client.View) Report {
	report := Report{Scores: map[string]int{}, Corrections: new(view.Corrections), UDPBlocked: view.UDPBlocked}
	for _, player := range view.Players {
		if player.Name != "" {
			report.Scores[player.Name] = player.Score
		}
	}
	return report
}

// BikesHost serves config.Main on listen, and plays one match in it. Of the player's
// Config it uses Name, and Network to listen on. If listening is not nil, it is told the
// address bound.
func BikesHost(ctx context.Context, config server.Config, listen string, player BikesPlayer, listening func(netip.AddrPort)) Report {
	host, err := server.New(config)
	if err != nil {
		return Report{}.Ended(err)
	}
	defer host.Close()
	// The host takes its seat first, and so owns the room.
	outside := player.Network
	player.Network = link.NewMemory().Host(netip.IPv6Loopback())
	inside, err := host.ListenInProcess(player.Network, ":0")
	if err != nil {
		return Report{}.Ended(err)
	}
	player.Addr = inside.String()
	player.Join = wire.Join{}
	player.InProcess = true
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	return BikesJoin(ctx, player, func(string) {
		if outside == nil {
			return
		}
		if bound, err := host.Listen(outside, listen); err != nil {
			fail(err)
		} else if listening != nil {
			listening(bound)
		}
	})
}

// BikesSolo plays one match against bots, with no sockets.
func BikesSolo(ctx context.Context, setup wire.Setup, player BikesPlayer) Report {
	if setup.Bots < 1 {
		return Report{}.Ended(errors.New("a solo match needs an opponent; add a bot"))
	}
	setup.Seats, player.Network = min(setup.Seats, setup.Bots+1), nil
	return BikesHost(ctx, server.Config{Main: &setup, Seed: player.Seed}, "", player, nil)
}

// bikesRider is a bot at a client's controls.
type bikesRider struct {
	session *client.Client
	bot     *bot.Bot
}

func newBikesRider(session *client.Client, strength bot.Strength, seed uint64) *bikesRider {
	return &bikesRider{session: session, bot: bot.New(strength, seed)}
}

func (r *bikesRider) tick() {
	view := r.session.View()
	r.session.Tick(r.bot.Input(&view.Scene, view.Seat))
}

// readyUp marks the player ready for a match. A guest is ready at once, which leaves the start
// to the room's owner. An owner waits until people and bots fill the seats.
func (r *bikesRider) readyUp() {
	view := r.session.View()
	if view.Phase.Live() || view.Room.Quick || view.Me().Seat == bikes.Nobody || r.session.Ready() {
		return
	}
	if room := &view.Room; room.Owner != view.You || room.Seated()+room.Settings.Bots >= room.Settings.Seats {
		r.session.SetReady(true)
	}
}
