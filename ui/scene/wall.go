package scene

import "flipfire/ui/canvas"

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
	const rim = 2 // columns, as wide as a row is high
	for y := range c.Height {
		above, row, below := c.Row(max(0, y-1)), c.Row(y), c.Row(min(y+1, c.Height-1))
		run := rim // columns in a row that are wall above, here and below; off the canvas all are
		for x := range c.Width + rim {
			if run++; x < c.Width && (!isWall(row[x].Style()) || !isWall(above[x].Style()) || !isWall(below[x].Style())) {
				run = 0
			} else if run > 2*rim {
				row[x-rim] = row[x-rim].Blank()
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
			c.Set(stretch*spacing+int(mixed>>16%spacing)-c.Origin.X, y, c.Glyph('.', '·'), canvas.Faint.Style())
		}
	}
}
