package scene

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

// pattern is characters repeated across a box, in ASCII and on a fine canvas.
type pattern struct{ ascii, fine string }

// look is how one kind of object is drawn.
type look struct {
	ink canvas.Colour
	// by gravity.Status. An empty pattern draws nothing, except that Active defaults to Idle.
	patterns [3]pattern
}

// looks has one entry for each kind. Walls, spikes and bodies vary further, below.
var looks = [gravity.KindCount]look{
	gravity.Wall:       {canvas.Plain, [3]pattern{{"#", "▒"}}},
	gravity.Spike:      {canvas.Red, [3]pattern{{"^", "▲"}}},
	gravity.Checkpoint: {canvas.Green, [3]pattern{{"|>", "│▷"}, {"|>", "┃▶"}}},
	gravity.Player:     {canvas.Plain, [3]pattern{{"@", "@"}}},
	gravity.Goal:       {canvas.Green, [3]pattern{{"@", "◎"}, {"@", "◉"}}},
	gravity.Lever:      {canvas.Yellow, [3]pattern{{`\`, "╲"}, {"/", "╱"}}},
	gravity.Plate:      {canvas.Yellow, [3]pattern{{"o", "○"}, {"*", "●"}}},
	gravity.Door:       {canvas.Yellow, [3]pattern{{"H", "╫"}, {}, {":", "┊"}}},
	gravity.Bridge:     {canvas.Yellow, [3]pattern{{"=", "═"}, {"=", "═"}, {".", "┄"}}},
	gravity.Platform:   {canvas.Cyan, [3]pattern{{"=", "█"}}},
	gravity.Crumble:    {canvas.Dim, [3]pattern{{"&", "▚"}, {";,", "░"}, {".", "·"}}},
	gravity.Glass:      {canvas.Cyan, [3]pattern{{"/", "╱"}}},
	gravity.Hazard:     {canvas.Red, [3]pattern{{"><", "▶◀"}}},
	gravity.Gem:        {canvas.Pink, [3]pattern{{"<>", "◀▶"}}},
}

var spikes = [4]pattern{
	gravity.Up: {`/\`, "◢◣"}, gravity.Down: {`\/`, "◥◤"}, gravity.Left: {"<", "◀"}, gravity.Right: {">", "▶"},
}

// launcherLooks tells the two players, and the parts that they bring, apart.
var launcherLooks = [2]struct {
	ink, wallInk canvas.Colour
	badge        string
	wall         pattern
}{
	gravity.Unity:  {canvas.Blue, canvas.Steel, "[]", pattern{"#", "▒"}},
	gravity.Unreal: {canvas.Orange, canvas.Sand, "()", pattern{"%", "▓"}},
}

// circuitInks repeat; the letter on a wired object is what settles its circuit.
var circuitInks = [...]canvas.Colour{canvas.Yellow, canvas.Pink, canvas.Cyan, canvas.Green}

// LauncherColour returns the colour of a launcher's player.
func LauncherColour(l gravity.Launcher) canvas.Colour { return launcherLooks[l].ink }

// LauncherBadge draws a launcher's body at its smallest, for a list or a HUD, and returns the next column.
func LauncherBadge(c canvas.Canvas, x, y int, l gravity.Launcher) int {
	return c.Text(x, y, launcherLooks[l].badge, canvas.Contrast.On(LauncherColour(l)).Bold())
}

// maxOverdraw is how many times over the screen may be covered. It bounds a frame of a level that is all overlaps.
const maxOverdraw = 50

// World draws the objects of a level as they are in state. Bodies are left to Body.
func World(c Camera, world *gravity.World, state *gravity.State) {
	c.stars()
	c.objects(func(see func(gravity.ObjectView)) { world.Visit(state, c.VisibleArea(), see) })
}

// objects draws the walls among those that visit shows, and then the rest. It calls visit twice.
func (c Camera) objects(visit func(see func(gravity.ObjectView))) {
	layer := func(walls bool) {
		budget := maxOverdraw * c.Width * c.Height
		visit(func(s gravity.ObjectView) {
			if budget > 0 && (s.Kind == gravity.Wall) == walls {
				covers := c.Cells(s.Box).Intersect(c.Bounds()).Size()
				budget -= covers.X * covers.Y
				Object(c, s)
			}
		})
	}
	layer(true)
	c.hollow()
	layer(false)
}

// Object draws one object.
func Object(c Camera, s gravity.ObjectView) {
	area, wired := c.Cells(s.Box), s.Kind.Spec().HasCircuit
	ink, shape := looks[s.Kind].ink, looks[s.Kind].patterns[s.Status]
	if shape.ascii == "" && s.Status == gravity.Active {
		shape = looks[s.Kind].patterns[gravity.Idle]
	}
	if wired {
		ink = circuitInks[int(s.Circuit)%len(circuitInks)]
	}
	if s.Owners[gravity.Unity] != s.Owners[gravity.Unreal] {
		ink = LauncherColour(gravity.Unreal)
		if s.Owners[gravity.Unity] {
			ink = LauncherColour(gravity.Unity)
		}
	}
	style := ink.Bold()
	switch {
	case shape.ascii == "":
		return
	case s.Status == gravity.Gone:
		style = ink.Style()
	case s.Kind == gravity.Wall:
		part := launcherLooks[s.Part]
		shape, style = part.wall, part.wallInk.On(canvas.GreyShade)
	case s.Kind == gravity.Spike:
		shape = spikes[s.Facing]
	case s.Kind == gravity.Player:
		Body(c, s.Part, gravity.Body{Pos: s.Box.Centre()}, 0)
		return
	case s.Kind == gravity.Platform && c.Unicode:
		c.block(s.Box, ink)
		return
	case s.Kind == gravity.Goal, s.Kind == gravity.Door:
		style = canvas.Contrast.On(ink)
	}
	c.tile(area, shape, style)
	if wired {
		c.Set(area.Min.X, area.Min.Y+(area.Dy()-1)/2, CircuitLetter(s.Circuit), style)
	}
}

// CircuitLetter returns the character that marks what belongs to a circuit.
func CircuitLetter(circuit gravity.Circuit) rune {
	return rune("123456789abcdefghijklmnopqrstuwx"[circuit])
}

func (c Camera) tile(area image.Rectangle, shape pattern, style canvas.Style) {
	chosen := shape.ascii
	if c.Unicode {
		chosen = shape.fine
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

// Body draws a living player, after so many flips.
func Body(c Camera, l gravity.Launcher, body gravity.Body, flips uint32) {
	ink, badge, area := LauncherColour(l), launcherLooks[l].badge, c.Cells(body.Box())
	if c.Unicode && c.subCells(body.Box(), 2) != (image.Rectangle{area.Min.Mul(2), area.Max.Mul(2)}) {
		c.block(body.Box(), ink)
		// The badge tells the two apart without colour, wherever a whole cell is left for it.
		if at := c.Cell(body.Pos); c.At(at.X, at.Y).Rune() == '█' {
			c.Set(at.X, at.Y, rune(badge[0]), canvas.Contrast.On(ink))
		}
		return
	}
	style, left, right := canvas.Contrast.On(ink).Bold(), rune(badge[0]), rune(badge[1])
	// A key shows at once, though the body takes a few ticks to reach the next cell.
	if body.Vel.X < 0 {
		left = '<'
	} else if body.Vel.X > 0 {
		right = '>'
	}
	c.Fill(area, ' ', style)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.Set(area.Min.X, y, left, style)
		c.Set(area.Max.X-1, y, right, style)
	}
	if c.Zoom > 1 {
		eyes := area.Min.Y
		if l.FallDirection(flips) < 0 {
			eyes = area.Max.Y - 1
		}
		c.Text((area.Min.X+area.Max.X)/2-1, eyes, "oo", style)
	}
}

// FallTrail draws the streak behind a body that is falling.
func FallTrail(c Camera, l gravity.Launcher, body gravity.Body) {
	if body.Vel.Y == 0 {
		return
	}
	for _, ago := range [...]fixed.Num{4, 8} {
		c.Particle(body.Pos.Sub(body.Vel.Scale(ago*fixed.One)), ':', LauncherColour(l).Style())
	}
}
