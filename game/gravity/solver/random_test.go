package solver_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/game/tick"
)

// randomRoom is a room with one object of every kind, anywhere on the grid.
func randomRoom(r *rand.Rand) []gravity.Object {
	cells := func(x, y, width, height int) fixed.Box {
		corner := fixed.Vec{X: fixed.Num(x) * fixed.Column, Y: fixed.Num(y) * fixed.Row}
		size := fixed.Vec{X: fixed.Num(width) * fixed.Column, Y: fixed.Num(height) * fixed.Row}
		return fixed.Box{Min: corner, Max: corner.Add(size)}
	}
	objects := []gravity.Object{{Box: cells(0, -1, 80, 1)}, {Box: cells(0, 10, 80, 1)}}
	for kind := range gravity.KindCount {
		o := gravity.Object{Kind: kind, Box: cells(r.IntN(72), r.IntN(9), 2+r.IntN(6), 1+r.IntN(2))}
		if kind.Spec().HasMotion {
			o.Motion = gravity.Motion{Travel: cells(r.IntN(20), r.IntN(5), 0, 0).Min, Period: 2 * tick.Second}
		}
		objects = append(objects, o)
	}
	return objects
}

func TestEveryRouteHoldsWhenItIsPlayed(t *testing.T) {
	// The last four start a body on a moving platform, inside one, or off a column.
	seeds := []uint64{0, 1, 2, 3, 4, 5, 6, 7, 151, 279, 398, 2259}
	solved := 0
	for _, seed := range seeds {
		w, err := gravity.NewWorld(randomRoom(rand.New(rand.NewPCG(seed, 0))))
		if err != nil {
			t.Fatal(err)
		}
		_, err = solver.Solve(t.Context(), w, solver.Options{Gems: seed%2 == 0, Limit: 1_000_000})
		switch {
		case err == nil:
			solved++
		case !errors.Is(err, solver.ErrNoRoute) && !errors.Is(err, solver.ErrLimit):
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	if solved < len(seeds)/2 {
		t.Errorf("only %d were solved", solved)
	}
}
