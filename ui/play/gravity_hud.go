package play

import (
	"fmt"
	"strconv"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/net/peer"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
	"flipfire/ui/scene"
)

func drawGravityHUD(c canvas.Canvas, view *peer.View) {
	right := c.Width + 1
	if view.Role == peer.Hosting || view.Role == peer.Joined {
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
		style := scene.LauncherInk(l).Style()
		if l == view.Me {
			style = style.Bold()
		}
		x = c.Text(scene.LauncherBadge(c, x, 0, l)+1, 0, l.Title(), style)
		down := c.Pick('v', '↓')
		if l.Falls(view.State.Flips) < 0 {
			down = c.Pick('^', '↑')
		}
		c.Set(x+1, 0, down, style.Bold())
		if x += 2; view.Role != peer.Alone {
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

func drawGravityNotices(c canvas.Canvas, view *peer.View) {
	me, partner := &view.Players[view.Me], &view.Players[view.Me.Other()]
	switch {
	case view.Phase == peer.Lost:
		notices(c, "Partner lost, and soon their part of the level too. When they are back, you go on from your checkpoints.", canvas.Red)
	case view.Phase != peer.Playing:
	case view.Notice != "":
		notices(c, view.Notice, canvas.Yellow)
	case partner.Signal:
		notice(c, 0, partner.Name+" is ready to flip", scene.LauncherInk(view.Me.Other()))
	case view.State.Arrived[view.Me] && view.Role != peer.Alone:
		notice(c, 0, "You are home. Your partner must reach the goal too", canvas.Green)
	case view.State.Arrived[gravity.Unity] != view.State.Arrived[gravity.Unreal]:
		notice(c, 0, "One is home. The other must reach the goal too", canvas.Green)
	case view.State.Now < hintTicks && view.Level.Hint != "" && !me.Signal:
		notices(c, view.Level.Hint, canvas.Cyan)
	}
}

func notices(c canvas.Canvas, text string, ink canvas.Ink) {
	for y, line := range canvas.Wrap(text, c.Width-2) {
		notice(c, y, line, ink)
	}
}

// gravityResult is what a complete level is compared with.
type gravityResult struct {
	best    profile.Record
	played  bool
	unsaved error
}

func (r gravityResult) draw(c canvas.Canvas, view *peer.View, hints []canvas.Hint) {
	const width = 50
	var fault []string
	if r.unsaved != nil {
		fault = canvas.Wrap(r.unsaved.Error(), width)
	}
	c = c.Panel(width, 9+len(fault), "Level complete", canvas.Green)
	c.Centre(1, view.Level.Title, canvas.Plain.Bold())
	taken, all := view.Gems()
	for y, row := range [...]struct {
		label, now, best string
		better           bool
	}{
		{"Time", clock(view.Time()), clock(r.best.Time()), view.Time().Milliseconds() < r.best.Milliseconds},
		{"Deaths", strconv.Itoa(view.Deaths()), strconv.Itoa(r.best.Deaths), view.Deaths() < r.best.Deaths},
		{"Gems", fmt.Sprintf("%d/%d", taken, all), strconv.Itoa(r.best.Gems), taken > r.best.Gems},
	} {
		c.Text(11, 3+y, row.label, canvas.Dim.Style())
		c.Text(20, 3+y, row.now, canvas.Plain.Bold())
		if r.played && row.better {
			c.Text(29, 3+y, "new best!", canvas.Green.Bold())
		} else if r.played {
			c.Text(29, 3+y, "best "+row.best, canvas.Dim.Style())
		}
	}
	c.Hints(7, hints)
	for y, line := range fault {
		c.Centre(9+y, line, canvas.Red.Style())
	}
}
