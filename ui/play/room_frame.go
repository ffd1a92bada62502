package play

import (
	"flipfire/ui/canvas"
)

// drawRoomFrame draws a waiting room's border, hints and invitation, and returns the space that is left.
func drawRoomFrame(
	c canvas.Canvas, title string, colour canvas.Colour, invitation []string, hints []canvas.Hint,
) canvas.Canvas {
	c = c.Middle(100, 30)
	c.Hints(c.Height-1, hints)
	c = c.Rows(0, c.Height-1).Frame(title, colour)
	y := 0
	if len(invitation) > 0 && c.Height > 18 {
		y++
	}
	for _, line := range invitation {
		for _, part := range canvas.Wrap(line, c.Width) {
			c.Centre(y, part, canvas.Yellow.Style())
			y++
		}
	}
	return c.Rows(y+1, c.Height)
}

func drawReady(c canvas.Canvas, x, y int, ready bool) {
	if ready {
		c.Text(x, y, "READY", canvas.Green.Bold())
	} else {
		c.Text(x, y, "not ready", canvas.Dim.Style())
	}
}
