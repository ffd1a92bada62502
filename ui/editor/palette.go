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

// brush is an entry of the palette. It draws a fixed symbol, or if that is 0 an object.
type brush struct {
	name, about string
	size        image.Point // of one dab
	single      bool        // there is only one, so drawing it again moves it
	aimed       bool        // the user has set its facing, which otherwise follows the walls
	symbol      rune
	object      gravity.Object
}

func (b *brush) erases() bool { return b.symbol == levels.Blank }

// palette is all that can be drawn, and what is chosen.
type palette struct {
	brushes []brush
	chosen  int
	part    gravity.Launcher
	dab     image.Point // of wall
}

var firstMotion = gravity.Motion{Travel: fixed.Vec{X: 6 * fixed.One}, Period: 4 * tick.Second}

func newPalette(game levels.Game) palette {
	brushes, wall := gravityBrushes(), int(gravity.Wall)
	if game == levels.Bikes {
		brushes, wall = arenaBrushes(), bikes.MaxSeats
	}
	dab := brushes[wall].size
	eraser := brush{name: "eraser", about: "clears what it covers", size: dab, symbol: levels.Blank}
	return palette{brushes: append(brushes, eraser), chosen: wall, dab: dab}
}

func gravityBrushes() (brushes []brush) {
	for kind := range gravity.KindCount {
		spec := kind.Spec()
		b := brush{
			name: spec.Name, about: spec.Description, size: cellsOf(fixed.Box{Max: spec.Size}).Size(),
			single: spec.Effect == gravity.Starts, object: gravity.Object{Kind: kind},
		}
		if spec.HasMotion {
			b.object.Motion = firstMotion
		}
		brushes = append(brushes, b)
	}
	return brushes
}

// arenaBrushes starts with the spawn points, so that each is on the key of its number.
func arenaBrushes() (brushes []brush) {
	for seat := range rune(bikes.MaxSeats) {
		brushes = append(brushes, brush{
			name: fmt.Sprint("spawn ", seat+1), about: "where a bike starts", size: oneCell, single: true,
			symbol: levels.FirstSpawn + seat,
		})
	}
	return append(brushes, brush{name: "wall", about: "stops bikes and shots", size: oneCell, symbol: levels.ArenaWall})
}

func (p *palette) brush() *brush { return &p.brushes[p.chosen] }

// objectOf returns what a brush draws for the chosen part.
func (p *palette) objectOf(b *brush) gravity.Object {
	o := b.object
	o.Part = p.part
	return o
}

// load chooses the brush that draws objects like o.
func (p *palette) load(o gravity.Object) {
	p.chosen, p.part = int(o.Kind), o.Part
	p.brush().object, p.brush().aimed = o, true
}

// choose picks a brush, counting round. A wired one gets the circuit that most needs it.
func (e *editor) choose(index int) {
	count := len(e.palette.brushes)
	e.palette.chosen = (index + count) % count
	b := e.palette.brush()
	if b.aimed = false; b.object.Kind.Spec().HasCircuit {
		b.object.Circuit = freeCircuit(e.objects, isSwitch(b.object.Kind))
	}
	e.say("%s", e.describeBrush())
}

func (e *editor) describeBrush() string {
	b := e.palette.brush()
	if b.symbol != 0 {
		return b.name + ": " + b.about
	}
	return describe(e.palette.objectOf(b))
}

func describe(o gravity.Object) string {
	return levels.FormatObjectSpec(o) + ": " + o.Kind.Spec().Description
}

// isSwitch tells levers and plates from the doors and bridges that they work.
func isSwitch(kind gravity.Kind) bool {
	effect := kind.Spec().Effect
	return effect == gravity.Latches || effect == gravity.Presses
}

// freeCircuit returns a circuit that lacks only the given end, or else one that is not in use.
// So a lever and the door drawn next belong together.
func freeCircuit(objects []gravity.Object, forSwitch bool) gravity.Circuit {
	var same, other [gravity.MaxCircuits]bool
	for _, o := range objects {
		if o.Kind.Spec().HasCircuit {
			alike := isSwitch(o.Kind) == forSwitch
			same[o.Circuit], other[o.Circuit] = same[o.Circuit] || alike, other[o.Circuit] || !alike
		}
	}
	for _, waiting := range []bool{true, false} {
		for circuit := range gravity.Circuit(gravity.MaxCircuits) {
			if !same[circuit] && other[circuit] == waiting {
				return circuit
			}
		}
	}
	return 0
}
