package scene

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/ui/canvas"
)

var seatColours = [bikes.MaxSeats]canvas.Colour{canvas.Blue, canvas.Orange, canvas.Green, canvas.Pink}

// SeatColour returns the colour of a seat's player.
func SeatColour(seat bikes.Seat) canvas.Colour { return seatColours[seat] }

func seatNumber(seat bikes.Seat) rune { return '1' + rune(seat) }

// SeatBadge draws a seat's number as it is on the bike, and returns the next column.
func SeatBadge(c canvas.Canvas, x, y int, seat bikes.Seat) int {
	return x + c.Set(x, y, seatNumber(seat), canvas.Contrast.On(SeatColour(seat)))
}

// octant is one of eight directions on screen.
type octant int

// The octants, clockwise.
const (
	east octant = iota
	southEast
	south
	southWest
	west
	northWest
	north
	northEast
)

func nearestOctant(h bikes.Heading) octant {
	return octant((int(h) + bikes.FullTurn/16) * 8 / bikes.FullTurn % 8)
}

// Glyphs by octant.
var (
	asciiArrows   = []rune(`>\v/<\^/`)
	unicodeArrows = []rune("→↘↓↙←↖↑↗")
	asciiLines    = []rune(`-\|/-\|/`)
)

var bikeSize = fixed.Vec{X: fixed.One, Y: fixed.One}

// Bike draws a bike: its seat's number, and an arrow at its nose that shows roughly where it points.
func Bike(c Camera, seat bikes.Seat, bike bikes.Bike, colour canvas.Colour) {
	if c.Unicode {
		unicodeBike(c, seat, bike, colour)
	} else {
		asciiBike(c, seat, bike, colour)
	}
}

// asciiBike puts the arrow and the number in opposite corners of the bike's cells.
func asciiBike(c Camera, seat bikes.Seat, bike bikes.Bike, colour canvas.Colour) {
	area := c.Cells(fixed.BoxAt(bike.Pos, bikeSize))
	facing := nearestOctant(bike.Heading)
	style := canvas.Contrast.On(colour)
	c.Fill(area, ' ', style)
	nose := area.Max.Sub(image.Pt(1, 1))
	tail := area.Min
	if facing == southWest || facing == west || facing == northWest {
		nose.X, tail.X = tail.X, nose.X
	}
	if facing == northWest || facing == north || facing == northEast {
		nose.Y, tail.Y = tail.Y, nose.Y
	}
	if c.Zoom > 1 {
		tail.X = (tail.X + area.Min.X + area.Max.X) / 3 // nearer the middle
		switch facing {
		case east, west:
			c.Set(nose.X, tail.Y, asciiArrows[facing], style) // a second arrow, so that it does not look diagonal
		case north, south:
			nose.X = tail.X
		}
	}
	c.Set(tail.X, tail.Y, seatNumber(seat), style)
	c.Set(nose.X, nose.Y, asciiArrows[facing], style)
}

// unicodeBike places the bike to half a cell, so the arrow goes outside it. At zoom 1 the bike
// stays on whole rows, or no full cell would be left for its number.
func unicodeBike(c Camera, seat bikes.Seat, bike bikes.Bike, colour canvas.Colour) {
	if c.Zoom == 1 {
		bike.Pos.Y = bikes.CellAt(bike.Pos).Centre().Y
	}
	facing := nearestOctant(bike.Heading)
	ahead := bikes.Heading(int(facing) * bikes.FullTurn / 8).Vec()
	nose := c.Cell(bike.Pos.Add(ahead.Scale(fixed.One * 9 / 10)))
	c.Set(nose.X, nose.Y, unicodeArrows[facing], colour.Bold()) // even over a wall, where Aim draws nothing
	c.fillQuadrants(fixed.BoxAt(bike.Pos, bikeSize), colour)
	middle := c.Cell(bike.Pos)
	c.Set(middle.X, middle.Y, seatNumber(seat), canvas.Contrast.On(colour))
}

// Aim marks the line that a bike would fire along, up to the first wall. Every bike gets a mark
// near it. The player's own also gets a crosshair, far enough away to tell every heading apart.
func Aim(c Camera, arena *bikes.Arena, seat bikes.Seat, bike bikes.Bike, own bool) {
	const (
		step           = fixed.One / 2
		markSteps      = 4
		crosshairSteps = 12
	)
	direction := bike.Heading.Vec()
	pointAt := func(steps fixed.Num) fixed.Vec { return bike.Pos.Add(direction.Scale(steps * step)) }
	var clearSteps fixed.Num
	for clearSteps < crosshairSteps && !arena.Wall(bikes.CellAt(pointAt(clearSteps+1))) {
		clearSteps++
	}
	style := SeatColour(seat).Style()
	if own {
		c.setOnBackground(c.Cell(pointAt(clearSteps)), '+', style)
	}
	if clearSteps >= markSteps {
		c.Particle(pointAt(markSteps), asciiLines[nearestOctant(bike.Heading)], style)
	}
}

// Exhaust draws a puff behind a slow bike, so that a key press is visible before the bike has moved a cell.
func Exhaust(c Camera, bike bikes.Bike) {
	speed := max(bike.Gear, -bike.Gear)
	if speed == 0 || speed >= bikes.TopGear/2 {
		return
	}
	sign := fixed.Num(bike.Gear / speed)
	travel := bike.Heading.Vec().Scale(fixed.One * sign)
	c.Particle(bike.Pos.Sub(travel), '~', canvas.Dim.Style())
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

// Wreck marks where a bike was destroyed.
func Wreck(c Camera, seat bikes.Seat, pos fixed.Vec) {
	at := c.Cell(pos)
	c.Set(at.X, at.Y, c.Glyph('x', '×'), SeatColour(seat).Style())
}
