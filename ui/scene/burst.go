package scene

import (
	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
)

// Burst is sparks flying from a point. It is a function of its age, so it keeps no state.
type Burst struct {
	Sparks   int
	Radius   fixed.Num
	Duration tick.Count
}

// The bursts, from a scratch to a wreck.
var (
	Sparkle   = Burst{6, fixed.One * 3 / 2, tick.Second / 5}
	Shatter   = Burst{12, 3 * fixed.One, tick.Second / 2}
	Explosion = Burst{18, 4 * fixed.One, tick.Second * 2 / 3}
)

// Draw shows b as it is some ticks after it began.
func (b Burst) Draw(c Camera, from fixed.Vec, age tick.Count, ink canvas.Colour) {
	if age < 0 || age >= b.Duration {
		return
	}
	const embers = "*+:."
	left := fixed.Num(b.Duration-age) * fixed.One / fixed.Num(b.Duration)
	reach := b.Radius.Mul(fixed.One - left.Mul(left))
	for i := range b.Sparks {
		distance := reach * fixed.Num(2+i%2) / 3
		way := bikes.Heading(i * bikes.FullTurn / b.Sparks).Vec()
		if at := c.Cell(from.Add(way.Scale(distance))); c.open(at) {
			c.Set(at.X, at.Y, rune(embers[int(age)*len(embers)/int(b.Duration)]), ink.Style())
		}
	}
}
