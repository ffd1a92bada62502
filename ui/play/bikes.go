package play

import (
	"context"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/arena/client"
	"flipfire/net/arena/wire"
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
}

// Bikes plays a session until the player leaves, which gives nil.
func (c Console) Bikes(ctx context.Context, session *client.Client, options BikesOptions) error {
	g := &bikesGame{Console: c, session: session, view: session.View(), keys: c.Keys()}
	g.room = bikesRoom{BikesOptions: options, session: session, view: g.view}
	return c.run(ctx, g)
}

type bikesGame struct {
	Console
	session *client.Client
	view    *client.View
	keys    controls.Bindings
	pad     controls.Pad

	field  bikesField
	hints  hintLine
	room   bikesRoom
	inRoom bool // by the player's choice, after a match
	// calm is how long the result has shown without Enter, which also fires.
	calm tick.Count
}

func (g *bikesGame) showsRoom() bool {
	return g.view.Phase == wire.Waiting || g.view.Phase == wire.MatchOver && g.inRoom
}

func (g *bikesGame) press(event term.Event) bool {
	switch {
	case event.LostKeys:
		g.pad.Clear()
	case g.showsRoom() && event.Key != nil:
		return g.room.press(event)
	case g.view.Phase == wire.MatchOver && event.Is(tcell.KeyEnter):
		if g.calm > resultGuard {
			g.session.SetReady(!g.view.Me().Ready)
		}
		g.calm = 0
	case g.view.Phase == wire.MatchOver && !g.view.Room.Quick && (event.Is(tcell.KeyTab) || isChatKey(event)):
		g.inRoom = true
		return g.room.press(event)
	case event.Stroke.Name != "":
		action, _ := g.keys.Find(event.Stroke)
		g.pad.Releases = g.ReportsReleases()
		g.pad.Stroke(event.Stroke, action)
	}
	return false
}

func (g *bikesGame) tick() (bool, error) {
	round := g.view.RoundID
	g.session.Tick(g.pad.Bikes())
	if g.calm++; g.view.Phase != wire.MatchOver {
		g.calm = 0
	}
	if g.view.RoundID != round {
		if g.inRoom = false; !g.pad.Releases {
			g.pad.Clear() // or a tap in the last round would drive off in this one
		}
	}
	return g.view.Phase.Live() && !g.view.Paused, g.view.Err
}

func (g *bikesGame) pause(paused bool) {
	g.pad.Clear()
	if !paused || len(g.view.Room.Members) == 1 {
		g.session.Pause(paused)
	}
}

func (g *bikesGame) choices() []choice {
	if g.view.Room.Owner != g.view.You || g.view.Phase == wire.Waiting {
		return nil
	}
	return []choice{{"Restart from round 1", g.session.Restart}}
}

func (g *bikesGame) draw(c canvas.Canvas) {
	hud, field, hints := layout(c)
	if g.showsRoom() {
		g.room.draw(c)
	} else {
		g.field.draw(field, g.view, g.Store.ReducedMotion)
		drawBikesHUD(hud, g.view)
		drawBikesNotices(field, g.view)
		if g.view.Phase == wire.MatchOver {
			drawBikesResult(field, g.view)
		}
		g.hints.draw(hints, g.ReportsReleases(), g.playHints)
	}
	if g.view.Reconnecting {
		notice(field, field.Height/2, "Connection lost. Reconnecting: your seat is held.", canvas.Red)
	}
}

func (g *bikesGame) playHints() []canvas.Hint {
	key := g.keys.Label
	if g.view.Me().Seat == bikes.Nobody {
		return []canvas.Hint{{Key: "You", Does: "are watching"}, menuHint}
	}
	hints := []canvas.Hint{{Key: "Tap " + key(controls.Up), Does: "go"}, {Key: key(controls.Down), Does: "stop, reverse"}}
	if g.ReportsReleases() {
		hints = []canvas.Hint{{Key: "Hold " + key(controls.Up, controls.Down), Does: "drive"}}
	}
	return append(hints,
		canvas.Hint{Key: key(controls.Left, controls.Right), Does: "turn"}, canvas.Hint{Key: key(controls.Fire), Does: "fire"},
		canvas.Hint{Key: key(controls.NudgeLeft, controls.NudgeRight), Does: "fine aim"}, g.escapeHint())
}

func (g *bikesGame) help() helpPage {
	key := g.keys.Label
	return helpPage{
		"Three hits wreck a bike, and the last bike alive wins the round. After 30 seconds the arena closes in, " +
			"and the red zone burns. Your shots fly towards your +. " + schemeHelp(g.ReportsReleases()),
		[]canvas.Hint{
			{Key: key(controls.Up) + " or Up", Does: "drive forwards"},
			{Key: key(controls.Down) + " or Down", Does: "brake, then drive backwards"},
			{Key: key(controls.Left, controls.Right) + " or arrows", Does: "turn"},
			{Key: key(controls.NudgeLeft, controls.NudgeRight) + " or , .", Does: "turn by the smallest step"},
			{Key: key(controls.Fire), Does: "fire"},
			{Key: key(controls.Stop), Does: "stop"},
		},
	}
}
