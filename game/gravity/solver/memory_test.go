package solver_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
)

// cave returns a walled map whose goal is outside it, with ledges and the given symbols placed at random.
func cave(symbols ...string) string {
	const columns, rows = 50, 30
	random := rand.New(rand.NewPCG(1, 2))
	wall := strings.Repeat("####", columns+2)
	lines := []string{"m = platform unity travel 4,0 period 2s", "map:", wall}
	gap := strings.Repeat("    ", columns-1)
	lines = append(lines, "#### pp "+gap+"####gg", "########"+gap+"####")
	choices := append([]string{"####", "####"}, symbols...)
	for range rows {
		line := "####"
		for range columns {
			if pick := random.IntN(20); pick < len(choices) {
				line += choices[pick]
			} else {
				line += "    "
			}
		}
		lines = append(lines, line+"####")
	}
	return strings.Join(append(lines, wall), "\n")
}

func liveHeap() solver.Bytes {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return solver.Bytes(stats.HeapAlloc)
}

func TestMemoryStaysWithinItsLimitWhateverTheStepLimit(t *testing.T) {
	const limit solver.Bytes = 4 << 20
	for name, text := range map[string]string{
		"ledges":      cave(),
		"checkpoints": cave(" cc "),
		"crumbles":    cave("~~~~", "~~~~"),
		"platforms":   cave("mmmm"),
		"gems":        cave(" ** ", "::::"),
	} {
		s := solver.New(world(t, text))
		s.SetMemoryLimit(limit)
		before := liveHeap()
		search, err := s.Search(t.Context(), solver.Options{Gems: true, Limit: math.MaxInt64})
		held := liveHeap() - before
		runtime.KeepAlive(search)
		if !errors.Is(err, solver.ErrMemory) || !errors.Is(err, solver.ErrLimit) || held > limit || held < limit/4 {
			t.Errorf("%s: %d KiB held: %v", name, held>>10, err)
		}
	}
}

func TestAFullCacheDoesNotFailTheNextSearch(t *testing.T) {
	w := world(t, cave()+"\n#      gg#\n##########")
	from := w.Start()
	for _, l := range gravity.Launchers { // into the room with the goal
		from.Place(l, fixed.Vec{X: fixed.One, Y: w.Bounds().Max.Y - 3*fixed.Row/2})
	}
	fresh, err := solver.Solve(t.Context(), w, solver.Options{From: &from})
	if err != nil {
		t.Fatal(err)
	}
	s := solver.New(w)
	s.SetMemoryLimit(1 << 20)
	if _, err := s.Solve(t.Context(), solver.Options{}); !errors.Is(err, solver.ErrMemory) {
		t.Fatal(err)
	}
	s.SetMemoryLimit(1 << 19) // less than its cache holds
	again, err := s.Solve(t.Context(), solver.Options{From: &from})
	if err != nil || !reflect.DeepEqual(fresh.Route, again.Route) {
		t.Errorf("%v\n%v\n%v", err, fresh.Route, again.Route)
	}
}
