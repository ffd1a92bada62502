package solver

import (
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// script is one sequence of inputs that makes the move of an edge. It is packed, because scripts
// are most of a solver's cache.
type script struct {
	packed               [maxChanges]packedChange
	ticks, period, phase shortTicks // as in Move
	length               uint8      // of packed
	nearCrumbles         bool
}

// shortTicks holds the length of any simulation, and any period up to gravity.MaxPeriod.
type shortTicks int16

// packedChange is a Change. From the lowest bit: two for Steer plus one, Flip, Respawn, and 12 for At.
type packedChange uint16

const (
	steerMask  packedChange = 3
	flipBit    packedChange = 1 << 2
	respawnBit packedChange = 1 << 3
	atShift                 = 4

	_ = packedChange(maxSimulationTime << atShift) // does not compile if a change can come too late to fit
)

func newScript(changes []Change, ticks tick.Count) script {
	sc := script{ticks: shortTicks(ticks), length: uint8(len(changes))}
	for i, c := range changes {
		sc.packed[i] = packChange(c)
	}
	return sc
}

func packChange(c Change) packedChange {
	p := packedChange(c.At)<<atShift | packedChange(c.Steer+1)
	if c.Flip {
		p |= flipBit
	}
	if c.Respawn {
		p |= respawnBit
	}
	return p
}

func (p packedChange) unpack() Change {
	input := gravity.Input{Steer: gravity.Steer(p&steerMask) - 1, Flip: p&flipBit != 0, Respawn: p&respawnBit != 0}
	return Change{At: tick.Count(p >> atShift), Input: input}
}

// changes returns the inputs of the script, in a new slice.
func (sc *script) changes() []Change {
	changes := make([]Change, sc.length)
	for i := range changes {
		changes[i] = sc.packed[i].unpack()
	}
	return changes
}

// cost is the time that a script takes, plus the average wait for moving objects and crumbles before it.
func (sc *script) cost() tick.Count {
	cost := tick.Count(sc.ticks + sc.period/2)
	if sc.nearCrumbles {
		cost += gravity.CrumbleCycle / 2
	}
	return cost
}
