package play

import (
	"image"
	"strconv"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/client"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

func drawBikesHUD(c canvas.Canvas, view *client.View) {
	const pingWidth = 6
	const besideName = len("1  *** 0/3 ")
	drawPing(c, view.Ping)
	players := 0
	for _, player := range view.Players {
		if player.Name != "" {
			players++
		}
	}
	slotWidth := min(30, (c.Width-pingWidth)/max(1, players))
	left := 0
	for i, player := range view.Players {
		if player.Name == "" {
			continue
		}
		seat := bikes.Seat(i)
		style := scene.SeatColour(seat).Style()
		if seat == view.Seat {
			style = style.Bold()
		}
		x := scene.SeatBadge(c, left, 0, seat) + 1
		x = drawClipped(c, x, 0, slotWidth-besideName, player.Name, style) + 1
		for hit := range int8(bikes.FullHealth) {
			if hit < view.Bikes[seat].Health {
				x += c.Set(x, 0, c.Glyph('*', '♥'), style)
			} else {
				x += c.Set(x, 0, '.', canvas.Dim.Style())
			}
		}
		x = c.Text(x+1, 0, strconv.Itoa(player.Score), canvas.Plain.Bold())
		x = c.Text(x, 0, "/", canvas.Dim.Style())
		c.Text(x, 0, strconv.Itoa(view.Room.Settings.Wins), canvas.Dim.Style())
		left += slotWidth
	}
}

// drawBikesNotices draws the messages that lie over the arena.
func drawBikesNotices(c canvas.Canvas, view *client.View) {
	if !view.Phase.Live() {
		return
	}
	drawRoundNotice(c, view)
	if !view.Reconnecting {
		drawNetworkNotice(c, view)
	}
}

func drawRoundNotice(c canvas.Canvas, view *client.View) {
	const warning = 3 * tick.Second
	left := view.Countdown()
	switch {
	case left > 0:
		count := strconv.Itoa(int((3*left + bikes.Countdown - 1) / bikes.Countdown))
		inside := c.Panel(20, scene.BannerHeight+2, "Round "+strconv.Itoa(view.Round), canvas.Yellow)
		scene.Banner(inside, image.Pt((inside.Width-scene.BannerWidth(count))/2, 1), count, canvas.Yellow)
	case view.Phase == bikes.RoundOver && view.Winner == bikes.Nobody:
		drawNotice(c, 0, "Nobody is left: a draw", canvas.Yellow)
	case view.Phase == bikes.RoundOver:
		drawNotice(c, 0, view.Players[view.Winner].Name+" wins the round", scene.SeatColour(view.Winner))
	case view.Seat == bikes.Nobody && view.Me().Seat != bikes.Nobody:
		drawNotice(c, 0, "You play in the next round", canvas.Cyan)
	case view.Seat != bikes.Nobody && view.Bikes[view.Seat].Health == 0:
		drawNotice(c, 0, "Wrecked. You play again next round", canvas.Dim)
	case view.Now > bikes.ZoneCloses-warning && view.Now < bikes.ZoneCloses+warning:
		drawNotice(c, 0, "The arena is closing in", canvas.Red)
	}
}

func drawNetworkNotice(c canvas.Canvas, view *client.View) {
	switch {
	case view.Silent:
		drawNotice(c, c.Height-1, "Waiting for the server", canvas.Yellow)
	case view.UDPBlocked:
		drawNotice(c, c.Height-1, "UDP is blocked: playing over TCP", canvas.Yellow)
	}
}
