package play

import (
	"image"
	"strconv"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/client"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// drawPing ends a HUD with the round trip, and returns where that starts.
func drawPing(c canvas.Canvas, ping time.Duration) int {
	const poor = 200 * time.Millisecond
	ink := canvas.Dim
	if ping > poor {
		ink = canvas.Red
	}
	return c.Right(0, strconv.FormatInt(ping.Milliseconds(), 10)+"ms", ink.Style())
}

// clipped draws text cut to a width, and returns the column after it.
func clipped(c canvas.Canvas, x, y, width int, text string, style canvas.Style) int {
	return x + min(width, c.Sub(image.Rect(x, y, x+width, y+1)).Text(0, 0, text, style))
}

func drawBikesHUD(c canvas.Canvas, view *client.View) {
	const pingWidth, besideName = 6, len("1  *** 0/3 ")
	drawPing(c, view.Ping)
	riders := 0
	for _, player := range view.Players {
		riders += min(1, len(player.Name))
	}
	share := min(30, (c.Width-pingWidth)/max(1, riders))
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
		x := clipped(c, scene.SeatBadge(c, left, 0, seat)+1, 0, share-besideName, player.Name, style) + 1
		for hit := range int8(bikes.FullHealth) {
			if hit < view.Bikes[seat].Health {
				x += c.Set(x, 0, c.Glyph('*', '♥'), style)
			} else {
				x += c.Set(x, 0, '.', canvas.Dim.Style())
			}
		}
		x = c.Text(x+1, 0, strconv.Itoa(player.Score), canvas.Plain.Bold())
		c.Text(c.Text(x, 0, "/", canvas.Dim.Style()), 0, strconv.Itoa(view.Room.Settings.Rounds), canvas.Dim.Style())
		left += share
	}
}

func drawBikesNotices(c canvas.Canvas, view *client.View) {
	const warning = 3 * tick.Second
	switch left := view.Countdown(); {
	case left > 0:
		count := strconv.Itoa(int((3*left + bikes.Countdown - 1) / bikes.Countdown))
		inside := c.Panel(20, scene.BannerHeight+2, "Round "+strconv.Itoa(view.Round), canvas.Yellow)
		scene.Banner(inside, image.Pt((inside.Width-scene.BannerWidth(count))/2, 1), count, canvas.Yellow)
	case view.Phase == bikes.RoundOver && view.Winner == bikes.Nobody:
		notice(c, 0, "Nobody is left: a draw", canvas.Yellow)
	case view.Phase == bikes.RoundOver:
		notice(c, 0, view.Players[view.Winner].Name+" wins the round", scene.SeatColour(view.Winner))
	case view.Phase != bikes.Playing:
	case view.Seat == bikes.Nobody && view.Me().Seat != bikes.Nobody:
		notice(c, 0, "You ride in the next round", canvas.Cyan)
	case view.Seat != bikes.Nobody && view.Bikes[view.Seat].Health == 0:
		notice(c, 0, "Wrecked. You ride again next round", canvas.Dim)
	case view.Now > bikes.ZoneCloses-warning && view.Now < bikes.ZoneCloses+warning:
		notice(c, 0, "The arena is closing in", canvas.Red)
	}
	switch {
	case view.Reconnecting || !view.Phase.Live():
	case view.Silent:
		notice(c, c.Height-1, "Waiting for the server", canvas.Yellow)
	case view.UDPBlocked:
		notice(c, c.Height-1, "UDP is blocked: playing over TCP", canvas.Yellow)
	}
}
