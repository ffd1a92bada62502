package scene

import (
	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
)

// Burst is sparks flying from a point. Its picture depends only on its age, so it keeps no state.
type Burst struct {
	Sparks   int
	Radius   fixed.Num
	Duration tick.Count
}

// The bursts, from smallest to largest.
var (
	Sparkle   = Burst{Sparks: 6, Radius: fixed.One * 3 / 2, Duration: tick.Second / 5}
	Shatter   = Burst{Sparks: 12, Radius: 3 * fixed.One, Duration: tick.Second / 2}
	Explosion = Burst{Sparks: 18, Radius: 4 * fixed.One, Duration: tick.Second * 2 / 3}
)

// Draw shows b as it is age ticks after it began.
func (b Burst) Draw(c Camera, from fixed.Vec, age tick.Count, colour canvas.Colour) {
	if age < 0 || age >= b.Duration {
		return
	}
	const glyphsByAge = "*+:."
	glyph := rune(glyphsByAge[int(age)*len(glyphsByAge)/int(b.Duration)])
	fractionLeft := fixed.Num(b.Duration-age) * fixed.One / fixed.Num(b.Duration)
	radius := b.Radius.Mul(fixed.One - fractionLeft.Mul(fractionLeft)) // grows fast, then slows
	for i := range b.Sparks {
		distance := radius * fixed.Num(2+i%2) / 3 // every other spark goes two thirds as far
		direction := bikes.Heading(i * bikes.FullTurn / b.Sparks).Vec()
		c.setOnBackground(c.Cell(from.Add(direction.Scale(distance))), glyph, colour.Style())
	}
}
