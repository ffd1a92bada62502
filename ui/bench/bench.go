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
	for _, measure := range []func(context.Context, Options) ([]Figure, error){overSSH, nativeBikes, gravityPeers, solving} {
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

func nativeBikes(ctx context.Context, o Options) ([]Figure, error) {
	load, err := headless.BikesLoad(ctx, link.Real{}, o.Conditions, o.NativePlayers, o.Span)
	who := fmt.Sprintf("Native, %d players: ", o.NativePlayers)
	return []Figure{
		{"native_ticks_on_time", who + "ticks on time", 100 * load.OnTime, "%"},
		{"native_bytes", who + "payload to each", load.BytesPerSecond, "B/s"},
		{"native_corrections", who + "own-bike corrections", float64(load.Corrections), "in all"},
	}, err
}

func gravityPeers(ctx context.Context, o Options) ([]Figure, error) {
	const usual, large = 222, 2000
	guests := link.Impair(link.Real{}, o.Conditions)
	steady, err := headless.MeasureGravity(ctx, link.Real{}, guests, "127.0.0.1:0", usual, o.Span)
	if err != nil {
		return nil, err
	}
	transfer, err := headless.MeasureGravity(ctx, link.Real{}, guests, "127.0.0.1:0", large, 0)
	return []Figure{
		{"gravity_bytes_moving", fmt.Sprintf("Gravity, %d objects: traffic, moving", usual), float64(steady.Moving), "B/s"},
		{"gravity_bytes_still", fmt.Sprintf("Gravity, %d objects: traffic, still", usual), float64(steady.Still), "B/s"},
		{"gravity_transfer", fmt.Sprintf("Gravity, %d objects: hello to play", large), milliseconds(transfer.Transfer), "ms"},
	}, err
}

func solving(ctx context.Context, _ Options) ([]Figure, error) {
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
