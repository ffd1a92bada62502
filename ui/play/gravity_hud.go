package play

import (
	"strconv"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// drawGravityHUD fills the row c: the players on the left, the figures on the right, and the title if it fits between.
func drawGravityHUD(c canvas.Canvas, view *model.View) {
	figuresEnd := c.Width
	if view.Role == model.Hosting || view.Role == model.Joined {
		figuresEnd = drawPing(c, view.Ping) - 2
	}
	figures := attemptFigures(view)
	figuresStart := figuresEnd - len(figures)
	c.Text(figuresStart, 0, figures, canvas.Plain.Style())

	const widthWithoutNames = len("[] Unity v   () Unreal ^   ")
	nameWidth := max(0, figuresStart-widthWithoutNames) / 2
	x := 0
	for _, launcher := range gravity.Launchers {
		x = drawLauncherStatus(c, x, launcher, view)
		if view.Role != model.Alone {
			x = drawClipped(c, x+1, 0, nameWidth, view.Players[launcher].Name, canvas.Plain.Style())
		}
		x += 2
	}
	if spare := figuresStart - 1 - x - canvas.Width(view.Level.Title); spare >= 0 {
		c.Text(x+spare/2, 0, view.Level.Title, canvas.Dim.Style())
	}
}

// attemptFigures returns the deaths, the gems if the level has any, and the time.
func attemptFigures(view *model.View) string {
	figures := formatTime(view.Time())
	if taken, all := view.Gems(); all > 0 {
		figures = "<> " + strconv.Itoa(taken) + "/" + strconv.Itoa(all) + "  " + figures
	}
	return "xx " + strconv.Itoa(view.Deaths()) + "  " + figures
}

// drawLauncherStatus draws a launcher's badge, its title and the way that it falls, and returns the next column.
func drawLauncherStatus(c canvas.Canvas, x int, launcher gravity.Launcher, view *model.View) int {
	style := scene.LauncherColour(launcher).Style()
	if launcher == view.Me {
		style = style.Bold()
	}
	x = scene.LauncherBadge(c, x, 0, launcher) + 1
	x = c.Text(x, 0, launcher.Title(), style) + 1
	arrow := c.Glyph('v', '↓')
	if launcher.FallDirection(view.State.Flips) < 0 {
		arrow = c.Glyph('^', '↑')
	}
	c.Set(x, 0, arrow, style.Bold())
	return x + 1
}

// levelHintTime is how long a level's hint stays on screen. The help always shows it.
const levelHintTime = 10 * tick.Second

// drawGravityNotice draws the most urgent notice, if there is one, at the top of the field.
func drawGravityNotice(c canvas.Canvas, view *model.View, ticksInPhase tick.Count) {
	if view.Phase == model.Lost {
		drawTopNotice(c, pauseNotice(view, ticksInPhase), canvas.Red)
	}
	if view.Phase != model.Playing {
		return
	}
	partner := view.Partner()
	switch {
	case view.Notice != "":
		drawTopNotice(c, view.Notice, canvas.Yellow)
	case partner.Signal:
		drawNotice(c, 0, partner.Name+" is ready to flip", scene.LauncherColour(view.Me.Other()))
	case view.State.Arrived[view.Me] && view.Role != model.Alone:
		drawNotice(c, 0, "You have arrived. Your partner must reach the goal too", canvas.Green)
	case view.State.Arrived[gravity.Unity] != view.State.Arrived[gravity.Unreal]:
		drawNotice(c, 0, "One has arrived. The other must reach the goal too", canvas.Green)
	case view.State.Now < levelHintTime && view.Level.Hint != "" && !view.Self().Signal:
		drawTopNotice(c, view.Level.Hint, canvas.Cyan)
	}
}

// pauseNotice says why the level is paused, and what will resume it.
func pauseNotice(view *model.View, pausedFor tick.Count) string {
	const longPause = 10 * tick.Second
	partner := view.Partner()
	text := "Partner lost. The level is paused, and goes on from here when they are back."
	if view.PartnerLeft {
		text = partner.Name + " left. The level is paused until they, or somebody else, join."
	}
	if !partner.Present {
		text += " Their part of it is hidden until then."
	}
	if view.Role == model.Joined && pausedFor > longPause {
		text += " If the host has a new address, leave and join again: nothing is lost."
	}
	return text
}
