//go:build !race

package levels_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/game/tick"
	"flipfire/levels"
)

var everyRestart = flag.Bool("every-restart", false,
	"also solve from every pairing of checkpoints that a pair can reach; takes minutes")

// tutorialLevels is how many levels teach the controls. They may be solvable with one launcher's physics.
const tutorialLevels = 4

func TestCampaignSizeAndVariety(t *testing.T) {
	const screenColumns, screenRows = 80, 22
	campaign := levels.Campaign()
	if len(campaign) < 12 || len(campaign)-tutorialLevels < 8 {
		t.Errorf("only %d levels", len(campaign))
	}
	var used [gravity.KindCount]bool
	for i, level := range campaign {
		var parts [2]int
		var bounds fixed.Box
		for _, o := range level.Objects {
			used[o.Kind] = true
			bounds = bounds.Union(o.Box)
			parts[o.Part]++
		}
		if min(parts[0], parts[1])*4 < len(level.Objects) {
			t.Errorf("%s: the two parts have %v objects", level.Name, parts)
		}
		if hint := utf8.RuneCountInString(level.Hint); hint == 0 || hint > screenColumns-2 {
			t.Errorf("%s: the hint has %d characters", level.Name, hint)
		}
		cells := int(bounds.Size().X/fixed.Column) * int(bounds.Size().Y/fixed.Row)
		if i > 0 && cells < 2*screenColumns*screenRows {
			t.Errorf("%s: only %d cells", level.Name, cells)
		}
	}
	if kind := slices.Index(used[:], false); kind >= 0 {
		t.Errorf("no level has a %v", gravity.Kind(kind))
	}
}

// levelChecker runs the searches of one level. They share a solver, to reuse its cached work.
type levelChecker struct {
	world  *gravity.World
	solver *solver.Solver
}

func TestCampaignIsSolvable(t *testing.T) {
	for i, level := range levels.Campaign() {
		t.Run(level.Name, func(t *testing.T) {
			t.Parallel()
			world, err := gravity.NewWorld(level.Objects)
			if err != nil {
				t.Fatal(err)
			}
			lc := levelChecker{world, solver.New(world)}
			human := lc.solve(t, "at a human pace", solver.Options{Human: true})
			t.Logf("%d moves take %v", len(human.Route), human.Time.Duration().Round(time.Second))
			if i == 0 && human.Time > 5*tick.Second {
				t.Errorf("too long for the smoke run")
			}
			lc.solve(t, "at any pace", solver.Options{})
			lc.checkTimingTolerance(t, human.Route)
			gems := lc.solve(t, "with every gem", solver.Options{Human: true, Gems: true})
			lc.checkSolvableFromCheckpoints(t, slices.Concat(human.Route, gems.Route))
			if i >= tutorialLevels {
				lc.checkNeedsBothLaunchers(t)
			}
			if *everyRestart {
				lc.checkSolvableFromEveryRestart(t)
			}
		})
	}
}

func (lc levelChecker) solve(t *testing.T, how string, options solver.Options) solver.Result {
	t.Helper()
	result, err := lc.solver.Solve(t.Context(), options)
	if err != nil {
		t.Fatalf("%s: %v", how, err)
	}
	return result
}

func (lc levelChecker) checkNeedsBothLaunchers(t *testing.T) {
	for _, physics := range gravity.Launchers {
		options := solver.Options{From: solver.StartWithSamePhysics(lc.world, physics)}
		if _, err := lc.solver.Solve(t.Context(), options); !errors.Is(err, solver.ErrNoRoute) {
			t.Errorf("two bodies with %s's physics: got %v, want no route", physics.Title(), err)
		}
	}
}

// checkTimingTolerance plays the route with both bodies. Before each move, it also tries that move
// with random timing errors on a copy of the state.
func (lc levelChecker) checkTimingTolerance(t *testing.T, route solver.Route) {
	random := rand.New(rand.NewPCG(1, 2))
	follower := solver.Follow(lc.world, route)
	state := lc.world.Start()
	next := 0
	var busyUntil tick.Count
	for !state.Complete() {
		inputs := [2]gravity.Input{follower.Input(&state, gravity.Unity), follower.Input(&state, gravity.Unreal)}
		if state.Now >= busyUntil && inputs != [2]gravity.Input{} {
			lc.checkMove(t, state, route[next], random)
			busyUntil = state.Now + route[next].Ticks
			next++
		}
		lc.world.Advance(&state, inputs)
	}
	if next != len(route) {
		t.Errorf("played %d of %d moves", next, len(route))
	}
}

// checkMove checks that a person could time a move, and that it still works with each input up to
// 50 ms early or late.
func (lc levelChecker) checkMove(t *testing.T, state gravity.State, move solver.Move, random *rand.Rand) {
	shortestHold := tick.In(150 * time.Millisecond)
	jitter := tick.In(50 * time.Millisecond)
	for i, c := range move.Changes {
		end := move.Ticks
		if i+1 < len(move.Changes) {
			end = move.Changes[i+1].At
		}
		if end-c.At < shortestHold || c.Respawn {
			t.Errorf("%v has too short a hold, or respawns", move.Changes)
		}
	}
	// Wait for the partner to land, and then until jitter before moving objects are in the same phase.
	period := max(1, move.Period)
	for range (3*tick.Second/period+1)*period - jitter {
		lc.world.Advance(&state, [2]gravity.Input{})
	}
	want := lc.playMove(state, move, func() tick.Count { return jitter })
	for range 4 {
		got := lc.playMove(state, move, func() tick.Count { return tick.Count(random.IntN(int(2*jitter + 1))) })
		died := got.Bodies[0].Deaths+got.Bodies[1].Deaths > 0
		missedLever := want.Levers&^got.Levers != 0
		missedGlass := got.Broken.Union(want.Broken) != got.Broken
		missedGoal := want.Arrived[move.Launcher] && !got.Arrived[move.Launcher]
		if died || got.Flips != want.Flips || missedLever || missedGlass || missedGoal {
			t.Fatalf("%v from %v by %v fails with timing errors",
				move.Changes, move.From.Positions[move.Launcher].Pos, move.Launcher)
		}
	}
}

// playMove plays one move, with each input late by what delay returns, and then two more seconds.
func (lc levelChecker) playMove(state gravity.State, move solver.Move, delay func() tick.Count) gravity.State {
	changes := map[tick.Count]gravity.Input{}
	for _, c := range move.Changes {
		changes[c.At+delay()] = c.Input
	}
	var inputs [2]gravity.Input
	for at := range move.Ticks + 2*tick.Second {
		inputs[move.Launcher].Flip = false
		if in, changed := changes[at]; changed {
			inputs[move.Launcher] = in
		}
		lc.world.Advance(&state, inputs)
	}
	return state
}

// checkSolvableFromCheckpoints has both players press R just after each checkpoint is first taken.
func (lc levelChecker) checkSolvableFromCheckpoints(t *testing.T, moves solver.Route) {
	for _, o := range lc.world.Objects() {
		if o.Kind != gravity.Checkpoint {
			continue
		}
		at := o.Box.Centre()
		lc.checkCheckpointIsSafe(t, at)
		first := slices.IndexFunc(moves, func(m solver.Move) bool { return slices.Contains(m.From.Checkpoints[:], at) })
		if first < 0 {
			t.Errorf("no route stops after the checkpoint at %v,%v", at.X.Float(), at.Y.Float())
			continue
		}
		lc.solve(t, "from a checkpoint", solver.Options{Human: true, From: moves[first].From.Restart()})
	}
}

// checkCheckpointIsSafe drops both bodies from a checkpoint. They fall opposite ways.
func (lc levelChecker) checkCheckpointIsSafe(t *testing.T, checkpoint fixed.Vec) {
	state := lc.world.Start()
	for _, l := range gravity.Launchers {
		state.Bodies[l].Pos = checkpoint
	}
	for range 10 * tick.Second {
		lc.world.Advance(&state, [2]gravity.Input{})
	}
	if state.Bodies[0].Deaths+state.Bodies[1].Deaths > 0 {
		t.Errorf("the checkpoint at %v,%v is deadly", checkpoint.X.Float(), checkpoint.Y.Float())
	}
}

func (lc levelChecker) checkSolvableFromEveryRestart(t *testing.T) {
	restarts, err := lc.solver.Restarts(t.Context(), solver.Options{Limit: 10 * solver.DefaultLimit})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d restarts", len(restarts))
	for _, state := range restarts {
		if _, err := lc.solver.Solve(t.Context(), solver.Options{Human: true, From: state.Restart()}); err != nil {
			t.Errorf("from %+v: %v", state, err)
		}
	}
}
