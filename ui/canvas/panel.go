package canvas

import "image"

// Frame draws a border and a title on the edge of c, and returns the blanked inside.
func (c Canvas) Frame(title string, colour Colour) Canvas {
	right, bottom := c.Width-1, c.Height-1
	c.Fill(c.Bounds(), c.Glyph('-', '─'), colour.Style())
	c.Fill(image.Rect(0, 1, c.Width, bottom), c.Glyph('|', '│'), colour.Style())
	c.Set(0, 0, c.Glyph('.', '╭'), colour.Style())
	c.Set(right, 0, c.Glyph('.', '╮'), colour.Style())
	c.Set(0, bottom, c.Glyph('\'', '╰'), colour.Style())
	c.Set(right, bottom, c.Glyph('\'', '╯'), colour.Style())
	if title != "" {
		c.Centre(0, " "+title+" ", colour.Bold())
	}
	c.Sub(c.Bounds().Inset(1)).Clear()
	return c.Sub(image.Rect(2, 1, right-1, bottom))
}

// Panel draws a framed box in the middle of c and returns its inside, of at most the given size.
func (c Canvas) Panel(width, height int, title string, colour Colour) Canvas {
	return c.Middle(width+4, height+2).Frame(title, colour)
}
