package scene

import "flipfire/ui/canvas"

// isWall reports whether a cell shows a wall. Only walls have a grey background.
func isWall(cell canvas.Cell) bool {
	_, background, _ := cell.Style().Parts()
	return background == canvas.GreyShade
}

// hollowWalls blanks the inside of the thick walls already drawn, leaving an outline on a shaded background.
func (c Camera) hollowWalls() {
	if c.Solid {
		return
	}
	const outline = 2 // columns, which look as thick as one row
	for y := range c.Height {
		above := c.Row(max(0, y-1))
		row := c.Row(y)
		below := c.Row(min(y+1, c.Height-1))
		// run counts the consecutive columns, up to x, that are wall in all three rows.
		// Columns outside the canvas count as wall.
		run := outline
		for x := range c.Width + outline {
			if x < c.Width && (!isWall(row[x]) || !isWall(above[x]) || !isWall(below[x])) {
				run = 0
				continue
			}
			run++
			if run > 2*outline {
				row[x-outline] = row[x-outline].Blank()
			}
		}
	}
}
