package headless

import (
	"context"
	"errors"
	"fmt"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/net/bikes/client"
	"flipfire/net/link"
	"flipfire/net/tickloop"
	"flipfire/ui/session"
)

// PlayBikes opens a session, lets a bot play one match in it, and closes it. The bot draws from player.Seed.
// In a room of its own, it waits until people and bots fill every seat.
func PlayBikes(ctx context.Context, opener session.BikesOpener, player session.Player) Report {
	game, err := opener.Open(ctx, player)
	if err != nil {
		return bikesOpenFailure(err)
	}
	return playBikesMatch(ctx, game, bot.New(bot.Normal, player.Seed))
}

func bikesOpenFailure(err error) Report {
	var report Report
	if errors.As(err, new(link.ListenError)) {
		report.Corrections = new(0) // a host is in its room before it listens, and reports as a player
	}
	return report.Ended(err)
}

// playBikesMatch lets a bot play one match, and then closes the session.
func playBikesMatch(ctx context.Context, game *session.Bikes, driver *bot.Bot) Report {
	defer game.Close()
	player := bikesBot{client: game.Client, bot: driver}
	view := game.Client.View()
	// A result that shows on arrival is of somebody else's match, so one counts only after play has been seen.
	started := false
	finished := func() bool { return started && view.Phase == bikes.MatchOver }
	err := tickloop.Run(ctx, func(time.Duration) bool {
		player.tick()
		started = started || view.Phase.Live()
		if finished() {
			return false
		}
		player.readyUp()
		abandoned := started && view.Phase == bikes.Waiting
		return view.Err == nil && !abandoned
	})

	report := bikesReport(view)
	switch {
	case finished():
		report.Winner = view.Players[view.Winner].Name
		return report.Ended(nil)
	case errors.Is(err, context.DeadlineExceeded):
		return report.Ended(bikesTimeoutError(view, started))
	case err != nil:
		return report.Ended(err)
	case view.Err != nil:
		return report.Ended(view.Err)
	default:
		return report.Ended(errors.New("the other players left before the match was over; play again"))
	}
}

func bikesTimeoutError(view *client.View, started bool) error {
	switch {
	case started:
		return fmt.Errorf("time ran out in round %d; allow longer or play fewer rounds", view.Round)
	case view.Room.Owner == view.You:
		return errors.New("time ran out before the seats were full; add players or bots, or allow longer")
	default:
		return errors.New("time ran out before the match started; the other players must be ready too")
	}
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

// bikesBot is a bot that plays through a client, and so sees only what a person would.
type bikesBot struct {
	client *client.Client
	bot    *bot.Bot
}

func (b bikesBot) tick() {
	view := b.client.View()
	b.client.Tick(b.bot.Input(&view.Scene, view.Seat))
}

// readyUp marks the player ready for a match. A guest is ready at once, which leaves the start
// to the room's owner. An owner waits until people and bots fill the seats.
func (b bikesBot) readyUp() {
	view := b.client.View()
	room := &view.Room
	// A quick-play room starts its matches by itself.
	roomWaits := !view.Phase.Live() && !room.Quick
	if !roomWaits || view.Me().Seat == bikes.Nobody || b.client.Ready() {
		return
	}
	seatsFull := room.Seated()+room.Settings.Bots >= room.Settings.Seats
	if room.Owner != view.You || seatsFull {
		b.client.SetReady(true)
	}
}
