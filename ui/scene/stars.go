package scene

import "flipfire/ui/canvas"

// drawStars scatters faint dots that are fixed in the world, so that a pan is visible in empty space.
func (c Camera) drawStars() {
	const spacing = 48 // each row is cut into segments of this many columns, with one star in each
	for y := range c.Height {
		for segment := c.Origin.X/spacing - 1; segment*spacing < c.Origin.X+c.Width; segment++ {
			hash := uint32(segment)*0x9E3779B1 + uint32(c.Origin.Y+y)*0x85EBCA77
			hash = (hash ^ hash>>15) * 0x2C1B3C6D
			column := segment*spacing + int(hash>>16%spacing)
			c.Set(column-c.Origin.X, y, c.Glyph('.', '·'), canvas.Faint.Style())
		}
	}
}
