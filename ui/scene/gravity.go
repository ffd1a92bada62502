package scene

import (
	"image"

	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

// maxOverdraw is how many times over one layer of objects may cover the screen. It bounds the
// cost of a frame for a level with very many overlapping objects.
const maxOverdraw = 50

// World draws the objects of a level as they are in state, without the players' bodies.
func World(c Camera, world *gravity.World, state *gravity.State) {
	c.drawStars()
	c.drawObjects(func(yield func(gravity.ObjectView)) { world.Visit(state, c.VisibleArea(), yield) })
}

// drawObjects draws the objects that forEach yields: first the walls, and then the rest. It calls forEach twice.
func (c Camera) drawObjects(forEach func(yield func(gravity.ObjectView))) {
	drawLayer := func(walls bool) {
		cellsLeft := maxOverdraw * c.Width * c.Height
		forEach(func(o gravity.ObjectView) {
			inLayer := (o.Kind == gravity.Wall) == walls
			if inLayer && cellsLeft > 0 {
				covered := c.Cells(o.Box).Intersect(c.Bounds()).Size()
				cellsLeft -= covered.X * covered.Y
				Object(c, o)
			}
		})
	}
	drawLayer(true)
	c.hollowWalls()
	drawLayer(false)
}

// Object draws one object.
func Object(c Camera, o gravity.ObjectView) {
	shape := sprites[o.Kind].patterns[o.Status]
	if shape.isEmpty() && o.Status == gravity.Active {
		shape = sprites[o.Kind].patterns[gravity.Idle]
	}
	if shape.isEmpty() {
		return
	}
	colour := objectColour(&o)
	style := colour.Bold()
	switch {
	case o.Status == gravity.Gone:
		style = colour.Style()
	case o.Kind == gravity.Wall:
		launcher := &launcherSprites[o.Part]
		shape = launcher.wall
		style = launcher.wallColour.On(canvas.GreyShade)
	case o.Kind == gravity.Spike:
		shape = spikePatterns[o.Facing]
	case o.Kind == gravity.Player:
		Body(c, o.Part, gravity.Body{Pos: o.Box.Centre()}, 0)
		return
	case o.Kind == gravity.Platform && c.Unicode:
		c.fillQuadrants(o.Box, colour)
		return
	case o.Kind == gravity.Goal, o.Kind == gravity.Door:
		style = canvas.Contrast.On(colour)
	}
	area := c.Cells(o.Box)
	c.tile(area, shape, style)
	if o.Kind.Spec().HasCircuit {
		c.Set(area.Min.X, area.Min.Y+(area.Dy()-1)/2, CircuitLetter(o.Circuit), style)
	}
}

// objectColour returns the colour of an object's only owner, or else of its circuit, or else of its kind.
func objectColour(o *gravity.ObjectView) canvas.Colour {
	unity, unreal := o.Owners[gravity.Unity], o.Owners[gravity.Unreal]
	switch {
	case unity && !unreal:
		return LauncherColour(gravity.Unity)
	case unreal && !unity:
		return LauncherColour(gravity.Unreal)
	case o.Kind.Spec().HasCircuit:
		return circuitColours[int(o.Circuit)%len(circuitColours)]
	}
	return sprites[o.Kind].colour
}

// tile fills area with a pattern.
func (c Camera) tile(area image.Rectangle, shape pattern, style canvas.Style) {
	chosen := shape.ascii
	if c.Unicode {
		chosen = shape.unicode
	}
	glyphs := []rune(chosen)
	if len(glyphs) == 1 {
		c.Fill(area, glyphs[0], style)
		return
	}
	for x := max(0, area.Min.X); x < min(area.Max.X, c.Width); x++ {
		c.Fill(image.Rect(x, area.Min.Y, x+1, area.Max.Y), glyphs[(x-area.Min.X)%len(glyphs)], style)
	}
}
