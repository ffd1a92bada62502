package editor

import (
	"image"
	"iter"

	"flipfire/game/fixed"
	"flipfire/levels"
	"flipfire/ui/scene"
)

// The editor uses image.Point and image.Rectangle both for cells of the map and for positions on
// screen. Objects are in the level's metres, as fixed.Vec and fixed.Box.

var oneCell = image.Pt(1, 1)

// largestMap is the cells that the map of a Document can hold.
var largestMap = image.Rect(0, 0, levels.MaxColumns, levels.MaxRows)

// boxToCells returns the cells in which box is drawn.
func boxToCells(box fixed.Box) image.Rectangle { return scene.Camera{Zoom: 1}.Cells(box) }

func cellsToBox(area image.Rectangle) fixed.Box {
	return levels.CellBox(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

// cellsToVec converts an offset in cells to metres.
func cellsToVec(offset image.Point) fixed.Vec { return levels.CellBox(offset.X, offset.Y, 0, 0).Min }

// toScreen returns the part of a camera's canvas that shows an area of the map.
func toScreen(c scene.Camera, area image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: area.Min.Mul(c.Zoom), Max: area.Max.Mul(c.Zoom)}.Sub(c.Origin)
}

func rectAt(corner, size image.Point) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// cellRect returns the rectangle that holds only cell.
func cellRect(cell image.Point) image.Rectangle { return rectAt(cell, oneCell) }

func centreOf(area image.Rectangle) image.Point { return area.Min.Add(area.Size().Div(2)) }

// clampTo returns the point of area that is closest to p.
func clampTo(p image.Point, area image.Rectangle) image.Point {
	x := max(area.Min.X, min(p.X, area.Max.X-1))
	y := max(area.Min.Y, min(p.Y, area.Max.Y-1))
	return image.Pt(x, y)
}

// mulPoints multiplies component by component.
func mulPoints(a, b image.Point) image.Point { return image.Pt(a.X*b.X, a.Y*b.Y) }

// mapPoint returns the point that has the same relative position in to as p has in from.
func mapPoint(p image.Point, from, to image.Rectangle) image.Point {
	p = p.Sub(from.Min)
	return to.Min.Add(image.Pt(p.X*to.Dx()/from.Dx(), p.Y*to.Dy()/from.Dy()))
}

// cellsIn yields the cells of area, row by row.
func cellsIn(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
