package play

import "flipfire/game/tick"

const (
	// resultGuardTime is how long keys are blocked on a new result, so that a late shot or flip does not dismiss it.
	resultGuardTime = tick.Second / 2
	// repeatInterval is longer than the gap between two auto-repeats of a held key.
	repeatInterval tick.Count = 8
)

// keyGuard keeps a key that was meant for one screen from acting on the next. The zero value blocks nothing.
type keyGuard struct{ ticksLeft tick.Count }

// start blocks keys for a time.
func (g *keyGuard) start(length tick.Count) { g.ticksLeft = length }

func (g *keyGuard) tick() {
	if g.ticksLeft > 0 {
		g.ticksLeft--
	}
}

// blocks reports whether to ignore a key that has just arrived. Each key that it blocks
// extends the guard past the next auto-repeat, so a held key stays blocked until it is released.
func (g *keyGuard) blocks() bool {
	if g.ticksLeft == 0 {
		return false
	}
	g.ticksLeft = max(g.ticksLeft, repeatInterval)
	return true
}
