package play

import (
	"context"

	"flipfire/game/bikes"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
)

// BikesOptions is what a waiting room offers. The zero value is usable.
type BikesOptions struct {
	// Invite returns a few lines on how a friend gets into the room with a code.
	Invite func(code string) []string
	// Arenas are the player's own, for an owner to pick beside the server's.
	Arenas []*bikes.Arena
	// Hosted, if set, is the server that the player hosts. They answer its join requests.
	Hosted *server.Server
}

// Bikes plays a session until the player leaves, which gives nil.
func (c Console) Bikes(ctx context.Context, session *client.Client, options BikesOptions) error {
	g := &bikesGame{Console: c, session: session, view: session.View(), keys: c.Keys(), hosted: options.Hosted}
	g.room = bikesRoom{BikesOptions: options, session: session, view: g.view}
	g.updateScreen()
	g.guard = keyGuard{} // the first screen has no previous one to guard against
	return c.run(ctx, g)
}

// bikesScreen is the screen that is shown, which decides what keys do.
type bikesScreen uint8

const (
	bikesRoomScreen bikesScreen = iota
	bikesPlayScreen
	bikesResultScreen
)

// bikesGame shows a Bikes session and passes the player's keys to it.
type bikesGame struct {
	Console
	session *client.Client
	view    *client.View
	keys    controls.Bindings
	pad     controls.Pad
	hosted  *server.Server

	screen bikesScreen
	// guard blocks the keys of the screen guardFrom, which has just been replaced.
	guard     keyGuard
	guardFrom bikesScreen

	field bikesField
	hints hintCache
	room  bikesRoom
	chat  *chatInput // nil unless typing
	// result is the last match that ended. It shows until this player dismisses it or another match starts.
	result wire.Match
}

func (g *bikesGame) tick() (bool, error) {
	round := g.view.RoundID
	g.session.Tick(g.pad.Bikes())
	g.guard.tick()
	if g.view.RoundID != round && !g.pad.Releases {
		g.pad.Clear() // or a key tapped in the last round would still drive in this one
	}
	g.updateScreen()
	if g.view.Err != nil {
		g.chat = nil
		if g.screen != bikesResultScreen { // a result stays until it is dismissed
			return false, g.view.Err
		}
	}
	g.room.tick()
	return g.view.Phase.Live() && !g.view.Paused, nil
}

// updateScreen changes the screen when a match starts, ends or is called off.
func (g *bikesGame) updateScreen() {
	before := g.screen
	v := g.view
	switch {
	case v.Phase.Live():
		g.screen = bikesPlayScreen
	case v.Phase == bikes.MatchOver:
		if g.screen == bikesPlayScreen || v.RoundID != g.result.RoundID {
			g.screen = bikesResultScreen
		}
		g.result = v.Match
	case g.screen == bikesPlayScreen:
		g.screen = bikesRoomScreen
	}
	if g.screen != before && before != bikesResultScreen {
		g.guard.start(resultGuardTime)
		g.guardFrom = before
	}
}

func (g *bikesGame) pause(paused bool) {
	g.pad.Clear()
	if !paused || len(g.view.Room.Members) == 1 {
		g.session.Pause(paused)
	}
}

// joinRequest returns the request that the host is to answer next, if there is one.
func (g *bikesGame) joinRequest() (joinRequest, bool) {
	if g.hosted == nil {
		return joinRequest{}, false
	}
	request, waiting := g.hosted.JoinRequest()
	if !waiting {
		return joinRequest{}, false
	}
	answer := func(admit bool) { g.hosted.Answer(request.ID, admit) }
	return joinRequest{request.Name, request.Question(), answer}, true
}

func (g *bikesGame) choices() (choices []menuEntry) {
	if request, waiting := g.joinRequest(); waiting {
		choices = request.choices()
	}
	if g.view.Room.Owner != g.view.You || g.view.Phase == bikes.Waiting {
		return choices
	}
	live := g.view.Phase.Live()
	return append(choices, menuEntry{"Restart from round 1", func() {
		// A match may have ended or begun behind the menu.
		if g.view.Phase != bikes.Waiting && g.view.Phase.Live() == live {
			g.session.Restart()
		}
	}})
}

func (g *bikesGame) draw(c canvas.Canvas) {
	hud, field, hints := splitFrame(c)
	if g.screen == bikesRoomScreen {
		g.room.draw(c, g.chat)
	} else {
		g.field.draw(field, g.view, g.Store.ReducedMotion)
		drawBikesHUD(hud, g.view)
		drawBikesNotices(field, g.view)
		if g.screen == bikesResultScreen {
			drawBikesResult(field, &g.result, g.view)
		}
		g.hints.draw(hints, g.ReportsReleases(), g.playHints)
		if g.chat != nil {
			g.chat.draw(hints)
		}
	}
	if request, waiting := g.joinRequest(); waiting {
		request.draw(c.Rows(0, c.Height-3)) // above the room's line of chat
	}
	switch {
	case g.view.Err != nil:
		for y, line := range canvas.Wrap(g.view.Err.Error(), field.Width-2) {
			drawNotice(field, 1+y, line, canvas.Red)
		}
	case g.view.Reconnecting:
		drawNotice(field, field.Height/2, "Connection lost. Reconnecting: your seat is held.", canvas.Red)
	}
}
