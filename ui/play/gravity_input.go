package play

import (
	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/ui/controls"
	"flipfire/ui/term"
)

// tapTimeout is the longest pause after which a tap still steers. After a longer one, that would surprise the player.
const tapTimeout = 2 * tick.Second

func (g *gravityGame) steering() bool { return g.screen() == gravityPlayScreen }

func (g *gravityGame) press(event term.Event) (handled bool) {
	g.followSession()
	switch {
	case event.LostKeys:
		g.releaseKeys()
	case event.Stroke.Release:
		g.steer(event.Stroke)
	case g.screen() == gravityPlayScreen:
		g.pressInPlay(event)
	default:
		g.pressOutsidePlay(event)
	}
	return false
}

func (g *gravityGame) pressInPlay(event term.Event) {
	// These two flip, but also had a use on the screen before.
	picksLevel := event.Is(tcell.KeyUp) && g.view.Role == model.Hosting
	confirms := event.Is(tcell.KeyEnter)
	if (picksLevel || confirms) && g.guard.blocks() {
		return
	}
	g.steer(event.Stroke)
}

func (g *gravityGame) pressOutsidePlay(event term.Event) {
	acceptsKeys := g.campaign != nil && g.view.Phase != model.Ended && !g.view.AwaitingPermission
	if event.Key == nil || !acceptsKeys {
		return
	}
	action, isArrow := g.keys.Find(event.Stroke)
	usedInPlay := isArrow || action == controls.Swap || action == controls.Respawn
	if usedInPlay && g.guard.blocks() {
		return
	}
	if g.screen() == gravityRoomScreen {
		g.pressInRoom(event, action)
	} else {
		g.pressOnResult(event, action)
	}
}

// steer gives a press or a release to its player's pad, and carries out the actions that are no input to a body.
func (g *gravityGame) steer(stroke term.Stroke) {
	if stroke.Name == "" {
		return
	}
	action, isArrow := g.keys.Find(stroke)
	pad, otherPad := &g.pads[0], &g.pads[1]
	if g.Couch && isArrow {
		pad, otherPad = otherPad, pad
	}
	pad.Releases = g.ReportsReleases()
	pad.Stroke(stroke, action)
	otherPad.ResetRepeats()
	if stroke.Release {
		return
	}
	switch action {
	case controls.Mark:
		g.view.PlaceMark(g.view.Me, g.view.Self().Body.Pos)
	case controls.Signal:
		g.view.ToggleSignal(g.view.Me)
	case controls.Swap:
		if g.view.Role == model.Alone && !g.Couch {
			g.campaign.Swap()
			g.releaseKeys()
		}
	}
}

// padLaunchers returns the launcher that each pad steers.
func (g *gravityGame) padLaunchers() [2]gravity.Launcher {
	return [2]gravity.Launcher{g.view.Me, g.view.Me.Other()}
}

// takeInputs returns the inputs of this tick, and advances the pads to the next.
func (g *gravityGame) takeInputs() (inputs model.Inputs) {
	for i, launcher := range g.padLaunchers() {
		inputs[launcher] = g.pads[i].Gravity()
	}
	return inputs
}

func (g *gravityGame) releaseKeys() {
	g.pads[0].Clear()
	g.pads[1].Clear()
}

// releaseTapsOfDeadBodies keeps the tap that ran a body into a spike from doing so again after it respawns.
func (g *gravityGame) releaseTapsOfDeadBodies() {
	for i, launcher := range g.padLaunchers() {
		if g.view.Players[launcher].Body.RespawnTicks > 0 && !g.pads[i].Releases {
			g.pads[i].Clear()
		}
	}
}

func (g *gravityGame) releaseTapsAfterLongPause() {
	if g.view.Phase == model.Lost && g.ticksInPhase == tapTimeout && !g.ReportsReleases() {
		g.releaseKeys()
	}
}
