package play

import "flipfire/game/tick"

// repeatInterval is longer than the gap between two auto-repeats of a held key.
const repeatInterval tick.Count = 8

// keyGuard keeps a key that was meant for one screen from acting on the next. The zero value blocks nothing.
type keyGuard struct{ left tick.Count }

// start blocks keys for a time.
func (g *keyGuard) start(length tick.Count) { g.left = length }

func (g *keyGuard) tick() { g.left = max(0, g.left-1) }

// blocks reports whether to ignore a key that has just arrived. A key that is held down stays blocked until it is let go.
func (g *keyGuard) blocks() bool {
	if g.left == 0 {
		return false
	}
	g.left = max(g.left, repeatInterval)
	return true
}
