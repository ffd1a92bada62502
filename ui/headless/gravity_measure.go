package headless

import (
	"context"
	"time"

	"flipfire/net/gravity/measure"
	"flipfire/net/link"
)

// MeasureGravity is measure.Traffic.
func MeasureGravity(
	ctx context.Context, hostNetwork, guestNetwork link.Network, addr string, objects int, span time.Duration,
) (measure.Figures, error) {
	return measure.Traffic(ctx, hostNetwork, guestNetwork, addr, objects, span)
}
