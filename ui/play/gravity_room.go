package play

import (
	"fmt"
	"image"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/scene"
	"flipfire/ui/term"
)

// LauncherTraits says in a few words how each launcher feels.
var LauncherTraits = [2]string{gravity.Unity: "stops dead, falls hard", gravity.Unreal: "slides, floats far"}

// seatWidth is that of a player's line, with the launcher's traits.
const seatWidth = 66

func (g *gravityGame) pressInRoom(event term.Event) {
	room := &g.room
	switch isEnter := event.Is(tcell.KeyEnter); {
	case isEnter && room.awaitsFile():
		room.readyOnOpen = !room.readyOnOpen
	case isEnter && room.fault == nil:
		g.peer.SetReady(!g.view.Self().Ready)
	case g.view.Role == model.Hosting:
		menu := g.levelMenu()
		menu.Press(event.Key)
		if menu.Selected() != room.selected {
			g.pickLevel()
		}
	}
}

func (g *gravityGame) drawRoom(c canvas.Canvas) {
	view, hints := g.view, []canvas.Hint{{Key: "Enter", Action: "ready"}, {Key: g.keys.Label(controls.Swap), Action: "swap launchers"}}
	switch {
	case view.Role == model.Hosting:
		hints = append(hints, canvas.Hint{Key: "Up/Down", Action: "level"})
	case view.Role == model.Classic, view.AwaitingPermission:
		hints = nil
	}
	var invitation []string
	if g.Invitation != nil {
		invitation = g.Invitation()
	}
	c = roomFrame(c, "Gravity", canvas.Blue, invitation, append(hints, menuHint))
	seats := c.Sub(image.Rect(0, 0, seatWidth, 2).Add(image.Pt(max(0, c.Width-seatWidth)/2, 0)))
	for y, l := range gravity.Launchers {
		drawGravitySeat(seats, y, l, view)
	}
	status, ink := roomStatus(view), canvas.Dim
	if g.room.fault != nil {
		status, ink = g.room.fault.Error(), canvas.Red
	}
	lines := canvas.Wrap(status, c.Width)
	lines = lines[:min(len(lines), 3)]
	for y, line := range lines {
		c.Centre(c.Height-len(lines)+y, line, ink.Style())
	}
	c = c.Rows(3, c.Height-len(lines)-1)
	if view.Role == model.Hosting {
		drawLevelMenu(c, g.levelMenu())
		return
	}
	c.Centre(c.Height/2-2, view.Level.Title, canvas.Plain.Bold())
	for y, line := range canvas.Wrap(view.Level.Hint, min(c.Width, 72)) {
		c.Centre(c.Height/2+y, line, canvas.Plain.Style())
	}
}

func drawGravitySeat(c canvas.Canvas, y int, l gravity.Launcher, view *model.View) {
	player := view.Players[l]
	x := c.Text(scene.LauncherBadge(c, 0, y, l)+1, y, Pad(l.Title(), 7), scene.LauncherColour(l).Bold())
	if c.Width >= seatWidth && view.Role != model.Classic { // the original clients have physics of their own
		x = c.Text(x, y, Pad(LauncherTraits[l], 25), canvas.Dim.Style())
	}
	if !player.Present {
		if view.Role != model.Joined {
			c.Text(x, y, "nobody yet", canvas.Dim.Style())
		}
		return
	}
	if end := clipped(c, x, y, 15, player.Name, canvas.Plain.Bold()); player.Local {
		c.Text(end+1, y, "(you)", canvas.Dim.Style())
	}
	drawReady(c, x+22, y, player.Ready)
}

func roomStatus(view *model.View) string {
	switch partner := view.Partner(); {
	case view.Notice != "":
		return view.Notice
	case view.AwaitingPermission:
		return "Waiting for the host to let you in..."
	case view.PartnerOnResult:
		return partner.Name + " is still looking at the result..."
	case view.Phase == model.Lost:
		return "No contact with " + partner.Name + ". Waiting for them to come back..."
	case view.Phase == model.Receiving:
		return fmt.Sprintf("The level is on its way: %d%%", view.Percent)
	case !partner.Present && view.Role == model.Joined:
		return "Calling the host..."
	case !partner.Present:
		return "Waiting for a partner..."
	case view.Role == model.Classic:
		return "Waiting for the partner's level..."
	}
	return "The level starts when both of you are ready."
}
