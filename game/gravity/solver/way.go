package solver

import (
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// way is one script for an edge. It is packed, because ways are most of a solver's cache.
type way struct {
	changes              [maxChanges]packedChange
	ticks, period, phase shortTicks
	length               uint8
	crumbles             bool
}

// shortTicks holds the length of any trial, and any period up to gravity.MaxPeriod.
type shortTicks int16

// packedChange is a Change. From the lowest bit: two for Steer plus one, Flip, Respawn, and 12 for At.
type packedChange uint16

const (
	steerMask  packedChange = 3
	flipBit    packedChange = 1 << 2
	respawnBit packedChange = 1 << 3
	atShift                 = 4

	_ = packedChange(longestTrial << atShift) // does not compile if a change can come too late to fit
)

func newWay(changes []Change, ticks tick.Count) way {
	w := way{ticks: shortTicks(ticks), length: uint8(len(changes))}
	for i, c := range changes {
		w.changes[i] = packedChange(c.At)<<atShift | packedChange(c.Steer+1)
		if c.Flip {
			w.changes[i] |= flipBit
		}
		if c.Respawn {
			w.changes[i] |= respawnBit
		}
	}
	return w
}

// list returns the changes of w, in a new slice.
func (w *way) list() []Change {
	changes := make([]Change, w.length)
	for i, p := range w.changes[:w.length] {
		input := gravity.Input{Steer: gravity.Steer(p&steerMask) - 1, Flip: p&flipBit != 0, Respawn: p&respawnBit != 0}
		changes[i] = Change{At: tick.Count(p >> atShift), Input: input}
	}
	return changes
}

// cost is the time that a way takes, with the likely wait before it.
func (w *way) cost() tick.Count {
	cost := tick.Count(w.ticks + w.period/2)
	if w.crumbles {
		cost += gravity.CrumbleCycle / 2
	}
	return cost
}
