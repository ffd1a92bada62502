package play

import (
	"image"
	"strconv"
	"time"

	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// drawPing draws the round trip at the right of a HUD, and returns its first column.
func drawPing(c canvas.Canvas, ping time.Duration) int {
	const slow = 200 * time.Millisecond
	colour := canvas.Dim
	if ping > slow {
		colour = canvas.Red
	}
	return c.Right(0, strconv.FormatInt(ping.Milliseconds(), 10)+"ms", colour.Style())
}

// drawClipped draws text cut to a width, and returns the column after it.
func drawClipped(c canvas.Canvas, x, y, width int, text string, style canvas.Style) int {
	return x + min(width, c.Sub(image.Rect(x, y, x+width, y+1)).Text(0, 0, text, style))
}

// nameTag writes a label next to a cell, on the side towards the middle of the screen.
func nameTag(camera scene.Camera, at image.Point, label string, colour canvas.Colour) {
	if at.Y < camera.Height/2 {
		at.Y += camera.Zoom
	} else {
		at.Y -= camera.Zoom
	}
	width := canvas.Width(label)
	camera.Text(max(0, min(at.X-width/2, camera.Width-width)), at.Y, label, colour.Bold())
}
