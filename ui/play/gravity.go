package play

import (
	"context"
	"errors"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/net/peer"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/term"
)

// GravityOptions says how a game of Gravity is presented.
type GravityOptions struct {
	// Couch splits the keyboard between two players.
	Couch bool
	// Invitation and Levels are for a host's waiting room.
	Invitation func() []string
	Levels     []LevelChoice
}

// errFinished ends a game that has nothing more to play.
var errFinished = errors.New("finished")

// Gravity plays a session until the player leaves or the levels run out, which gives nil.
func (c Console) Gravity(ctx context.Context, session peer.Game, options GravityOptions) error {
	g := &gravityGame{Console: c, GravityOptions: options, session: session, view: session.View(), keys: c.Keys()}
	defer g.result.wait()
	if err := c.run(ctx, g); !errors.Is(err, errFinished) {
		return err
	}
	return nil
}

type gravityGame struct {
	Console
	GravityOptions
	session peer.Game
	view    *peer.View
	keys    controls.Bindings
	// pads holds the player's own, and then on a couch that of the arrow keys.
	pads [2]controls.Pad

	field  gravityField
	hints  hintLine
	room   gravityRoom
	result gravityResult

	phase    peer.Phase
	attempt  int
	inPhase  tick.Count
	finished bool
}

func (g *gravityGame) inRoom() bool {
	return g.view.Phase == peer.Waiting || g.view.Phase == peer.Receiving || g.view.World == nil
}

func (g *gravityGame) press(event term.Event) bool {
	action, isArrow := g.keys.Find(event.Stroke)
	switch {
	case event.LostKeys:
		g.letGo()
	case g.view.Phase == peer.Playing || event.Stroke.Release:
		g.steer(event.Stroke, action, isArrow)
	case event.Key == nil:
	case action == controls.Swap:
		g.session.Swap()
	case g.inRoom():
		g.pressInRoom(event)
	case g.view.Phase != peer.Complete || g.inPhase < resultGuard:
	case action == controls.Respawn:
		g.session.Restart()
	case event.Is(tcell.KeyEnter):
		g.goOn()
	}
	g.view = g.session.View()
	return false
}

func (g *gravityGame) steer(stroke term.Stroke, action controls.Action, isArrow bool) {
	if stroke.Name == "" {
		return
	}
	own, other := &g.pads[0], &g.pads[1]
	if g.Couch && isArrow {
		own, other = other, own
	}
	own.Releases = g.ReportsReleases()
	own.Stroke(stroke, action)
	other.Interrupt()
	switch me := g.view.Me; {
	case stroke.Release:
	case action == controls.Mark:
		g.session.Mark(me, g.view.Players[me].Body.Pos)
	case action == controls.Signal:
		g.session.Signal(me)
	case action == controls.Swap && g.view.Role == peer.Alone && !g.Couch:
		g.session.Swap()
		g.letGo()
	}
}

// goOn leaves a complete level for whatever follows it.
func (g *gravityGame) goOn() {
	switch {
	case g.view.Level.HasNext && !g.Playtest:
		g.session.Next()
	case g.view.Role == peer.Alone:
		g.finished = true
	case g.view.Role == peer.Hosting:
		g.pickLevel()
	}
}

func (g *gravityGame) letGo() {
	g.pads[0].Clear()
	g.pads[1].Clear()
}

func (g *gravityGame) tick() (bool, error) {
	var inputs peer.Inputs
	me := g.view.Me
	inputs[me], inputs[me.Other()] = g.pads[0].Gravity(), g.pads[1].Gravity()
	g.session.Tick(inputs)
	g.view = g.session.View()
	for i, l := range [...]gravity.Launcher{me, me.Other()} {
		if g.view.Players[l].Body.Dead > 0 && !g.pads[i].Releases {
			g.pads[i].Clear() // or the tap that ran into a spike would do so again
		}
	}
	if g.inPhase++; g.view.Phase != g.phase || g.view.Attempt != g.attempt {
		g.enterPhase()
	}
	if g.finished {
		return false, errFinished
	}
	return g.view.Phase == peer.Playing || g.view.Phase == peer.Receiving || g.inPhase < tick.Second, g.view.Err
}

func (g *gravityGame) enterPhase() {
	if g.view.Attempt != g.attempt {
		g.field = gravityField{}
	}
	g.phase, g.attempt, g.inPhase, g.hints, g.room.menu = g.view.Phase, g.view.Attempt, 0, hintLine{}, nil
	g.letGo()
	if g.phase == peer.Complete {
		g.result.reset()
		g.result.record(g.Console, g.view)
	}
}

func (g *gravityGame) pause(paused bool) {
	g.letGo()
	g.session.Pause(paused)
}

func (g *gravityGame) choices() (choices []choice) {
	if g.inRoom() || g.view.Role == peer.Classic {
		return nil
	}
	choices = append(choices, choice{"Restart the level", g.session.Restart})
	if g.view.Role == peer.Hosting {
		choices = append(choices, choice{"Choose a level", g.pickLevel})
	}
	if g.Couch {
		choices = append(choices, choice{"Swap launchers", func() { g.session.Swap(); g.hints = hintLine{} }})
	}
	return choices
}

func (g *gravityGame) draw(c canvas.Canvas) {
	if g.view = g.session.View(); g.inRoom() {
		g.drawRoom(c)
		return
	}
	hud, field, hints := layout(c)
	g.field.draw(field, g.view, g.Couch, g.Store.ReducedMotion)
	drawGravityHUD(hud, g.view)
	drawGravityNotices(field, g.view)
	if g.view.Phase == peer.Complete {
		g.result.draw(field, g.view, g.resultHints())
	}
	g.hints.draw(hints, g.ReportsReleases(), g.playHints)
}
