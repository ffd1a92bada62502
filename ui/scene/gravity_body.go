package scene

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

// Body draws a living player. flips is the number of flips so far, which decides which way up the body is.
func Body(c Camera, l gravity.Launcher, body gravity.Body, flips uint32) {
	colour := LauncherColour(l)
	badge := launcherSprites[l].badge
	area := c.Cells(body.Box())
	onWholeCells := c.subCells(body.Box(), 2) == image.Rectangle{area.Min.Mul(2), area.Max.Mul(2)}
	if c.Unicode && !onWholeCells {
		c.fillQuadrants(body.Box(), colour)
		// The badge tells the players apart without colour, wherever a whole cell is left for it.
		if at := c.Cell(body.Pos); c.At(at.X, at.Y).Rune() == '█' {
			c.Set(at.X, at.Y, rune(badge[0]), canvas.Contrast.On(colour))
		}
		return
	}
	style := canvas.Contrast.On(colour).Bold()
	left, right := rune(badge[0]), rune(badge[1])
	// An arrow makes a key press visible at once, since the body takes a few ticks to reach the next cell.
	if body.Vel.X < 0 {
		left = '<'
	} else if body.Vel.X > 0 {
		right = '>'
	}
	c.Fill(area, ' ', style)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.Set(area.Min.X, y, left, style)
		c.Set(area.Max.X-1, y, right, style)
	}
	if c.Zoom > 1 {
		eyeRow := area.Min.Y
		if l.FallDirection(flips) < 0 {
			eyeRow = area.Max.Y - 1
		}
		c.Text((area.Min.X+area.Max.X)/2-1, eyeRow, "oo", style)
	}
}

// FallTrail draws the streak behind a body that is falling.
func FallTrail(c Camera, l gravity.Launcher, body gravity.Body) {
	if body.Vel.Y == 0 {
		return
	}
	for _, ticksAgo := range [...]fixed.Num{4, 8} {
		c.Particle(body.Pos.Sub(body.Vel.Scale(ticksAgo*fixed.One)), ':', LauncherColour(l).Style())
	}
}
