package editor

import (
	"image"

	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// view is the viewport onto the map. The zero value is laid out when it is first drawn.
type view struct {
	frame  image.Rectangle // on screen
	origin image.Point     // the cell at its top left
	zoom   int             // 1 or zoomedIn, or 0 before the first frame
}

const zoomedIn = 2

var (
	// growthMargin is how far the cursor may go left of and above a level. Drawing there grows the map.
	growthMargin = image.Pt(80, 22)
	// scrollMargin is the distance on screen that moveTo keeps between the cursor and the view's edge.
	scrollMargin = image.Pt(6, 2)
)

// scale returns the zoom, or 1 before the first frame.
func (v view) scale() int { return max(1, v.zoom) }

func (v view) visibleCells() image.Rectangle { return rectAt(v.origin, v.frame.Size().Div(v.scale())) }

func (v view) camera(screen canvas.Canvas) scene.Camera {
	return scene.Camera{Canvas: screen.Sub(v.frame), Origin: v.origin.Mul(v.zoom), Zoom: v.zoom}
}

// cellAt returns the cell under a position on screen. The result is at most one cell outside the
// view, which limits how fast a drag scrolls.
func (v view) cellAt(pointer image.Point) image.Point {
	offset := pointer.Sub(v.frame.Min)
	// Div rounds towards zero. Adding a cell first makes it round down just outside the frame too.
	cells := offset.Add(oneCell.Mul(v.zoom)).Div(v.zoom).Sub(oneCell)
	return clampTo(v.origin.Add(cells), v.visibleCells().Inset(-1))
}

// scrollIntoView scrolls just enough to show a cell with a margin around it.
func (v *view) scrollIntoView(cell, margin image.Point) {
	visible := v.visibleCells()
	inner := image.Rectangle{Min: visible.Min.Add(margin), Max: visible.Max.Sub(margin)}
	v.origin = v.origin.Add(cell.Sub(clampTo(cell, inner)))
}

// centreOn puts a cell as near to the middle as it can while showing little space outside extent.
func (v *view) centreOn(cell image.Point, extent image.Rectangle) {
	size := v.visibleCells().Size()
	v.origin.X = centredOrigin(cell.X, size.X, extent.Min.X, extent.Max.X)
	v.origin.Y = centredOrigin(cell.Y, size.Y, extent.Min.Y, extent.Max.Y)
	v.scrollIntoView(cell, image.Point{})
}

// centredOrigin is centreOn for one axis, on which the map runs from low to high. A map that fits is
// centred as a whole. Otherwise at most one cell beyond it is shown.
func centredOrigin(cell, viewLength, low, high int) int {
	if mapLength := high - low; mapLength <= viewLength {
		return low - (viewLength-mapLength)/2
	}
	return max(low-1, min(cell-viewLength/2, high+1-viewLength))
}

// layOutView sets the view's frame, and recentres it if that has changed. On the first frame it
// zooms in if the whole map still fits.
func (e *editor) layOutView(frame image.Rectangle) {
	if e.view.zoom == 0 {
		e.view.zoom = 1
		if rectAt(frame.Min, e.extent.Size().Mul(zoomedIn)).In(frame) {
			e.view.zoom = zoomedIn
		}
	}
	if frame != e.view.frame {
		e.view.frame = frame
		e.view.centreOn(e.cursor, e.extent)
	}
}

func (e *editor) toggleZoom() {
	if e.view.zoom == zoomedIn {
		e.view.zoom = 1
	} else {
		e.view.zoom = zoomedIn
	}
	e.view.centreOn(e.cursor, e.extent)
}

// cursorBounds returns the cells that the cursor may be on.
func (e *editor) cursorBounds() image.Rectangle {
	if e.arena != nil {
		return largestArena.Union(e.extent)
	}
	return image.Rectangle{Min: e.extent.Min.Sub(growthMargin), Max: largestMap.Max}.Union(e.extent)
}

// moveTo puts the cursor on a cell, and scrolls to keep it in view.
func (e *editor) moveTo(cell image.Point) {
	e.cursor = clampTo(cell, e.cursorBounds())
	e.view.scrollIntoView(e.cursor, scrollMargin.Div(e.view.scale()))
}

// jumpTo puts the cursor on a cell, and centres the view on it if it is out of view.
func (e *editor) jumpTo(cell image.Point) {
	e.cursor = clampTo(cell, e.cursorBounds())
	if !e.cursor.In(e.view.visibleCells()) {
		e.view.centreOn(e.cursor, e.extent)
	}
}

// scroll moves the view, but never takes its centre further outside the map. The cursor is kept in
// view unless that would change a selection.
func (e *editor) scroll(step image.Point) {
	centre := centreOf(e.view.visibleCells())
	newCentre := clampTo(centre.Add(step), e.extent.Union(cellRect(centre)))
	e.view.origin = e.view.origin.Add(newCentre.Sub(centre))
	if e.anchor == nil {
		e.cursor = clampTo(clampTo(e.cursor, e.view.visibleCells()), e.cursorBounds())
	}
}

// moveByPage moves the cursor by three quarters of the view. It stops at the edge of the map, and a
// further call goes past it.
func (e *editor) moveByPage(direction image.Point) {
	pageSize := e.view.visibleCells().Size().Mul(3).Div(4)
	to := e.cursor.Add(mulPoints(direction, pageSize))
	if edge := clampTo(to, e.extent); e.cursor.In(e.extent) && edge != e.cursor {
		to = edge
	}
	e.moveTo(to)
	if e.cursor.In(e.extent) {
		e.view.centreOn(e.cursor, e.extent)
	}
}
