package play

import (
	"strconv"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

func drawGravityHUD(c canvas.Canvas, view *model.View) {
	right := c.Width + 1
	if view.Role == model.Hosting || view.Role == model.Joined {
		right = drawPing(c, view.Ping) - 1
	}
	tally := clock(view.Time())
	if taken, all := view.Gems(); all > 0 {
		tally = "<> " + strconv.Itoa(taken) + "/" + strconv.Itoa(all) + "  " + tally
	}
	tally = "xx " + strconv.Itoa(view.Deaths()) + "  " + tally
	right -= len(tally) + 1
	c.Text(right, 0, tally, canvas.Plain.Style())

	const besideNames = len("[] Unity v   () Unreal ^   ")
	x := 0
	for _, l := range gravity.Launchers {
		style := scene.LauncherColour(l).Style()
		if l == view.Me {
			style = style.Bold()
		}
		x = c.Text(scene.LauncherBadge(c, x, 0, l)+1, 0, l.Title(), style)
		down := c.Glyph('v', '↓')
		if l.FallDirection(view.State.Flips) < 0 {
			down = c.Glyph('^', '↑')
		}
		c.Set(x+1, 0, down, style.Bold())
		if x += 2; view.Role != model.Alone {
			x = clipped(c, x+1, 0, max(0, right-besideNames)/2, view.Players[l].Name, canvas.Plain.Style())
		}
		x += 2
	}
	if space := right - x - 1; canvas.Width(view.Level.Title) <= space {
		c.Text(x+(space-canvas.Width(view.Level.Title))/2, 0, view.Level.Title, canvas.Dim.Style())
	}
}

// hintTicks is how long a level's hint stays on screen. The help has it for good.
const hintTicks = 10 * tick.Second

// pauseNotice explains a level that has been paused for a time.
func pauseNotice(view *model.View, paused tick.Count) string {
	const longPause = 10 * tick.Second
	partner := view.Partner()
	text := "Partner lost. The level is paused, and goes on from here when they are back."
	if view.PartnerLeft {
		text = partner.Name + " left. The level is paused until they, or somebody else, join."
	}
	if !partner.Present {
		text += " Their part of it is hidden until then."
	}
	if view.Role == model.Joined && paused > longPause {
		text += " If the host has a new address, leave and join again: nothing is lost."
	}
	return text
}

// drawGravityNotices draws what the player most needs to know. inPhase is how long the view has had its phase.
func drawGravityNotices(c canvas.Canvas, view *model.View, inPhase tick.Count) {
	me, partner := view.Self(), view.Partner()
	switch {
	case view.Phase == model.Lost:
		notices(c, pauseNotice(view, inPhase), canvas.Red)
	case view.Phase != model.Playing:
	case view.Notice != "":
		notices(c, view.Notice, canvas.Yellow)
	case partner.Signal:
		notice(c, 0, partner.Name+" is ready to flip", scene.LauncherColour(view.Me.Other()))
	case view.State.Arrived[view.Me] && view.Role != model.Alone:
		notice(c, 0, "You are home. Your partner must reach the goal too", canvas.Green)
	case view.State.Arrived[gravity.Unity] != view.State.Arrived[gravity.Unreal]:
		notice(c, 0, "One is home. The other must reach the goal too", canvas.Green)
	case view.State.Now < hintTicks && view.Level.Hint != "" && !me.Signal:
		notices(c, view.Level.Hint, canvas.Cyan)
	}
}

func notices(c canvas.Canvas, text string, ink canvas.Colour) {
	for y, line := range canvas.Wrap(text, c.Width-2) {
		notice(c, y, line, ink)
	}
}
