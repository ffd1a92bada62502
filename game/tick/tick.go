// Package tick is the unit of simulated time that both games share.
package tick

import "time"

// Count is a number of ticks, or the moment that many ticks after a start.
type Count int32

const (
	// Second is the tick rate.
	Second Count = 60
	// Interval is the length of one tick.
	Interval = time.Second / time.Duration(Second)
)

// In returns the nearest number of ticks in d, which is not negative.
func In(d time.Duration) Count { return Count((d + Interval/2) / Interval) }

// Duration returns how long c ticks take.
func (c Count) Duration() time.Duration {
	return time.Duration(c) * time.Second / time.Duration(Second)
}
