package scene

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

// LevelLayout draws a level as it is laid out: every object where it is placed, and the paths of
// those that move. The objects need not make a playable world.
func LevelLayout(c Camera, objects []gravity.Object) {
	var visible []gravity.Object
	visibleArea := c.VisibleArea()
	for _, o := range objects {
		if o.Extent().Overlaps(visibleArea) {
			visible = append(visible, o)
		}
	}
	c.drawObjects(func(yield func(gravity.ObjectView)) {
		for _, o := range visible {
			yield(gravity.ObjectView{Object: o})
		}
	})
	for _, o := range visible {
		if o.Motion.Travel != (fixed.Vec{}) {
			Path(c, o)
		}
	}
}

// Path draws the place where a moving object turns round, and a line to it.
func Path(c Camera, o gravity.Object) {
	style := sprites[o.Kind].colour.Style()
	end := c.Cells(o.Box.Move(o.Motion.Travel)).Intersect(c.Bounds())
	for y := end.Min.Y; y < end.Max.Y; y++ {
		for x := end.Min.X; x < end.Max.X; x++ {
			c.setOnBackground(image.Pt(x, y), c.Glyph('~', '░'), style)
		}
	}
	Line(c, o.Box.Centre(), o.Box.Centre().Add(o.Motion.Travel), style)
}

// Line draws a dotted line on the background.
func Line(c Camera, from, to fixed.Vec, style canvas.Style) {
	start := c.Cell(from)
	delta := c.Cell(to).Sub(start)
	steps := max(delta.X, -delta.X, delta.Y, -delta.Y, 1)
	for i := range steps + 1 {
		c.setOnBackground(start.Add(delta.Mul(i).Div(steps)), c.Glyph('.', '·'), style)
	}
}
