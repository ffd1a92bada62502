package client

import (
	"math"
	"time"

	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

const (
	samplesKept = 20 // a second of snapshots
	// driftShare is how much of each tick's error counts, so that one late frame moves nothing.
	driftShare = 1.0 / 8
	// A clock that drifts by gentleDrift ticks is corrected when the player will not feel it,
	// by firmDrift at once, and by lostDrift in one jump.
	gentleDrift, firmDrift, lostDrift = 0.75, 4, 20
)

// recentLeast is the least of the last samples. A network only ever adds delay, so that is the truest.
type recentLeast struct {
	older, newer time.Duration
	samples      int
}

// add takes a sample. From kept to twice kept of them count.
func (r *recentLeast) add(sample time.Duration, kept int) {
	switch {
	case r.samples == 0:
		r.older, r.newer = sample, sample
	case r.samples%kept == 0:
		r.older, r.newer = r.newer, sample
	}
	r.newer = min(r.newer, sample)
	r.samples++
}

func (r *recentLeast) least() time.Duration { return min(r.older, r.newer) }

// clock keeps the client's ticks in step with the server's.
type clock struct {
	base  time.Time
	start recentLeast // when, after base, the round's tick 0 would have arrived
	drift float64     // how many ticks the client is behind
}

func (c *clock) observe(t tick.Count, arrived time.Time) {
	if c.base.IsZero() {
		c.base = arrived
	}
	c.start.add(arrived.Sub(c.base)-t.Duration(), samplesKept)
}

// behind returns by how many ticks the server is now past t.
func (c *clock) behind(t tick.Count, ping time.Duration) float64 {
	elapsed := time.Since(c.base) - c.start.least() + ping/2
	return float64(elapsed-t.Duration())/float64(tick.Interval) - 0.5 // a tick lasts from t to t+1
}

// steps returns how many ticks to play after now, which is nearly always one.
// Unless calm, playing none or two would spoil a key press. heard is the newest snapshot's tick.
func (c *clock) steps(now, heard tick.Count, ping time.Duration, calm bool) tick.Count {
	if c.base.IsZero() {
		return 1
	}
	behind := c.behind(now+1, ping)
	if math.Abs(behind) > lostDrift {
		c.drift = 0
		// Time that passed while the server was stopped too is no reason to jump, so only a snapshot is.
		proven := heard + tick.In(ping) + wire.SendTicks - now
		return tick.Count(max(0, min(1+behind, float64(historyTicks/2), float64(max(1, proven)))))
	}
	c.drift += (behind - c.drift) * driftShare
	if size := math.Abs(c.drift); size > firmDrift || calm && size > gentleDrift {
		nudge := math.Copysign(1, c.drift)
		c.drift -= nudge
		return 1 + tick.Count(nudge)
	}
	return 1
}
