package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Heading is a direction, from 0 to FullTurn-1. It starts at the right and runs clockwise on screen.
type Heading uint8

const (
	// Directions is the number of headings that a bike can come to rest on.
	Directions = 32
	// TurnTicks is how long a bike takes to turn from one of the Directions to the next.
	// A turn once begun is finished, so holding a turn for 1 to TurnTicks ticks makes one step.
	TurnTicks tick.Count = 3
	// FullTurn is the number of headings. A bike turns through one a tick.
	FullTurn = Directions * int(TurnTicks)

	quarterTurn = FullTurn / 4
)

// sines covers the first quarter turn. It is written out because math.Sin differs between machines.
var sines = [quarterTurn + 1]fixed.Num{
	0, 268, 535, 799, 1060, 1317, 1567, 1812, 2048, 2276, 2493, 2701, 2896,
	3080, 3250, 3406, 3547, 3674, 3784, 3879, 3956, 4017, 4061, 4087, 4096,
}

// Vec returns a vector one metre long in the direction h.
func (h Heading) Vec() fixed.Vec {
	rest := int(h) % quarterTurn
	v := fixed.Vec{X: sines[quarterTurn-rest], Y: sines[rest]}
	for range int(h) / quarterTurn {
		v = fixed.Vec{X: -v.Y, Y: v.X}
	}
	return v
}

// Turned returns h after a turn through some headings: clockwise if positive, and at most FullTurn.
func (h Heading) Turned(by int) Heading { return Heading((int(h) + by + FullTurn) % FullTurn) }

// To returns the shortest turn from h to target.
func (h Heading) To(target Heading) int {
	return (int(target)-int(h)+FullTurn+FullTurn/2)%FullTurn - FullTurn/2
}

// Settled reports whether h is one of the Directions.
func (h Heading) Settled() bool { return tick.Count(h)%TurnTicks == 0 }

// Towards returns the one of the Directions that is nearest to v.
func Towards(v fixed.Vec) Heading {
	best := 0
	longest := int64(-1)
	for h := 0; h <= quarterTurn; h += int(TurnTicks) {
		along := int64(v.X.Abs())*int64(sines[quarterTurn-h]) + int64(v.Y.Abs())*int64(sines[h])
		if along > longest {
			best = h
			longest = along
		}
	}
	if v.X < 0 {
		best = FullTurn/2 - best
	}
	if v.Y < 0 {
		best = -best
	}
	return Heading(0).Turned(best)
}
