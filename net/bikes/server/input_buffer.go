package server

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

const (
	// maxBuffered is the most input that is held back to cover gaps in its arrival.
	maxBuffered = 3 * wire.SendTicks
	// stallTicks is how long a bike waits for input before others are told that it stands still.
	stallTicks = 2 * wire.SendTicks
)

// inputBuffer holds a client's inputs until they are played. It never guesses one, so the client's
// own prediction is never wrong: a bike with no input waits, and catches up later.
// The zero value starts a round.
type inputBuffer struct {
	slots  [wire.InputWindow]inputSlot // by tick, as a ring
	waited tick.Count                  // since an input was last played

	// Inputs come in bursts, so some are buffered at most ticks. A depth that the buffer
	// kept for a whole second only adds lag, and is played off as surplus.
	leastDepth, surplus tick.Count
}

type inputSlot struct {
	tick  tick.Count
	input bikes.Input
}

func (b *inputBuffer) slot(t tick.Count) *inputSlot { return &b.slots[t%wire.InputWindow] }

// store keeps the inputs that follow the tick played. The first copy of each wins.
func (b *inputBuffer) store(m *wire.Inputs, played tick.Count) {
	for t := max(m.From, played+1); t < m.From+m.Count && t <= played+wire.InputWindow; t++ {
		if slot := b.slot(t); slot.tick != t {
			*slot = inputSlot{tick: t, input: m.Ticks[t-m.From]}
		}
	}
}

// next returns what a bike does in the round's tick now, given the last tick that it has played.
// It is called once a tick.
func (b *inputBuffer) next(played, now tick.Count) bikes.Control {
	first := max(played, now-wire.MaxInputLag) + 1
	depth := tick.Count(0)
	for t := first; t <= now && b.slot(t).tick == t; t++ {
		depth++
	}
	count := min(depth, max(1, min(bikes.MaxCatchUp, depth-maxBuffered)))
	if b.surplus > 0 && count == 1 && depth > 1 {
		b.surplus--
		count++
	}

	b.leastDepth = min(b.leastDepth, depth-count)
	if now%tick.Second == 0 {
		b.surplus = b.leastDepth
		b.leastDepth = maxBuffered
	}
	b.waited++
	if count > 0 {
		b.waited = 0
	}

	control := bikes.Control{Count: int(count), Lag: now - first, Stalled: b.waited > stallTicks}
	for i := range count {
		control.Inputs[i] = b.slot(first + i).input
	}
	return control
}
