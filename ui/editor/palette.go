package editor

import (
	"fmt"
	"image"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels"
)

// brush is an entry of the palette. It draws symbol or, if that is 0, object.
type brush struct {
	name        string
	description string
	size        image.Point // in cells, of what it draws when nothing is selected
	unique      bool        // a map has only one, so drawing it again moves it
	fixedFacing bool        // the user has set the facing; otherwise spikes point away from walls
	symbol      rune
	object      gravity.Object
}

func (b *brush) isEraser() bool    { return b.symbol == levels.Blank }
func (b *brush) drawsObject() bool { return b.symbol == 0 }

// palette is the brushes of one game, and the current choice of brush and part.
type palette struct {
	brushes  []brush // in Gravity, indexed by gravity.Kind; the eraser is last
	selected int
	part     gravity.Launcher
	wallSize image.Point // of the wall brush; also the size of the eraser and the thickness of an outline
}

// defaultMotion is the motion of a new platform or hazard.
var defaultMotion = gravity.Motion{Travel: fixed.Vec{X: 6 * fixed.One}, Period: 4 * tick.Second}

// newPalette returns a palette with the wall brush selected.
func newPalette(game levels.Game) palette {
	var p palette
	if game == levels.Bikes {
		p.brushes = arenaBrushes()
		p.selected = bikes.MaxSeats
	} else {
		p.brushes = gravityBrushes()
		p.selected = int(gravity.Wall)
	}
	p.wallSize = p.brush().size
	eraser := brush{name: "eraser", description: "clears what it covers", size: p.wallSize, symbol: levels.Blank}
	p.brushes = append(p.brushes, eraser)
	return p
}

func gravityBrushes() []brush {
	var brushes []brush
	for kind := range gravity.KindCount {
		spec := kind.Spec()
		b := brush{
			name:        spec.Name,
			description: spec.Description,
			size:        boxToCells(fixed.Box{Max: spec.Size}).Size(),
			unique:      spec.Effect == gravity.Starts,
			object:      gravity.Object{Kind: kind},
		}
		if spec.HasMotion {
			b.object.Motion = defaultMotion
		}
		brushes = append(brushes, b)
	}
	return brushes
}

// arenaBrushes puts the spawn points before the wall, so that each is on the key of its number.
func arenaBrushes() []brush {
	var brushes []brush
	for seat := range rune(bikes.MaxSeats) {
		brushes = append(brushes, brush{
			name:        fmt.Sprint("spawn ", seat+1),
			description: "where a bike starts",
			size:        oneCell,
			unique:      true,
			symbol:      levels.FirstSpawn + seat,
		})
	}
	wall := brush{name: "wall", description: "stops bikes and shots", size: oneCell, symbol: levels.ArenaWall}
	return append(brushes, wall)
}

// brush returns the selected brush.
func (p *palette) brush() *brush { return &p.brushes[p.selected] }

// objectOf returns the object that a brush draws for the selected part.
func (p *palette) objectOf(b *brush) gravity.Object {
	o := b.object
	o.Part = p.part
	return o
}

// selectLike selects the brush and the part of o, and gives the brush o's settings.
func (p *palette) selectLike(o gravity.Object) {
	p.selected = int(o.Kind)
	p.part = o.Part
	b := p.brush()
	b.object = o
	b.fixedFacing = true
}

func (p *palette) describeBrush() string {
	b := p.brush()
	if b.drawsObject() {
		return describeObject(p.objectOf(b))
	}
	return b.name + ": " + b.description
}

func describeObject(o gravity.Object) string {
	return levels.FormatObjectSpec(o) + ": " + o.Kind.Spec().Description
}

// selectBrush selects the brush at an index, which wraps around, and resets its facing and circuit.
func (e *editor) selectBrush(index int) {
	count := len(e.palette.brushes)
	e.palette.selected = (index + count) % count
	b := e.palette.brush()
	b.fixedFacing = false
	if b.object.Kind.Spec().HasCircuit {
		b.object.Circuit = suggestCircuit(e.objects, b.object.Kind)
	}
	e.inform("%s", e.palette.describeBrush())
}

func (e *editor) selectPart(part gravity.Launcher) {
	e.palette.part = part
	e.inform("Drawing for the %s part. To hand over what is drawn, select it and press o.", part.Title())
}

// eyedropper selects the brush that draws what is under the cursor.
func (e *editor) eyedropper() {
	if o, _, found := e.objectAt(e.cursor); found {
		e.palette.selectLike(o)
		e.inform("Now drawing %s", e.palette.describeBrush())
		return
	}
	for i, b := range e.palette.brushes {
		if b.symbol == e.symbolAt(e.cursor) {
			e.selectBrush(i)
		}
	}
}
