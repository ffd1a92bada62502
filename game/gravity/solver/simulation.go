package solver

import (
	"math"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// simulated is the launcher whose slot in a simulation's state holds its one body, whatever the physics.
	simulated = gravity.Unity

	maxSimulationTime = 30 * tick.Second
	maxChanges        = 8 // of input, in one move
)

// noCheckpoint is the checkpoint of a simulated body that has touched none.
var noCheckpoint = fixed.Vec{X: math.MinInt32}

// simulation is one body playing on its own. Copying it forks it.
type simulation struct {
	state    gravity.State
	input    gravity.Input        // for the next step
	history  inputHistory         // the changes of input so far
	start    tick.Count           // the level's tick at which it began
	deps     gravity.Dependencies // of all its steps
	position RestPosition         // after the last step, at rest or not
	resting  bool                 // the last step left it at rest, with no input and not on a crumble
}

// inputHistory is a list of changes that is copied by assignment.
type inputHistory struct {
	changes [maxChanges]Change
	length  uint8
}

func (h *inputHistory) list() []Change { return h.changes[:h.length] }

// lastChangeAt returns the time of the latest change, of which there must be one.
func (h *inputHistory) lastChangeAt() tick.Count { return h.changes[h.length-1].At }

// newSimulation returns a simulation whose first step is at the level's tick start.
func (s *Solver) newSimulation(at situation, start tick.Count) simulation {
	sim := simulation{start: start, position: at.position}
	state := &sim.state
	state.Broken = at.broken
	state.Effects[simulated].Plates = at.position.Plates
	// The circuits that are on go in as the absent body's plates, so that Levers holds only new ones.
	state.Effects[simulated.Other()].Plates = at.activeCircuits
	if at.fallsUp {
		state.Flips = 1
	}

	// The body is placed a tick earlier, so that a platform carries it in the first step.
	state.Now = start - 1
	state.Place(simulated, at.position.Pos.Add(platformOffset(s.world, at.position.Riding, state.Now)))
	state.Now = start

	b := sim.body()
	b.Physics = at.physics
	b.Checkpoint = noCheckpoint
	b.Waiting = at.position.Waiting
	b.Grounded = !at.position.Waiting
	b.Riding = at.position.Riding
	return sim
}

func (sim *simulation) body() *gravity.Body { return &sim.state.Bodies[simulated] }
func (sim *simulation) elapsed() tick.Count { return sim.state.Now - sim.start }
func (sim *simulation) dead() bool          { return sim.body().RespawnTicks > 0 }
func (sim *simulation) down() fixed.Num     { return simulated.FallDirection(sim.state.Flips) }

// changeInput sets the input from the next step on, and records the change.
func (sim *simulation) changeInput(in gravity.Input) {
	sim.input = in
	sim.history.changes[sim.history.length] = Change{At: sim.elapsed(), Input: in}
	sim.history.length++
}

// delay makes sim the same simulation begun later. It must not have met a moving object yet.
func (sim *simulation) delay(by tick.Count) {
	sim.start += by
	sim.state.Now += by
	for i := range sim.state.Effects[simulated].Crumbles {
		sim.state.Effects[simulated].Crumbles[i].At += by
	}
}

// step plays a tick. It reports false once the body is dead or the time is up.
func (s *Solver) step(sim *simulation) bool {
	s.steps++
	deps := s.world.Step(&sim.state, simulated, sim.input)
	sim.state.Now++
	sim.deps.Add(deps)

	previous := sim.position
	sim.position = positionOf(s.world, &sim.state, simulated)
	b := sim.body()
	stopped := b.Waiting || (b.Grounded && b.Vel.X == 0)
	sim.resting = stopped && sim.position == previous && sim.input == gravity.Input{}
	if sim.resting && deps.Crumbles && s.onCrumble(sim) {
		sim.resting = false
	}
	sim.input.Flip = false
	return !sim.dead() && sim.elapsed() < maxSimulationTime
}

// onCrumble reports whether the body has set off a crumble under it.
func (s *Solver) onCrumble(sim *simulation) bool {
	found := false
	underfoot := sim.body().Box().Move(fixed.Vec{Y: sim.down()})
	s.world.Visit(&sim.state, underfoot, func(view gravity.ObjectView) {
		if view.Status != gravity.Idle && view.Kind.Spec().Effect == gravity.Crumbles {
			found = true
		}
	})
	return found
}

// situation returns the situation that sim has come to, given the one in which it began.
func (sim *simulation) situation(from situation) situation {
	return situation{
		restingBody{position: sim.position, physics: from.physics, fallsUp: sim.down() < 0},
		environment{activeCircuits: from.activeCircuits | sim.state.Levers, broken: sim.state.Broken},
	}
}

// gains returns what the body has gained since it began in from. Its arrival is under the launcher simulated.
func (sim *simulation) gains(from *environment) Gains {
	g := gainsOf(&sim.state.Shared, true)
	for i := range g.Broken {
		g.Broken[i] &^= from.broken[i]
	}
	return g
}
