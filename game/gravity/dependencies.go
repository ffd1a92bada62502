package gravity

import (
	"math"

	"flipfire/game/tick"
)

// Dependencies is the changeable objects that were near a body, and so could have affected its
// motion. The solver reuses a simulated move in any state that is the same in these.
type Dependencies struct {
	Circuits Circuits   // of doors and bridges
	Glass    uint64     // the panes' places in a Bitset, modulo 64
	Crumbles bool       // there was a crumble
	Period   tick.Count // after which all the moving objects repeat; 0 if there was none
}

// Add widens d to cover other too.
func (d *Dependencies) Add(other Dependencies) {
	d.Circuits |= other.Circuits
	d.Glass |= other.Glass
	d.Crumbles = d.Crumbles || other.Crumbles
	if other.Period != 0 && other.Period != d.Period {
		d.Period = commonPeriod(max(1, d.Period), other.Period)
	}
}

// commonPeriod is the least common multiple, or the largest count if that is too large.
func commonPeriod(a, b tick.Count) tick.Count {
	multiple := int64(a/greatestCommonDivisor(a, b)) * int64(b)
	return tick.Count(min(multiple, math.MaxInt32))
}

func greatestCommonDivisor(a, b tick.Count) tick.Count {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
