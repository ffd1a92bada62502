package client

import (
	"math"
	"time"

	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

const (
	snapshotWindow = 20 // a second of them
	// driftShare is how much of each tick's error counts, so that one late frame moves nothing.
	driftShare = 1.0 / 8

	// Drifts of the clock, in ticks.
	smallDrift = 0.75 // corrected when the player will not feel it
	largeDrift = 4    // corrected by a tick each frame
	jumpDrift  = 20   // corrected in one jump
)

// windowedMin is the least of the last samples. A network only adds delay, so that is the best estimate.
type windowedMin struct {
	older, newer time.Duration
	samples      int
}

// add takes a sample. From window to twice window of them count.
func (w *windowedMin) add(sample time.Duration, window int) {
	switch {
	case w.samples == 0:
		w.older = sample
		w.newer = sample
	case w.samples%window == 0:
		w.older = w.newer
		w.newer = sample
	}
	w.newer = min(w.newer, sample)
	w.samples++
}

func (w *windowedMin) least() time.Duration { return min(w.older, w.newer) }

// clock keeps the client's ticks in step with the server's.
type clock struct {
	base  time.Time
	start windowedMin // when, after base, the round's tick 0 would have arrived
	drift float64     // how many ticks the client is behind
}

// observe records when the snapshot of tick t arrived.
func (c *clock) observe(t tick.Count, arrived time.Time) {
	if c.base.IsZero() {
		c.base = arrived
	}
	c.start.add(arrived.Sub(c.base)-t.Duration(), snapshotWindow)
}

// behind returns by how many ticks the server is now past t.
func (c *clock) behind(t tick.Count, ping time.Duration) float64 {
	elapsed := time.Since(c.base) - c.start.least() + ping/2
	return float64(elapsed-t.Duration())/float64(tick.Interval) - 0.5 // a tick lasts from t to t+1
}

// steps returns how many ticks to play after now, which is nearly always one.
// Unless steadyInput, playing none or two would lose or lengthen a key press.
func (c *clock) steps(now, snapshotTick tick.Count, ping time.Duration, steadyInput bool) tick.Count {
	if c.base.IsZero() {
		return 1
	}
	behind := c.behind(now+1, ping)
	if math.Abs(behind) > jumpDrift {
		c.drift = 0
		// The server may have been stopped too, so jump no further than the newest snapshot shows it to be.
		proven := snapshotTick + tick.In(ping) + wire.SendTicks - now
		limit := min(historyTicks/2, max(1, proven))
		return tick.Count(max(0, min(1+behind, float64(limit))))
	}
	c.drift += (behind - c.drift) * driftShare
	if size := math.Abs(c.drift); size > largeDrift || steadyInput && size > smallDrift {
		nudge := math.Copysign(1, c.drift)
		c.drift -= nudge
		return 1 + tick.Count(nudge)
	}
	return 1
}
