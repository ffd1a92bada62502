// Package bench measures the main figures of docs/performance.md on the user's machine, over loopback.
package bench

import (
	"context"
	"fmt"
	"math"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
	"flipfire/net/gravity/measure"
	"flipfire/net/link"
	"flipfire/ui/headless"
)

// Options sizes a run.
type Options struct {
	// Program is the flipfire binary, which is started as the SSH server.
	Program                   string
	SSHPlayers, NativePlayers int
	// Span is how long each rate is measured.
	Span time.Duration
	// Conditions impair the native and Gravity clients.
	Conditions link.Conditions
}

// Figure is one measurement.
type Figure struct {
	Name        string  `json:"name"`
	Description string  `json:"about"`
	Value       float64 `json:"value"`
	Unit        string  `json:"unit"`
}

// Run measures one thing at a time, and calls report with each figure as soon as it has it.
func Run(ctx context.Context, options Options, report func(Figure)) error {
	measurements := []func(context.Context, Options) ([]Figure, error){
		measureSSH, measureNativeBikes, measureGravityPeers, measureSolver,
	}
	for _, measure := range measurements {
		figures, err := measure(ctx, options)
		if err != nil {
			return err
		}
		for _, figure := range figures {
			figure.Value = math.Round(figure.Value*10) / 10
			report(figure)
		}
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func measureNativeBikes(ctx context.Context, o Options) ([]Figure, error) {
	load, err := headless.BikesLoad(ctx, link.Real{}, o.Conditions, o.NativePlayers, o.Span)
	if err != nil {
		return nil, err
	}
	prefix := fmt.Sprintf("Native, %d players: ", o.NativePlayers)
	return []Figure{
		{"native_ticks_on_time", prefix + "ticks on time", 100 * load.OnTime, "%"},
		{"native_bytes", prefix + "payload to each", load.BytesPerSecond, "B/s"},
		{"native_corrections", prefix + "own-bike corrections", float64(load.Corrections), "in all"},
	}, nil
}

func measureGravityPeers(ctx context.Context, o Options) ([]Figure, error) {
	const usualObjects, manyObjects = 222, 2000
	guestNetwork := link.Impair(link.Real{}, o.Conditions)
	usual, err := measure.Traffic(ctx, link.Real{}, guestNetwork, "127.0.0.1:0", usualObjects, o.Span)
	if err != nil {
		return nil, err
	}
	large, err := measure.Traffic(ctx, link.Real{}, guestNetwork, "127.0.0.1:0", manyObjects, 0)
	if err != nil {
		return nil, err
	}
	prefix := func(objects int) string { return fmt.Sprintf("Gravity, %d objects: ", objects) }
	return []Figure{
		{"gravity_bytes_moving", prefix(usualObjects) + "traffic, moving", float64(usual.Moving), "B/s"},
		{"gravity_bytes_still", prefix(usualObjects) + "traffic, still", float64(usual.Still), "B/s"},
		{"gravity_transfer", prefix(manyObjects) + "hello to play", milliseconds(large.Transfer), "ms"},
	}, nil
}

func measureSolver(ctx context.Context, _ Options) ([]Figure, error) {
	var slowest time.Duration
	for _, level := range levels.Campaign() {
		start := time.Now()
		world, err := gravity.NewWorld(level.Objects)
		if err == nil {
			_, err = solver.Solve(ctx, world, solver.Options{})
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", level.Name, err)
		}
		slowest = max(slowest, time.Since(start))
	}
	return []Figure{{"solver_slowest", "Solver: the slowest level of the campaign", milliseconds(slowest), "ms"}}, nil
}
