package scene

import (
	"image"

	"flipfire/ui/canvas"
)

// isWall reports whether a style is one of those that only walls have.
func isWall(s canvas.Style) bool {
	_, paper, _ := s.Parts()
	return paper == canvas.GreyShade
}

// hollow blanks the inside of thick walls, which leaves their outline on shaded paper.
func (c Camera) hollow() {
	if c.Solid {
		return
	}
	solid := func(x, y int) bool { return !image.Pt(x, y).In(c.Bounds()) || isWall(c.At(x, y).Style()) }
	for y := range c.Height {
		run := 2 // columns in a row that are wall above, here and below
		for x := range c.Width + 2 {
			if run++; !solid(x, y) || !solid(x, y-1) || !solid(x, y+1) {
				run = 0
			} else if run >= 5 {
				c.Set(x-2, y, ' ', c.At(x-2, y).Style())
			}
		}
	}
}

// stars scatters faint dots that stay put in the world, so that a pan shows as one.
func (c Camera) stars() {
	const spacing = 48 // each stretch of a row this long has one star
	for y := range c.Height {
		for stretch := c.Origin.X/spacing - 1; stretch*spacing < c.Origin.X+c.Width; stretch++ {
			mixed := uint32(stretch)*0x9E3779B1 + uint32(c.Origin.Y+y)*0x85EBCA77
			mixed = (mixed ^ mixed>>15) * 0x2C1B3C6D
			c.Set(stretch*spacing+int(mixed>>16%spacing)-c.Origin.X, y, c.Pick('.', '·'), canvas.Faint.Style())
		}
	}
}
