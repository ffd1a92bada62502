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

var everyRestart = flag.Bool("every-restart", false, "also solve from every pairing of checkpoints that a pair can reach; takes minutes")

// openingLevels teach the controls, and need not need both launchers.
const openingLevels = 4

func TestCampaignIsWhole(t *testing.T) {
	const screenColumns, screenRows = 80, 22
	campaign := levels.Campaign()
	if len(campaign) < 12 || len(campaign)-openingLevels < 8 {
		t.Errorf("only %d levels", len(campaign))
	}
	var used [gravity.KindCount]bool
	for i, level := range campaign {
		var parts [2]int
		var bounds fixed.Box
		for _, o := range level.Objects {
			used[o.Kind], bounds = true, bounds.Union(o.Box)
			parts[o.Part]++
		}
		if min(parts[0], parts[1])*4 < len(level.Objects) {
			t.Errorf("%s: the parts bring %v objects", level.Name, parts)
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

// proof is the searches of one level, which share a solver and so its work.
type proof struct {
	world  *gravity.World
	solver *solver.Solver
}

func TestCampaignIsProved(t *testing.T) {
	for i, level := range levels.Campaign() {
		t.Run(level.Name, func(t *testing.T) {
			t.Parallel()
			world, err := gravity.NewWorld(level.Objects)
			if err != nil {
				t.Fatal(err)
			}
			p := proof{world, solver.New(world)}
			human := p.solve(t, "at a human pace", solver.Options{Human: true})
			t.Logf("%d moves take %v", len(human.Route), human.Time.Duration().Round(time.Second))
			if i == 0 && human.Time > 5*tick.Second {
				t.Errorf("too long for the smoke run")
			}
			p.solve(t, "at any pace", solver.Options{})
			p.survivesSlips(t, human.Route)
			gems := p.solve(t, "with every gem", solver.Options{Human: true, Gems: true})
			p.solvesFromCheckpoints(t, slices.Concat(human.Route, gems.Route))
			if i >= openingLevels {
				p.needsBoth(t)
			}
			if *everyRestart {
				p.solvesFromEveryRestart(t)
			}
		})
	}
}

func (p proof) solve(t *testing.T, how string, options solver.Options) solver.Result {
	t.Helper()
	result, err := p.solver.Solve(t.Context(), options)
	if err != nil {
		t.Fatalf("%s: %v", how, err)
	}
	return result
}

func (p proof) needsBoth(t *testing.T) {
	for _, physics := range gravity.Launchers {
		if _, err := p.solver.Solve(t.Context(), solver.Options{From: solver.StartWithSamePhysics(p.world, physics)}); !errors.Is(err, solver.ErrNoRoute) {
			t.Errorf("two bodies with %s's physics: got %v, want no route", physics.Title(), err)
		}
	}
}

// survivesSlips plays the route with both bodies. Beside each move it plays that move badly.
func (p proof) survivesSlips(t *testing.T, route solver.Route) {
	random := rand.New(rand.NewPCG(1, 2))
	follower, state := solver.Follow(p.world, route), p.world.Start()
	next, busyUntil := 0, tick.Count(0)
	for !state.Complete() {
		inputs := [2]gravity.Input{follower.Input(&state, gravity.Unity), follower.Input(&state, gravity.Unreal)}
		if state.Now >= busyUntil && inputs != [2]gravity.Input{} {
			p.checkMove(t, state, route[next], random)
			busyUntil = state.Now + route[next].Ticks
			next++
		}
		p.world.Advance(&state, inputs)
	}
	if next != len(route) {
		t.Errorf("played %d of %d moves", next, len(route))
	}
}

func (p proof) checkMove(t *testing.T, state gravity.State, move solver.Move, random *rand.Rand) {
	shortestHold, slip := tick.In(150*time.Millisecond), tick.In(50*time.Millisecond)
	for i, c := range move.Changes {
		end := move.Ticks
		if i+1 < len(move.Changes) {
			end = move.Changes[i+1].At
		}
		if end-c.At < shortestHold || c.Respawn {
			t.Errorf("%v is hurried, or gives up", move.Changes)
		}
	}
	// Let the partner land, and come round to the same phase, less a slip.
	period := max(1, move.Period)
	for range (3*tick.Second/period+1)*period - slip {
		p.world.Advance(&state, [2]gravity.Input{})
	}
	want := p.play(state, move, func() tick.Count { return slip })
	for range 4 {
		got := p.play(state, move, func() tick.Count { return tick.Count(random.IntN(int(2*slip + 1))) })
		if got.Bodies[0].Deaths+got.Bodies[1].Deaths > 0 || got.Flips != want.Flips ||
			want.Levers&^got.Levers != 0 || got.Broken.Union(want.Broken) != got.Broken ||
			want.Arrived[move.Launcher] && !got.Arrived[move.Launcher] {
			t.Fatalf("%v from %v by %v does not survive a slip", move.Changes, move.From.Positions[move.Launcher].Pos, move.Launcher)
		}
	}
}

// play makes one move, each change late by what delay returns, and lets things settle.
func (p proof) play(state gravity.State, move solver.Move, delay func() tick.Count) gravity.State {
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
		p.world.Advance(&state, inputs)
	}
	return state
}

// solvesFromCheckpoints has both players press R just after each checkpoint is first taken.
func (p proof) solvesFromCheckpoints(t *testing.T, moves solver.Route) {
	for _, o := range p.world.Objects() {
		if o.Kind != gravity.Checkpoint {
			continue
		}
		at := o.Box.Centre()
		p.safeBothWaysUp(t, at)
		first := slices.IndexFunc(moves, func(m solver.Move) bool { return slices.Contains(m.From.Checkpoints[:], at) })
		if first < 0 {
			t.Errorf("no route stops after the checkpoint at %v,%v", at.X.Float(), at.Y.Float())
			continue
		}
		p.solve(t, "from a checkpoint", solver.Options{Human: true, From: moves[first].From.Restart()})
	}
}

// safeBothWaysUp drops both bodies from a checkpoint. They fall opposite ways.
func (p proof) safeBothWaysUp(t *testing.T, checkpoint fixed.Vec) {
	state := p.world.Start()
	for _, l := range gravity.Launchers {
		state.Bodies[l].Pos = checkpoint
	}
	for range 10 * tick.Second {
		p.world.Advance(&state, [2]gravity.Input{})
	}
	if state.Bodies[0].Deaths+state.Bodies[1].Deaths > 0 {
		t.Errorf("the checkpoint at %v,%v is deadly", checkpoint.X.Float(), checkpoint.Y.Float())
	}
}

func (p proof) solvesFromEveryRestart(t *testing.T) {
	restarts, err := p.solver.Restarts(t.Context(), solver.Options{Limit: 10 * solver.DefaultLimit})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d restarts", len(restarts))
	for _, stance := range restarts {
		if _, err := p.solver.Solve(t.Context(), solver.Options{Human: true, From: stance.Restart()}); err != nil {
			t.Errorf("from %+v: %v", stance, err)
		}
	}
}
