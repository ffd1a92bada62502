package scene

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/levels"
	"flipfire/ui/canvas"
)

var seatInks = [bikes.MaxSeats]canvas.Colour{canvas.Blue, canvas.Orange, canvas.Green, canvas.Pink}

// SeatColour returns the colour of a seat's player.
func SeatColour(seat bikes.Seat) canvas.Colour { return seatInks[seat] }

func seatNumber(seat bikes.Seat) rune { return '1' + rune(seat) }

// SeatBadge draws a seat's number as it is on the bike, and returns the next column.
func SeatBadge(c canvas.Canvas, x, y int, seat bikes.Seat) int {
	return x + c.Set(x, y, seatNumber(seat), canvas.Contrast.On(SeatColour(seat)))
}

// Arena draws the ground and its walls, and what lies outside the safe zone.
func Arena(c Camera, arena *bikes.Arena, zone fixed.Box) {
	wall, ground := canvas.Dim.On(canvas.GreyShade), c.Cells(arena.Bounds())
	c.Fill(ground, c.Glyph(':', '░'), canvas.Red.On(canvas.RedShade))
	if zone.Size().X > 0 && zone.Size().Y > 0 {
		c.Fill(c.Cells(zone).Intersect(ground), ' ', 0)
	}
	for row := -1; row <= arena.Height; row++ {
		for column := -1; column <= arena.Width; column++ {
			at := image.Pt(column, row).Mul(c.Zoom).Sub(c.Origin)
			nearest := bikes.Cell{Column: max(0, min(column, arena.Width-1)), Row: max(0, min(row, arena.Height-1))}
			switch inside := nearest == (bikes.Cell{Column: column, Row: row}); {
			case arena.Wall(nearest) == inside: // a wall, or the edge where the arena has no border of its own
				c.Fill(image.Rectangle{at, at.Add(image.Pt(c.Zoom, c.Zoom))}, c.Glyph('#', '░'), wall)
			case inside && column%8 == 4 && row%4 == 2 && c.open(at):
				c.Set(at.X, at.Y, c.Glyph('.', '·'), canvas.Faint.Style())
			}
		}
	}
	c.hollow()
}

// Spawns marks where each seat starts.
func Spawns(c Camera, arena *bikes.Arena) {
	for seat, spawn := range arena.Spawns {
		at := c.Cells(levels.CellBox(spawn.Column, spawn.Row, 1, 1)).Min
		SeatBadge(c.Canvas, at.X, at.Y, bikes.Seat(seat%bikes.MaxSeats))
	}
}

// eighth returns the nearest of eight directions, clockwise from the right.
func eighth(h bikes.Heading) int { return (int(h) + bikes.FullTurn/16) * 8 / bikes.FullTurn % 8 }

// Bike draws a bike: its number, and a nose that shows roughly where it points.
func Bike(c Camera, seat bikes.Seat, bike bikes.Bike, ink canvas.Colour) {
	if c.Unicode {
		fineBike(c, seat, bike, ink)
		return
	}
	area, way := c.Cells(fixed.BoxAt(bike.Pos, bikeSize)), eighth(bike.Heading)
	style, arrow := canvas.Contrast.On(ink), rune(`>\v/<\^/`[way])
	c.Fill(area, ' ', style)
	nose, tail := area.Max.Sub(image.Pt(1, 1)), area.Min
	if way >= 3 && way <= 5 {
		nose.X, tail.X = tail.X, nose.X
	}
	if way >= 5 {
		nose.Y, tail.Y = tail.Y, nose.Y
	}
	if c.Zoom > 1 {
		tail.X = (tail.X + area.Min.X + area.Max.X) / 3
		switch way % 4 {
		case 0:
			c.Set(nose.X, tail.Y, arrow, style)
		case 2:
			nose.X = tail.X
		}
	}
	c.Set(tail.X, tail.Y, seatNumber(seat), style)
	c.Set(nose.X, nose.Y, arrow, style)
}

var (
	bikeSize   = fixed.Vec{X: fixed.One, Y: fixed.One}
	fineArrows = []rune("→↘↓↙←↖↑↗")
)

// fineBike moves by half cells, so its nose goes outside it. One row high, it keeps
// to whole rows, or no cell would be left for its number.
func fineBike(c Camera, seat bikes.Seat, bike bikes.Bike, ink canvas.Colour) {
	if c.Zoom == 1 {
		bike.Pos.Y = bikes.CellAt(bike.Pos).Centre().Y
	}
	way := eighth(bike.Heading)
	ahead := bikes.Heading(way * bikes.FullTurn / 8).Vec()
	middle, nose := c.Cell(bike.Pos), c.Cell(bike.Pos.Add(ahead.Scale(fixed.One*9/10)))
	c.Set(nose.X, nose.Y, fineArrows[way], ink.Bold()) // over a wall too, which hides the aim
	c.block(fixed.BoxAt(bike.Pos, bikeSize), ink)
	c.Set(middle.X, middle.Y, seatNumber(seat), canvas.Contrast.On(ink))
}

// Aim marks the line that a bike would fire along, up to the first wall. A rival gets
// one dot, and the player's own bike a longer sight that tells every heading apart.
func Aim(c Camera, arena *bikes.Arena, seat bikes.Seat, bike bikes.Bike, own bool) {
	const step, near, far = fixed.One / 2, 4, 12
	way, style := bike.Heading.Vec(), SeatColour(seat).Style()
	free := fixed.Num(0)
	for free < far && !arena.Wall(bikes.CellAt(bike.Pos.Add(way.Scale((free+1)*step)))) {
		free++
	}
	if own {
		if at := c.Cell(bike.Pos.Add(way.Scale(free * step))); c.open(at) {
			c.Set(at.X, at.Y, '+', style)
		}
	}
	if free >= near {
		c.Particle(bike.Pos.Add(way.Scale(near*step)), rune(`-\|/`[eighth(bike.Heading)%4]), style)
	}
}

// Exhaust draws the puff of a bike that is slow, so that its key shows before it has moved a cell.
func Exhaust(c Camera, bike bikes.Bike) {
	if gear := bike.Gear; gear != 0 && max(gear, -gear) < bikes.TopGear/2 {
		behind := bike.Heading.Vec().Scale(fixed.One * fixed.Num(gear/max(gear, -gear)))
		c.Particle(bike.Pos.Sub(behind), '~', canvas.Dim.Style())
	}
}

// Shot draws a shot in flight.
func Shot(c Camera, shot bikes.ShotView) {
	style := SeatColour(shot.Seat).Style()
	if c.Unicode || c.Zoom > 1 {
		c.Particle(shot.Pos.Sub(shot.Velocity().Scale(fixed.One*3/2)), '.', style)
	}
	at := c.Cell(shot.Pos)
	c.Set(at.X, at.Y, c.Glyph('o', '●'), style)
}

// Wreck draws what is left of a bike.
func Wreck(c Camera, seat bikes.Seat, pos fixed.Vec) {
	at := c.Cell(pos)
	c.Set(at.X, at.Y, c.Glyph('x', '×'), SeatColour(seat).Style())
}

// ArenaMap draws the whole of an arena, shrunk to fit c.
func ArenaMap(c canvas.Canvas, arena *bikes.Arena) {
	c = c.Middle(arena.Width, arena.Height)
	shrink := func(i, from, to int) int { return (2*i + 1) * to / (2 * from) } // by centres, so that a mirror stays one
	for row := range arena.Height {
		for column := range arena.Width {
			if arena.Walls[row][column] {
				c.Set(shrink(column, arena.Width, c.Width), shrink(row, arena.Height, c.Height), c.Glyph('#', '░'), canvas.Dim.On(canvas.GreyShade))
			}
		}
	}
	for seat, spawn := range arena.Spawns {
		SeatBadge(c, shrink(spawn.Column, arena.Width, c.Width), shrink(spawn.Row, arena.Height, c.Height), bikes.Seat(seat))
	}
}
