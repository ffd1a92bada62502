package tickloop

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/tick"
)

func TestMakesUpShortStallsAndDropsLongOnes(t *testing.T) {
	for stall, want := range map[time.Duration]tick.Count{
		0:                       120,
		200 * time.Millisecond:  120,
		1250 * time.Millisecond: 61,
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second-tick.Interval/2)
			defer cancel()
			var steps tick.Count
			err := Run(ctx, func(time.Duration) bool {
				steps++
				if steps == 1 {
					time.Sleep(stall)
				}
				return true
			})
			if steps != want || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("after a stall of %v: %d steps, %v; want %d", stall, steps, err, want)
			}
		})
	}
}
