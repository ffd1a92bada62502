package play

import (
	"github.com/gdamore/tcell/v2"

	"flipfire/game/bikes"
	"flipfire/ui/controls"
	"flipfire/ui/term"
)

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
	case g.isGuarded(event):
		return true
	case g.view.Err != nil:
		if event.Is(tcell.KeyEnter) || event.Is(tcell.KeyEscape) {
			g.screen = bikesRoomScreen
		}
		return true
	case g.screen == bikesPlayScreen:
		g.steer(event.Stroke)
	case !g.view.Room.Quick: // quick play has no waiting room, chat or rematch
		g.pressBetweenMatches(event)
	}
	return false
}

func (g *bikesGame) pressBetweenMatches(event term.Event) {
	switch {
	case isChatKey(event):
		g.screen = bikesRoomScreen
		g.chat = newChatInput()
	case g.screen == bikesResultScreen:
		g.pressOnResult(event)
	case event.Key != nil:
		g.room.press(event.Key.Key())
	}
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

// isGuarded reports whether event is a key that was meant for the previous screen.
// After play, each such key extends the guard, so that it lasts until they stop.
func (g *bikesGame) isGuarded(event term.Event) bool {
	action, isArrow := g.keys.Find(event.Stroke)
	if g.guardFrom == bikesRoomScreen {
		return isArrow && g.guard.ticksLeft > 0 // not extended, since holding an arrow is how to drive
	}
	if action == controls.None || !g.guard.blocks() {
		return false
	}
	g.guard.start(resultGuardTime)
	return true
}

func (g *bikesGame) steering() bool {
	return g.screen == bikesPlayScreen && g.chat == nil && !g.view.Paused && g.view.Me().Seat != bikes.Nobody
}
