package play

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/scene"
	"flipfire/ui/term"
)

// LauncherTraits says in a few words how each launcher moves.
var LauncherTraits = [2]string{gravity.Unity: "stops dead, falls hard", gravity.Unreal: "slides, floats far"}

// seatWidth is the width of a player's line with the launcher's traits, which a narrower room leaves out.
const seatWidth = 66

func (g *gravityGame) pressInRoom(event term.Event, action controls.Action) {
	picker := &g.picker
	isEnter := event.Is(tcell.KeyEnter)
	switch {
	case action == controls.Swap:
		g.campaign.Swap()
	case isEnter && picker.awaitsFile():
		picker.readyAfterLoad = !picker.readyAfterLoad
	case isEnter && picker.err == nil:
		g.peer.SetReady(!g.view.Self().Ready)
	case g.view.Role == model.Hosting:
		menu := g.levelMenu()
		menu.Press(event.Key)
		if menu.Selected() != picker.selected {
			g.pickSelectedLevel()
		}
	}
}

func (g *gravityGame) drawRoom(c canvas.Canvas) {
	var invitation []string
	if g.Invitation != nil {
		invitation = g.Invitation()
	}
	c = drawRoomFrame(c, "Gravity", canvas.Blue, invitation, g.roomHints())
	seats := centredColumns(c.Rows(0, 2), seatWidth)
	for y, launcher := range gravity.Launchers {
		drawGravitySeat(seats, y, launcher, g.view)
	}
	statusHeight := g.drawRoomStatus(c)
	middle := c.Rows(3, c.Height-statusHeight-1)
	if g.view.Role == model.Hosting {
		drawLevelMenu(middle, g.levelMenu())
	} else {
		drawLevelInfo(middle, g.view.Level)
	}
}

func (g *gravityGame) roomHints() []canvas.Hint {
	ready := canvas.Hint{Key: "Enter", Action: "ready"}
	swap := canvas.Hint{Key: g.keys.Label(controls.Swap), Action: "swap launchers"}
	switch {
	case g.view.Role == model.Hosting:
		return []canvas.Hint{ready, swap, {Key: "Up/Down", Action: "level"}, menuHint}
	case g.view.Role == model.Classic, g.view.AwaitingPermission:
		return []canvas.Hint{menuHint}
	}
	return []canvas.Hint{ready, swap, menuHint}
}

func drawGravitySeat(c canvas.Canvas, y int, launcher gravity.Launcher, view *model.View) {
	player := view.Players[launcher]
	x := scene.LauncherBadge(c, 0, y, launcher) + 1
	x = c.Text(x, y, canvas.Fit(launcher.Title(), 7), scene.LauncherColour(launcher).Bold())
	if c.Width >= seatWidth && view.Role != model.Classic { // the original clients have physics of their own
		x = c.Text(x, y, canvas.Fit(LauncherTraits[launcher], 25), canvas.Dim.Style())
	}
	if !player.Present {
		if view.Role != model.Joined {
			c.Text(x, y, "nobody yet", canvas.Dim.Style())
		}
		return
	}
	nameEnd := drawClipped(c, x, y, 15, player.Name, canvas.Plain.Bold())
	if player.Local {
		c.Text(nameEnd+1, y, "(you)", canvas.Dim.Style())
	}
	drawReady(c, x+22, y, player.Ready)
}

func drawLevelInfo(c canvas.Canvas, level model.LevelInfo) {
	c.Centre(c.Height/2-2, level.Title, canvas.Plain.Bold())
	for y, line := range canvas.Wrap(level.Hint, min(c.Width, 72)) {
		c.Centre(c.Height/2+y, line, canvas.Plain.Style())
	}
}

// drawRoomStatus draws the status, or the selected level's error, at the bottom of c, and returns its height.
func (g *gravityGame) drawRoomStatus(c canvas.Canvas) (height int) {
	const maxHeight = 3
	status := roomStatus(g.view)
	colour := canvas.Dim
	if g.picker.err != nil {
		status = g.picker.err.Error()
		colour = canvas.Red
	}
	lines := canvas.Wrap(status, c.Width)
	height = min(len(lines), maxHeight)
	for y, line := range lines[:height] {
		c.Centre(c.Height-height+y, line, colour.Style())
	}
	return height
}

// roomStatus says what has to happen before the level starts.
func roomStatus(view *model.View) string {
	partner := view.Partner()
	switch {
	case view.Notice != "":
		return view.Notice
	case view.AwaitingPermission:
		return "Waiting for the host to let you in. They have a minute to answer."
	case view.PartnerOnResult:
		return partner.Name + " is still looking at the result..."
	case view.Phase == model.Lost:
		return "No contact with " + partner.Name + ". Waiting for them to come back..."
	case view.Phase == model.Receiving:
		return fmt.Sprintf("Transferring the level: %d%%", view.Percent)
	case !partner.Present && view.Role == model.Joined:
		return "Connecting to the host..."
	case !partner.Present:
		return "Waiting for a partner..."
	case view.Role == model.Classic:
		return "Waiting for the partner's level..."
	}
	return "The level starts when both of you are ready."
}
