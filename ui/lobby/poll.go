package lobby

import (
	"context"
	"time"

	"flipfire/ui/term"
)

// pollInterval is how often a list of games, rooms or addresses is fetched again.
const pollInterval = time.Second

// pollAndRedraw calls poll and then wakes the page, at once and after each pollInterval.
// It does so in the background, until ctx ends.
func pollAndRedraw(ctx context.Context, t *term.Terminal, poll func()) {
	t.Go(func() {
		for ctx.Err() == nil {
			poll()
			t.Wake()
			select {
			case <-time.After(pollInterval):
			case <-ctx.Done():
			}
		}
	})
}
