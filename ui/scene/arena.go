package scene

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/levels"
	"flipfire/ui/canvas"
)

var arenaWallStyle = canvas.Dim.On(canvas.GreyShade)

// Arena draws the ground and its walls, and shades the ground outside the safe zone.
func Arena(c Camera, arena *bikes.Arena, zone fixed.Box) {
	ground := c.Cells(arena.Bounds())
	c.Fill(ground, c.Glyph(':', '░'), canvas.Red.On(canvas.RedShade))
	if zone.Size().X > 0 && zone.Size().Y > 0 {
		c.Fill(c.Cells(zone).Intersect(ground), ' ', 0)
	}
	for row := -1; row <= arena.Height; row++ {
		for column := -1; column <= arena.Width; column++ {
			at := image.Pt(column, row).Mul(c.Zoom).Sub(c.Origin)
			nearest := bikes.Cell{Column: max(0, min(column, arena.Width-1)), Row: max(0, min(row, arena.Height-1))}
			inside := nearest == bikes.Cell{Column: column, Row: row}
			drawWall := arena.Wall(nearest)
			if !inside {
				drawWall = !drawWall // add a border wherever the arena has none of its own
			}
			if drawWall {
				c.Fill(image.Rectangle{at, at.Add(image.Pt(c.Zoom, c.Zoom))}, c.Glyph('#', '░'), arenaWallStyle)
			} else if inside && column%8 == 4 && row%4 == 2 { // a sparse grid of dots
				c.setOnBackground(at, c.Glyph('.', '·'), canvas.Faint.Style())
			}
		}
	}
	c.hollowWalls()
}

// Spawns marks where each seat starts.
func Spawns(c Camera, arena *bikes.Arena) {
	for seat, spawn := range arena.Spawns {
		at := c.Cells(levels.CellBox(spawn.Column, spawn.Row, 1, 1)).Min
		SeatBadge(c.Canvas, at.X, at.Y, bikes.Seat(seat%bikes.MaxSeats))
	}
}

// ArenaMap draws the whole of an arena, shrunk to fit c.
func ArenaMap(c canvas.Canvas, arena *bikes.Arena) {
	c = c.Middle(arena.Width, arena.Height)
	// Scaling the centre of each cell keeps a symmetric arena symmetric.
	shrink := func(column, row int) (x, y int) {
		return (2*column + 1) * c.Width / (2 * arena.Width), (2*row + 1) * c.Height / (2 * arena.Height)
	}
	for row := range arena.Height {
		for column := range arena.Width {
			if arena.Walls[row][column] {
				x, y := shrink(column, row)
				c.Set(x, y, c.Glyph('#', '░'), arenaWallStyle)
			}
		}
	}
	for seat, spawn := range arena.Spawns {
		x, y := shrink(spawn.Column, spawn.Row)
		SeatBadge(c, x, y, bikes.Seat(seat))
	}
}
