package editor

import (
	"image"

	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// view is the window on the map.
type view struct {
	frame  image.Rectangle // on screen; empty until the first drawing
	corner image.Point     // the cell at its top left
	zoom   int
}

const closeZoom = 2

// headroom is how far the cursor goes beyond the left and the top of a level, which grows to meet it.
var headroom = image.Pt(80, 22)

// cells returns the part of the map that is in view.
func (v view) cells() image.Rectangle { return areaAt(v.corner, v.frame.Size().Div(max(1, v.zoom))) }

func (v view) camera(screen canvas.Canvas) scene.Camera {
	return scene.Camera{Canvas: screen.Sub(v.frame), Origin: v.corner.Mul(v.zoom), Zoom: v.zoom}
}

// cellAt returns the cell under a place on screen, or one step outside the view.
func (v view) cellAt(at image.Point) image.Point {
	cell := at.Sub(v.frame.Min).Add(image.Pt(v.zoom, v.zoom)).Div(v.zoom).Sub(oneCell).Add(v.corner)
	return nearest(cell, v.cells().Inset(-1))
}

// onScreen returns the part of a camera's canvas that shows an area of the map.
func onScreen(c scene.Camera, area image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: area.Min.Mul(c.Zoom), Max: area.Max.Mul(c.Zoom)}.Sub(c.Origin)
}

// nearest returns the cell of area that is closest to p.
func nearest(p image.Point, area image.Rectangle) image.Point {
	return image.Pt(max(area.Min.X, min(p.X, area.Max.X-1)), max(area.Min.Y, min(p.Y, area.Max.Y-1)))
}

// reveal scrolls just enough to show a cell with a margin around it.
func (v *view) reveal(cell, margin image.Point) {
	inner := v.cells()
	inner.Min, inner.Max = inner.Min.Add(margin), inner.Max.Sub(margin)
	v.corner = v.corner.Add(cell.Sub(nearest(cell, inner)))
}

// centre puts a cell in the middle, but shows no more of the void around extent than it must.
func (v *view) centre(cell image.Point, extent image.Rectangle) {
	axis := func(at, length, low, high int) int {
		if high-low <= length {
			return low - (length-(high-low))/2
		}
		return max(low-1, min(at-length/2, high+1-length))
	}
	size := v.cells().Size()
	v.corner = image.Pt(axis(cell.X, size.X, extent.Min.X, extent.Max.X), axis(cell.Y, size.Y, extent.Min.Y, extent.Max.Y))
	v.reveal(cell, image.Point{})
}

// fit gives the view its place on screen. At first it zooms in if all the map still shows.
func (e *editor) fit(frame image.Rectangle) {
	if e.view.zoom == 0 {
		e.view.zoom = 1
		if areaAt(frame.Min, e.extent.Size().Mul(closeZoom)).In(frame) {
			e.view.zoom = closeZoom
		}
	}
	if frame != e.view.frame {
		e.view.frame = frame
		e.view.centre(e.cursor, e.extent)
	}
}

func (e *editor) toggleZoom() {
	e.view.zoom = closeZoom + 1 - max(1, e.view.zoom)
	e.view.centre(e.cursor, e.extent)
}

// reach returns where the cursor may go.
func (e *editor) reach() image.Rectangle {
	if e.arena != nil {
		return largestArena.Union(e.extent)
	}
	return image.Rectangle{Min: e.extent.Min.Sub(headroom), Max: image.Pt(levels.MaxColumns, levels.MaxRows)}.Union(e.extent)
}

// moveTo puts the cursor on a cell, and keeps it in view.
func (e *editor) moveTo(cell image.Point) {
	e.cursor = nearest(cell, e.reach())
	e.view.reveal(e.cursor, image.Pt(6, 2).Div(max(1, e.view.zoom)))
}

// jumpTo is moveTo for a cell that may be far away.
func (e *editor) jumpTo(cell image.Point) {
	if e.cursor = nearest(cell, e.reach()); !e.cursor.In(e.view.cells()) {
		e.view.centre(e.cursor, e.extent)
	}
}

// scroll moves the view, but not clean off the map, and takes the cursor along if it must.
func (e *editor) scroll(step image.Point) {
	half := e.view.cells().Size().Div(2)
	middle := e.view.corner.Add(half)
	e.view.corner = nearest(middle.Add(step), e.extent.Union(areaAt(middle, oneCell))).Sub(half)
	if e.anchor == nil {
		e.cursor = nearest(nearest(e.cursor, e.view.cells()), e.reach())
	}
}

// page moves the cursor by most of a screen. It stops once at the edge of the map.
func (e *editor) page(way image.Point) {
	size := e.view.cells().Size().Mul(3).Div(4)
	to := e.cursor.Add(image.Pt(way.X*size.X, way.Y*size.Y))
	if edge := nearest(to, e.extent); e.cursor.In(e.extent) && edge != e.cursor {
		to = edge
	}
	if e.moveTo(to); e.cursor.In(e.extent) {
		e.view.centre(e.cursor, e.extent)
	}
}
