// Package solver finds a route through a Gravity level by trying moves under the real
// rules, and follows it with ordinary inputs.
//
// A route is a list of moves. In each, one body goes from rest to rest while the other
// stands by, so a route holds at any lag and can be played by one person with two bodies.
// The same world and options always give the same route.
package solver

import (
	"context"
	"errors"
	"fmt"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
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

	reportEvery Steps = 200_000
	nodeEffort  Steps = 80
)

// Options shape a search. The zero value finds any route from the start.
type Options struct {
	// Human keeps to moves whose inputs change at most every Beat, and that still work
	// when each change comes Slip early or late.
	Human bool
	// Gems asks for a route that takes every gem.
	Gems bool
	// From is where to start instead of the level's start. Its bodies first come to rest.
	// It also gives their physics: see Twins.
	From *gravity.State
	// Limit bounds the work; zero is DefaultLimit.
	Limit Steps
	// Progress, if set, is called a few dozen times a second, on the caller's goroutine.
	Progress func(Progress)
}

// StartWithSamePhysics returns the start of a level with one launcher's physics in both bodies.
func StartWithSamePhysics(w *gravity.World, l gravity.Launcher) *gravity.State {
	s := w.Start()
	s.Bodies[gravity.Unity].Physics, s.Bodies[gravity.Unreal].Physics = l.Physics(), l.Physics()
	return &s
}

// Progress is how far a search has come.
type Progress struct {
	Steps, Limit Steps
	States       int // arrangements of the two bodies and the level that it has met
}

// Result is what a search found. Reach and Progress are set even when it fails.
type Result struct {
	Route Route
	Time  tick.Count     // that the route takes to play, one body at a time
	Paths [2][]fixed.Vec // by launcher: the centres of the cells that it passes through, in order
	Reach [2]Reach       // by launcher
	Progress
}

// Reach is how far one launcher got.
type Reach struct {
	Positions []fixed.Vec // every place where it came to rest
	Nearest   fixed.Vec   // the one nearest to the goal
	Arrived   bool
}

// Solver searches one world, and remembers the moves that it has tried from one search
// to the next. It is for one goroutine.
type Solver struct {
	world    *gravity.World
	effort   Steps
	goal     fixed.Box // around every goal
	stations map[int][]fixed.Box

	cache
	memoryLimit Bytes
}

// cache is what searches have learned about a world. Emptying it changes no route.
type cache struct {
	cacheBytes Bytes   // an upper bound on its size
	places     []place // by spotID
	spotIDs    map[RestPosition]spotID
	moves      map[origin][]*repertoire
	rests      map[situation]rest
	falls      map[situation]*fall
}

func newCache() cache {
	return cache{
		spotIDs: map[RestPosition]spotID{},
		moves:   map[origin][]*repertoire{},
		rests:   map[situation]rest{},
		falls:   map[situation]*fall{},
	}
}

// New returns a solver for w.
func New(w *gravity.World) *Solver {
	s := &Solver{world: w, stations: findStations(w), cache: newCache(), memoryLimit: MaxMemory}
	for _, o := range w.Objects() {
		if o.Kind.Spec().Effect != gravity.Finishes {
			continue
		}
		if s.goal == (fixed.Box{}) {
			s.goal = o.Box
		}
		s.goal = s.goal.Union(o.Box)
	}
	return s
}

// Solve is one search of w. See [Solver.Solve].
func Solve(ctx context.Context, w *gravity.World, options Options) (Result, error) {
	return New(w).Solve(ctx, options)
}

// Solve finds a route and plays it through once, to be sure of it. It fails with
// ErrNoRoute, ErrLimit, ErrMemory or the context's error.
func (s *Solver) Solve(ctx context.Context, options Options) (Result, error) {
	search := s.newSearch(options)
	err := search.complete(ctx)
	result := search.result()
	if err != nil {
		return result, err
	}
	result.Route = search.route
	err = s.replay(search.start, options.Gems, &result)
	return result, err
}

// Restarts makes every move that it can, and returns each different pairing of checkpoints
// and gains that it meets, without spots. If all of them solve, R always saves a pair.
// It is for proving shipped levels, the largest of which needs more than MaxMemory, and
// may hold four times as much.
func (s *Solver) Restarts(ctx context.Context, options Options) ([]RestState, error) {
	defer func(limit Bytes) { s.memoryLimit = limit }(s.memoryLimit)
	s.memoryLimit *= 4
	search := s.newSearch(options)
	search.survey = true
	search.beginPass(false)
	if err := search.complete(ctx); !errors.Is(err, ErrNoRoute) {
		return nil, err
	}
	var restarts []RestState
	seen := map[RestState]bool{}
	for i := range search.nodes.length {
		n := search.nodes.at(i)
		if stance := (RestState{Checkpoints: n.checkpoints, Gains: n.scene.gains}); !seen[stance] {
			seen[stance], restarts = true, append(restarts, stance)
		}
	}
	return restarts, nil
}

func (s *search) complete(ctx context.Context) error {
	for ctx.Err() == nil {
		if s.advance(reportEvery) {
			return s.err
		}
		if s.options.Progress != nil {
			s.options.Progress(s.progress())
		}
	}
	return ctx.Err()
}

// replay fills in the time and the paths of a result.
func (s *Solver) replay(state gravity.State, gems bool, result *Result) error {
	follower := &Follower{solver: s, route: result.Route}
	began, deadline := state.Now, state.Now+longestTrial+gravity.MaxPeriod
	for i := range result.Route {
		deadline += result.Route[i].Period + 2*longestTrial
	}
	for !state.Complete() || gems && state.Gems.Count() < s.world.Gems() {
		var inputs [2]gravity.Input
		for _, l := range gravity.Launchers {
			inputs[l] = follower.Input(&state, l)
			result.Paths[l] = extend(result.Paths[l], state.Bodies[l].Pos)
		}
		if follower.Replans() > 0 || state.Now > deadline {
			return errors.New("the solver found a route that did not hold when it was played")
		}
		s.world.Advance(&state, inputs)
	}
	result.Time = state.Now - began
	return nil
}

// extend adds the cell that holds at, unless the path is there already.
func extend(path []fixed.Vec, at fixed.Vec) []fixed.Vec {
	cell := fixed.Vec{
		X: fixed.Num(at.X.Floor(fixed.Column))*fixed.Column + fixed.Column/2,
		Y: fixed.Num(at.Y.Floor(fixed.Row))*fixed.Row + fixed.Row/2,
	}
	if len(path) > 0 && path[len(path)-1] == cell {
		return path
	}
	return append(path, cell)
}
