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
	const spacing = 37
	for y := range c.Height {
		row := uint32(c.Origin.Y + y)
		shift := int((row*row*2654435761 + row) >> 8 % spacing)
		for x := ((shift-c.Origin.X)%spacing + spacing) % spacing; x < c.Width; x += spacing {
			if uint32(x+c.Origin.X)*2246822519>>30 != 0 {
				c.Set(x, y, c.Pick('.', '·'), canvas.Faint.Style())
			}
		}
	}
}
