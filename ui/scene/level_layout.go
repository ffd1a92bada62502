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
	var seen []gravity.Object
	sees := c.VisibleArea()
	for _, o := range objects {
		if o.Extent().Overlaps(sees) {
			seen = append(seen, o)
		}
	}
	c.objects(func(see func(gravity.ObjectView)) {
		for _, o := range seen {
			see(gravity.ObjectView{Object: o})
		}
	})
	for _, o := range seen {
		if o.Motion.Travel != (fixed.Vec{}) {
			Path(c, o)
		}
	}
}

// Path draws where a moving object turns round, and its way there.
func Path(c Camera, o gravity.Object) {
	style, end := looks[o.Kind].ink.Style(), c.Cells(o.Box.Move(o.Motion.Travel)).Intersect(c.Bounds())
	for y := end.Min.Y; y < end.Max.Y; y++ {
		for x := end.Min.X; x < end.Max.X; x++ {
			if c.open(image.Pt(x, y)) {
				c.Set(x, y, c.Glyph('~', '░'), style)
			}
		}
	}
	Line(c, o.Box.Centre(), o.Box.Centre().Add(o.Motion.Travel), style)
}

// Line draws a dotted line on the background.
func Line(c Camera, from, to fixed.Vec, style canvas.Style) {
	start := c.Cell(from)
	way := c.Cell(to).Sub(start)
	steps := max(way.X, -way.X, way.Y, -way.Y, 1)
	for i := range steps + 1 {
		if at := start.Add(way.Mul(i).Div(steps)); c.open(at) {
			c.Set(at.X, at.Y, c.Glyph('.', '·'), style)
		}
	}
}
