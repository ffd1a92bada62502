package integration

import (
	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/net/bikes/client"
)

// botPlayer is a client whose input comes from a bot.
type botPlayer struct {
	session *client.Client
	bot     *bot.Bot
}

func (p botPlayer) tick() {
	view := p.session.View()
	p.session.Tick(p.bot.Input(&view.Scene, view.Seat))
}

// readyWhenFull marks a guest ready at once, and a room's owner when every seat is taken.
func (p botPlayer) readyWhenFull() {
	view := p.session.View()
	if view.Phase != bikes.Waiting || p.session.Ready() {
		return
	}
	if view.Room.Owner != view.You || view.Room.Seated() == view.Room.Settings.Seats {
		p.session.SetReady(true)
	}
}
