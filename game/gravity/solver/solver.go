package solver

import (
	"context"
	"errors"
	"fmt"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// The ways in which a search fails, besides being cancelled.
var (
	ErrNoRoute = errors.New("no route takes both players to the goal")
	ErrLimit   = errors.New("the solver hit its limit before it found a route")
	// ErrMemory is the ErrLimit that a higher Options.Limit does not lift: see MaxMemory.
	ErrMemory = fmt.Errorf("%w: it may hold only %d MiB", ErrLimit, MaxMemory>>20)
)

// Steps measures work in about the time of one simulated tick, alike on every machine.
type Steps int64

const (
	// DefaultLimit is under half a minute of work.
	DefaultLimit Steps = 200_000_000

	progressInterval Steps = 200_000 // between calls of Options.Progress
	stepsPerNode     Steps = 80      // the work of adding a node to a search
)

// Options shape a search. The zero value finds any route from the start.
type Options struct {
	// Human allows only moves whose inputs change at most every HumanInputGap, and that still work
	// when each change comes up to HumanTimingError early or late.
	Human bool
	// Gems asks for a route that takes every gem.
	Gems bool
	// From is where to start instead of the level's start. Its bodies first come to rest.
	// It also gives their physics: see StartWithSamePhysics.
	From *gravity.State
	// Limit bounds the work; zero is DefaultLimit.
	Limit Steps
	// Progress, if set, is called a few dozen times a second, on the caller's goroutine.
	Progress func(Progress)
}

// StartWithSamePhysics returns the start of a level with one launcher's physics in both bodies.
func StartWithSamePhysics(w *gravity.World, l gravity.Launcher) *gravity.State {
	s := w.Start()
	s.Bodies[gravity.Unity].Physics = l.Physics()
	s.Bodies[gravity.Unreal].Physics = l.Physics()
	return &s
}

// Solver searches one world, and caches the moves that it has simulated from one search
// to the next. It is for one goroutine.
type Solver struct {
	world           *gravity.World
	goal            fixed.Box           // around every goal
	handoverColumns map[int][]fixed.Box // see findHandoverColumns

	cache
	steps       Steps // of all its searches
	memoryLimit Bytes
}

// New returns a solver for w.
func New(w *gravity.World) *Solver {
	return &Solver{
		world:           w,
		goal:            goalBounds(w),
		handoverColumns: findHandoverColumns(w),
		cache:           newCache(),
		memoryLimit:     MaxMemory,
	}
}

func goalBounds(w *gravity.World) fixed.Box {
	var bounds fixed.Box
	for _, o := range w.Objects() {
		if o.Kind.Spec().Effect != gravity.Finishes {
			continue
		}
		if bounds == (fixed.Box{}) {
			bounds = o.Box
		}
		bounds = bounds.Union(o.Box)
	}
	return bounds
}

// Solve is one search of w. See [Solver.Solve].
func Solve(ctx context.Context, w *gravity.World, options Options) (Result, error) {
	return New(w).Solve(ctx, options)
}

// Solve finds a route and verifies it by playing it once. It fails with
// ErrNoRoute, ErrLimit, ErrMemory or the context's error.
func (s *Solver) Solve(ctx context.Context, options Options) (Result, error) {
	search := s.newSearch(options)
	err := search.run(ctx)
	result := search.result()
	if err != nil {
		return result, err
	}
	result.Route = search.route
	err = s.replay(search.start, options.Gems, &result)
	return result, err
}

// Restarts visits every node, and returns each different combination of checkpoints and gains,
// with no positions. If the level can be solved from all of them, a pair that is stuck can always
// recover by pressing R. It is for testing shipped levels, the largest of which needs more than
// MaxMemory, so it may hold four times as much.
func (s *Solver) Restarts(ctx context.Context, options Options) ([]RestState, error) {
	usualLimit := s.memoryLimit
	s.memoryLimit *= 4
	defer func() { s.memoryLimit = usualLimit }()

	search := s.newSearch(options)
	search.exhaustive = true
	search.beginPass(fullPass)
	if err := search.run(ctx); !errors.Is(err, ErrNoRoute) {
		return nil, err
	}
	var restarts []RestState
	seen := map[RestState]bool{}
	for i := range search.nodes.length {
		n := search.nodes.at(i)
		restart := RestState{Checkpoints: n.checkpoints, Gains: n.group.gains}
		if !seen[restart] {
			seen[restart] = true
			restarts = append(restarts, restart)
		}
	}
	return restarts, nil
}
