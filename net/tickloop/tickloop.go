// Package tickloop runs a simulation at the tick rate.
package tickloop

import (
	"context"
	"time"

	"flipfire/game/tick"
)

// maxBacklog is how far a stalled loop catches up. Time beyond it is dropped.
const maxBacklog = 250 * time.Millisecond

// Run calls step once a tick until step returns false, when it returns nil, or until ctx
// ends. Missed ticks are made up at once; late is how long ago the tick was due, so a step
// with late above tick.Interval has another right behind it.
func Run(ctx context.Context, step func(late time.Duration) bool) error {
	due := time.Now()
	for ctx.Err() == nil {
		late := time.Since(due)
		if !step(late) {
			return nil
		}
		due = due.Add(tick.Interval + max(0, late-maxBacklog))
		time.Sleep(time.Until(due))
	}
	return context.Cause(ctx)
}
