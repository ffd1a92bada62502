package play

import (
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
)

// gravityScreen is what fills the window, and so what keys mean.
type gravityScreen uint8

const (
	gravityRoomScreen   gravityScreen = iota // before a level, and while it is transferred
	gravityPlayScreen                        // a level, paused or not
	gravityResultScreen                      // a panel over a complete level
)

// startGuardTime is how long the keys of the previous screen are blocked in a new level.
// It outlasts the delay before a held key repeats.
const startGuardTime = tick.Second * 3 / 4

// sessionState is the part of a view that decides when a screen begins.
type sessionState struct {
	screen  gravityScreen
	phase   model.Phase
	attempt int
}

// screen returns the screen that the session calls for. Any call of the session may change it.
func (g *gravityGame) screen() gravityScreen {
	switch {
	case g.view.Phase == model.Waiting, g.view.Phase == model.Receiving, g.view.World == nil:
		return gravityRoomScreen
	case g.view.Phase == model.Complete:
		return gravityResultScreen
	default:
		return gravityPlayScreen
	}
}

// followSession resets the state of the screens if the session has moved to another screen or attempt.
// Call it before using that state, since a key or a menu entry can change the session between ticks.
func (g *gravityGame) followSession() {
	before := g.last
	now := sessionState{screen: g.screen(), phase: g.view.Phase, attempt: g.view.Attempt}
	newAttempt := now.attempt != before.attempt
	if now.phase == before.phase && !newAttempt {
		return
	}
	g.last = now
	g.ticksInPhase = 0

	pausedOrResumed := now.screen == gravityPlayScreen && !newAttempt
	stillInRoom := now.screen == gravityRoomScreen && before.screen == gravityRoomScreen
	if pausedOrResumed || stillInRoom {
		return
	}
	if newAttempt {
		g.field = gravityField{}
	}
	g.enterScreen(now.screen)
}

// enterScreen saves any result that is being left, and keeps the previous screen's keys from acting on this one.
func (g *gravityGame) enterScreen(screen gravityScreen) {
	g.saveResult()
	g.result = gravityResult{}
	g.hints = hintCache{}
	g.picker.menu = nil
	g.releaseKeys()
	switch screen {
	case gravityRoomScreen:
		g.guard.start(resultGuardTime)
	case gravityPlayScreen:
		g.guard.start(startGuardTime)
	case gravityResultScreen:
		g.guard.start(resultGuardTime)
		g.records.reset()
	}
}

func (g *gravityGame) draw(c canvas.Canvas) {
	g.followSession()
	switch g.screen() {
	case gravityRoomScreen:
		g.drawRoom(c)
	case gravityPlayScreen:
		g.drawLevel(c)
	case gravityResultScreen:
		g.drawLevel(c)
		g.drawResult(c)
	}
	if request, waiting := g.joinRequest(); waiting {
		request.draw(c.Rows(0, c.Height-2)) // above the border of the waiting room
	}
}

func (g *gravityGame) drawLevel(c canvas.Canvas) {
	hud, field, hints := splitFrame(c)
	g.field.draw(field, g.view, fieldOptions{couch: g.Couch, reducedMotion: g.Store.ReducedMotion})
	drawGravityHUD(hud, g.view)
	drawGravityNotice(field, g.view, g.ticksInPhase)
	g.hints.draw(hints, g.ReportsReleases(), g.playHints)
}
