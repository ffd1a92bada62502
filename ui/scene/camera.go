// Package scene draws the objects of both games. Play, the editor and `level show` all use it.
// It draws in ASCII, or with finer Unicode shapes if the canvas allows them.
package scene

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/ui/canvas"
)

// Camera is a canvas that shows a part of a world.
type Camera struct {
	canvas.Canvas
	// Origin is the cell of the world, at this zoom, that is in the top left corner.
	Origin image.Point
	// Zoom is how many rows a metre takes: at least 1.
	Zoom int
	// Solid fills thick walls in, for a picture that is shown without its colours.
	Solid bool
}

// subCell returns where p is on the canvas, with each cell divided into across by down parts.
func (c Camera) subCell(p fixed.Vec, across, down int) image.Point {
	scale := func(n fixed.Num, parts int, cell fixed.Num) int {
		whole := n.Floor(cell)
		return whole*parts + int(n-fixed.Num(whole)*cell)*parts/int(cell)
	}
	return image.Pt(
		scale(p.X, across*c.Zoom, fixed.Column)-c.Origin.X*across,
		scale(p.Y, down*c.Zoom, fixed.Row)-c.Origin.Y*down)
}

// Cell returns the cell of the canvas that shows p.
func (c Camera) Cell(p fixed.Vec) image.Point { return c.subCell(p, 1, 1) }

// subCells divides each cell into parts by parts, and returns those whose centres box covers.
// It returns at least one.
func (c Camera) subCells(box fixed.Box, parts int) image.Rectangle {
	scale := fixed.Num(2 * parts * c.Zoom)
	box = box.Move(fixed.Vec{X: fixed.Column / scale, Y: fixed.Row / scale})
	area := image.Rectangle{c.subCell(box.Min, parts, parts), c.subCell(box.Max, parts, parts)}
	area.Max = image.Pt(max(area.Max.X, area.Min.X+1), max(area.Max.Y, area.Min.Y+1))
	return area
}

// Cells returns the cells of the canvas that show box. There is at least one.
func (c Camera) Cells(box fixed.Box) image.Rectangle { return c.subCells(box, 1) }

// VisibleArea returns a box around the part of the world that is on the canvas.
func (c Camera) VisibleArea() fixed.Box {
	corner := func(cell image.Point) fixed.Vec {
		return fixed.Vec{X: fixed.Num(cell.X/c.Zoom) * fixed.Column, Y: fixed.Num(cell.Y/c.Zoom) * fixed.Row}
	}
	return fixed.Box{Min: corner(c.Origin), Max: corner(c.Origin.Add(c.Bounds().Max))}.Grow(fixed.One)
}

// quadrants is indexed by which quarters are filled, in reading order from the lowest bit.
var quadrants = []rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")

// fillQuadrants fills box to the nearest half cell. It draws nothing unless the canvas allows Unicode.
func (c Camera) fillQuadrants(box fixed.Box, colour canvas.Colour) {
	if !c.Unicode {
		return
	}
	halves := c.subCells(box, 2).Intersect(image.Rect(0, 0, 2*c.Width, 2*c.Height))
	for y := halves.Min.Y / 2; 2*y < halves.Max.Y; y++ {
		for x := halves.Min.X / 2; 2*x < halves.Max.X; x++ {
			filled := 0
			for quarter := range 4 {
				if image.Pt(2*x+quarter%2, 2*y+quarter/2).In(halves) {
					filled |= 1 << quarter
				}
			}
			c.Set(x, y, quadrants[filled], colour.Style())
		}
	}
}

// setOnBackground draws r unless an object is already in its cell.
func (c Camera) setOnBackground(at image.Point, r rune, style canvas.Style) {
	if c.At(at.X, at.Y).IsBackground() {
		c.Set(at.X, at.Y, r, style)
	}
}

// Particle draws a point, unless an object is there: as ascii, or on a Unicode canvas as a dot
// at its height in the cell.
func (c Camera) Particle(p fixed.Vec, ascii rune, style canvas.Style) {
	dots := [...]rune{'˙', '·', '.'}
	at := c.Cell(p)
	if !c.At(at.X, at.Y).IsBackground() {
		return
	}
	rowInCell := c.subCell(p, 1, len(dots)).Y - len(dots)*at.Y
	c.Set(at.X, at.Y, c.Glyph(ascii, dots[rowInCell]), style)
}

// Pointer draws label at the edge of the canvas nearest to p, if p is off it.
func (c Camera) Pointer(p fixed.Vec, label string, colour canvas.Colour) {
	at := c.Cell(p)
	switch {
	case at.X < 0:
		label = string(c.Glyph('<', '◀')) + label
	case at.X >= c.Width:
		label += string(c.Glyph('>', '▶'))
	case at.Y < 0:
		label += string(c.Glyph('^', '▲'))
	case at.Y >= c.Height:
		label += string(c.Glyph('v', '▼'))
	default:
		return
	}
	x := max(0, min(at.X, c.Width-canvas.Width(label)))
	y := max(0, min(at.Y, c.Height-1))
	c.Text(x, y, label, colour.Bold())
}
