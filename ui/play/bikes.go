package play

import (
	"context"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/bikes"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/term"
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
	g.followSession()
	g.guard = keyGuard{}
	return c.run(ctx, g)
}

// bikesScreen is what fills the window, and so what keys mean.
type bikesScreen uint8

const (
	bikesRoomScreen bikesScreen = iota
	bikesPlayScreen
	bikesResultScreen
)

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
	hints hintLine
	room  bikesRoom
	chat  *chatInput // nil unless typing
	// result is the last match that ended. It shows until this player dismisses it or another match starts.
	result wire.Match
}

func (g *bikesGame) press(event term.Event) bool {
	switch {
	case event.LostKeys:
		g.pad.Clear()
	case event.Stroke.Release:
		g.steer(event.Stroke)
	case g.chat != nil:
		if g.chat.press(event, g.session) {
			g.chat = nil
		}
		return true
	case g.guards(event):
		return true
	case g.view.Err != nil:
		if event.Is(tcell.KeyEnter) || event.Is(tcell.KeyEscape) {
			g.screen = bikesRoomScreen
		}
		return true
	case g.screen == bikesPlayScreen:
		g.steer(event.Stroke)
	case g.view.Room.Quick:
	case isChatKey(event):
		g.screen = bikesRoomScreen
		g.chat = newChatInput()
	case g.screen == bikesResultScreen:
		g.pressOnResult(event)
	case event.Key != nil:
		g.room.press(event.Key.Key())
	}
	return false
}

func (g *bikesGame) steer(stroke term.Stroke) {
	if stroke.Name != "" {
		action, _ := g.keys.Find(stroke)
		g.pad.Releases = g.ReportsReleases()
		g.pad.Stroke(stroke, action)
	}
}

func (g *bikesGame) pressOnResult(event term.Event) {
	switch {
	case event.Is(tcell.KeyTab), event.Is(tcell.KeyEnter) && g.view.Phase == bikes.Waiting:
		g.screen = bikesRoomScreen
	case event.Is(tcell.KeyEnter):
		g.session.SetReady(!g.session.Ready())
	}
}

// guards reports whether event is a key for the previous screen. After play, the guard lasts until such keys stop.
func (g *bikesGame) guards(event term.Event) bool {
	action, isArrow := g.keys.Find(event.Stroke)
	if g.guardFrom == bikesRoomScreen {
		return isArrow && g.guard.left > 0 // not extended, since holding an arrow is how to drive
	}
	if action == controls.None || !g.guard.blocks() {
		return false
	}
	g.guard.start(resultGuard)
	return true
}

func (g *bikesGame) tick() (bool, error) {
	round := g.view.RoundID
	g.session.Tick(g.pad.Bikes())
	g.guard.tick()
	if g.view.RoundID != round && !g.pad.Releases {
		g.pad.Clear() // or a tap in the last round would drive off in this one
	}
	g.followSession()
	if g.view.Err != nil {
		g.chat = nil
		if g.screen != bikesResultScreen { // a result stays until it is dismissed
			return false, g.view.Err
		}
	}
	g.room.tick()
	return g.view.Phase.Live() && !g.view.Paused, nil
}

// followSession changes the screen when a match starts, ends or is called off.
func (g *bikesGame) followSession() {
	before := g.screen
	switch v := g.view; {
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
		g.guard.start(resultGuard)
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
	return joinRequest{request.Name, request.Question(), func(admit bool) { g.hosted.Answer(request.ID, admit) }}, true
}

func (g *bikesGame) choices() (choices []choice) {
	if request, waiting := g.joinRequest(); waiting {
		choices = request.choices()
	}
	if g.view.Room.Owner != g.view.You || g.view.Phase == bikes.Waiting {
		return choices
	}
	live := g.view.Phase.Live()
	return append(choices, choice{"Restart from round 1", func() {
		// A match may have ended or begun behind the menu.
		if g.view.Phase != bikes.Waiting && g.view.Phase.Live() == live {
			g.session.Restart()
		}
	}})
}

func (g *bikesGame) draw(c canvas.Canvas) {
	hud, field, hints := layout(c)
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
			notice(field, 1+y, line, canvas.Red)
		}
	case g.view.Reconnecting:
		notice(field, field.Height/2, "Connection lost. Reconnecting: your seat is held.", canvas.Red)
	}
}

func (g *bikesGame) playHints() []canvas.Hint {
	key := g.keys.Label
	if g.view.Me().Seat == bikes.Nobody {
		return []canvas.Hint{{Key: "You", Action: "are watching"}, menuHint}
	}
	hints := []canvas.Hint{{Key: "Tap " + key(controls.Up), Action: "go"}, {Key: key(controls.Down), Action: "stop, reverse"}}
	if g.ReportsReleases() {
		hints = []canvas.Hint{{Key: "Hold " + key(controls.Up, controls.Down), Action: "drive"}}
	}
	return append(hints,
		canvas.Hint{Key: key(controls.Left, controls.Right), Action: "turn"}, canvas.Hint{Key: key(controls.Fire), Action: "fire"},
		canvas.Hint{Key: key(controls.NudgeLeft, controls.NudgeRight), Action: "fine aim"}, g.escapeHint())
}

func (g *bikesGame) help() helpPage {
	key := g.keys.Label
	return helpPage{
		"Three hits wreck a bike, and the last bike alive wins the round. After 30 seconds the arena closes in, " +
			"and the red zone burns. Your shots fly towards your +. " + schemeHelp(g.ReportsReleases()),
		[]canvas.Hint{
			{Key: key(controls.Up) + " or Up", Action: "drive forwards"},
			{Key: key(controls.Down) + " or Down", Action: "brake, then drive backwards"},
			{Key: key(controls.Left, controls.Right) + " or arrows", Action: "turn"},
			{Key: key(controls.NudgeLeft, controls.NudgeRight) + " or , .", Action: "turn by the smallest step"},
			{Key: key(controls.Fire), Action: "fire"},
			{Key: key(controls.Stop), Action: "stop"},
		},
	}
}
