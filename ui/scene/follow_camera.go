package scene

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/ui/canvas"
)

const maxZoom = 4

// minView is how much of a world, in cells at zoom 1, must stay in view for a camera to zoom in.
var minView = image.Pt(80, 22)

// FollowCamera aims a camera at a moving point. It holds still until the point nears an edge
// and then pans a long way, since every frame of a pan redraws the whole terminal.
// The zero value is ready to use.
type FollowCamera struct {
	// Half is for one side of a split screen, which gets the zoom that the whole screen would.
	Half bool

	origin image.Point
	target image.Point // where origin is panning to
	size   image.Point // of the canvas
	zoom   int
}

// Aim returns the camera for the next frame. If cut is set it jumps instead of panning.
func (f *FollowCamera) Aim(c canvas.Canvas, world fixed.Box, focus fixed.Vec, cut bool) Camera {
	camera := Camera{Canvas: c, Zoom: 1}
	worldSize := camera.Cells(world).Size()
	screenWidth := c.Width
	if f.Half {
		screenWidth = 2 * (c.Width + 1)
	}
	zoomX := screenWidth / min(worldSize.X, minView.X)
	zoomY := c.Height / min(worldSize.Y, minView.Y)
	camera.Zoom = max(1, min(zoomX, zoomY, maxZoom))
	limits := camera.Cells(world)
	at := camera.Cell(focus)
	if size := c.Bounds().Max; f.size != size {
		f.size = size
		f.target = at.Sub(size.Div(2))
		cut = true
	}
	f.target.X = viewStart(f.target.X, c.Width, at.X, limits.Min.X, limits.Max.X)
	f.target.Y = viewStart(f.target.Y, c.Height, at.Y, limits.Min.Y, limits.Max.Y)
	if cut {
		f.origin = f.target
	}
	f.origin = f.origin.Add(image.Pt(ease(f.target.X-f.origin.X), ease(f.target.Y-f.origin.Y)))
	f.zoom = camera.Zoom
	return f.Camera(c)
}

// Camera returns the camera where Aim last left it.
func (f *FollowCamera) Camera(c canvas.Canvas) Camera {
	return Camera{Canvas: c, Origin: f.origin, Zoom: f.zoom}
}

// viewStart returns where a view should start along one axis of a world that spans low to high.
// The view moves only if focus is near one of its ends. A world that fits in the view is centred.
func viewStart(start, length, focus, low, high int) int {
	if high-low <= length {
		return low - (length-(high-low))/2
	}
	margin := length / 5
	lookAhead := length * 3 / 5
	if focus < start+margin {
		start = focus - lookAhead
	} else if focus >= start+length-margin {
		start = focus + lookAhead - length
	}
	return max(low, min(start, high-length))
}

// ease returns the part of a distance to cover in one frame: a quarter, and one cell more.
func ease(distance int) int { return distance/4 + max(-1, min(1, distance)) }
