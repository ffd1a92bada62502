// Package tickloop runs a simulation at the tick rate.
package tickloop

import (
	"context"
	"time"

	"flipfire/game/tick"
)

// maxBacklog is how far a stalled loop catches up. Time beyond it is dropped.
const maxBacklog = 250 * time.Millisecond

// Run calls step once a tick. It returns nil when step returns false, and the cause when ctx ends.
// Missed ticks are run back to back. late is how long ago the tick was due, so a step
// with late above tick.Interval is followed at once by another.
func Run(ctx context.Context, step func(late time.Duration) bool) error {
	due := time.Now()
	for ctx.Err() == nil {
		late := time.Since(due)
		if !step(late) {
			return nil
		}
		dropped := max(0, late-maxBacklog)
		due = due.Add(tick.Interval + dropped)
		time.Sleep(time.Until(due))
	}
	return context.Cause(ctx)
}
