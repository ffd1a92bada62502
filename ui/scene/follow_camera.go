package scene

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/ui/canvas"
)

// screenful is the least of a world that a camera shows before it zooms in, in cells.
var screenful = image.Pt(80, 22)

// FollowCamera aims a camera at a moving point. It holds still until the point nears an edge
// and then pans a long way, since every frame of a pan redraws the whole terminal.
// The zero value is ready to use.
type FollowCamera struct {
	// Half is for one side of a split screen, which zooms as the whole would.
	Half bool

	origin, target image.Point
	size           image.Point
	zoom           int
}

// Aim returns the camera for the next frame. If cut is set it jumps instead of panning.
func (f *FollowCamera) Aim(c canvas.Canvas, world fixed.Box, focus fixed.Vec, cut bool) Camera {
	camera := Camera{Canvas: c, Zoom: 1}
	whole := camera.Cells(world).Size()
	across := c.Width
	if f.Half {
		across = 2 * (c.Width + 1)
	}
	camera.Zoom = max(1, min(across/min(whole.X, screenful.X), c.Height/min(whole.Y, screenful.Y), 4))
	limits, at := camera.Cells(world), camera.Cell(focus)
	if size := c.Bounds().Max; f.size != size {
		f.size, f.target, cut = size, at.Sub(size.Div(2)), true
	}
	f.target.X = frame(f.target.X, c.Width, at.X, limits.Min.X, limits.Max.X)
	f.target.Y = frame(f.target.Y, c.Height, at.Y, limits.Min.Y, limits.Max.Y)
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

// frame returns where a view of some length starts, along one axis, to keep at well inside.
func frame(start, length, at, low, high int) int {
	margin, lead := length/5, length*3/5
	switch {
	case high-low <= length:
		return low - (length-(high-low))/2
	case at < start+margin:
		start = at - lead
	case at >= start+length-margin:
		start = at + lead - length
	}
	return max(low, min(start, high-length))
}

// ease returns the part of a distance to cover in one frame.
func ease(distance int) int { return distance/4 + max(-1, min(1, distance)) }
