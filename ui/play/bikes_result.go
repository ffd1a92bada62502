package play

import (
	"fmt"
	"slices"
	"strings"

	"flipfire/game/bikes"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// drawBikesResult shows how match ended. The view may already hold a later state.
func drawBikesResult(c canvas.Canvas, match *wire.Match, view *client.View) {
	var ranking []bikes.Seat
	for seat, player := range match.Players {
		if player.Name != "" {
			ranking = append(ranking, bikes.Seat(seat))
		}
	}
	slices.SortStableFunc(ranking, func(a, b bikes.Seat) int { return match.Players[b].Score - match.Players[a].Score })
	winner := match.Players[match.Winner]
	headline := winner.Name + " wins the match"
	if winner.Member == view.You {
		headline = "You win the match!"
	}
	if chat := view.Chat; len(chat) > 0 && chat[len(chat)-1].From != "" {
		last := c.Rows(c.Height-1, c.Height)
		last.Clear()
		drawChatLine(last, 0, chat[len(chat)-1])
	}
	colour := scene.SeatColour(match.Winner)
	c = c.Panel(48, len(ranking)+6, "Result", colour)
	drawNotice(c, 1, headline, colour)
	for i, seat := range ranking {
		y := 3 + i
		player := match.Players[seat]
		style := scene.SeatColour(seat).Style()
		x := scene.SeatBadge(c, 3, y, seat) + 1
		drawClipped(c, x, y, 18, player.Name, style)
		stars := strings.Repeat(string(c.Glyph('*', '★')), min(9, player.Score))
		c.Text(24, y, fmt.Sprintf("%2d %s", player.Score, stars), style.Bold())
		isReady := func(m wire.Member) bool { return m.ID == player.Member && m.Ready }
		if slices.ContainsFunc(view.Room.Members, isReady) && !view.Room.Quick {
			c.Right(y, "ready  ", canvas.Green.Bold())
		}
	}
	drawResultHints(c.Rows(c.Height-2, c.Height-1), view)
}

func drawResultHints(c canvas.Canvas, view *client.View) {
	chatHint := canvas.Hint{Key: "T", Action: "chat"}
	switch {
	case view.Err != nil:
		c.Hints(0, []canvas.Hint{{Key: "Enter", Action: "leave"}})
	case view.Room.Quick:
		c.Centre(0, "The next match starts in a moment", canvas.Dim.Style())
	case view.Phase == bikes.Waiting:
		c.Hints(0, []canvas.Hint{{Key: "Enter", Action: "see the new rules"}, chatHint, menuHint})
	case view.Seat != bikes.Nobody:
		c.Hints(0, []canvas.Hint{{Key: "Enter", Action: "rematch"}, chatHint, {Key: "Tab", Action: "room"}, menuHint})
	}
}
