package solver

import (
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// outcome is how a move ends. Simulations with equal outcomes make one edge.
type outcome struct {
	ending
	gains Gains
}

// ending is an outcome without its gains, which are large and which most moves lack.
type ending struct {
	to         positionID
	checkpoint fixed.Vec        // the last that the body touched, or noCheckpoint
	circuits   gravity.Circuits // those whose doors and bridges it passed
	flips      uint8
	fatal      bool // the body ends at its checkpoint, and to is unused
}

// edge is an outcome and the scripts that lead to it.
type edge struct {
	ending
	minCost      tick.Count     // that of the first script
	gains        *Gains         // nil if there are none
	scripts      []script       // cheapest first
	humanScripts [2]humanScript // by checkLevel
}

// maxScripts bounds the memory of an edge, and the work of finding that no person could play it.
const maxScripts = 8

// respawnEdge is the move of pressing R, which is possible everywhere.
var respawnEdge = func() *edge {
	e := &edge{ending: ending{checkpoint: noCheckpoint, fatal: true}}
	e.addScript(newScript([]Change{{Input: gravity.Input{Respawn: true}}}, HumanInputGap))
	for level := range e.humanScripts {
		e.humanScripts[level] = humanScript{script: &e.scripts[0], checked: true}
	}
	return e
}()

// addScript keeps sc if it is among the maxScripts cheapest. Of equal ones, the earlier comes first.
func (e *edge) addScript(sc script) {
	i := len(e.scripts)
	for i > 0 && sc.cost() < e.scripts[i-1].cost() {
		i--
	}
	if i < maxScripts {
		kept := e.scripts[:min(len(e.scripts), maxScripts-1)]
		e.scripts = slices.Insert(kept, i, sc)
		e.minCost = e.scripts[0].cost()
	}
}

// bytes returns an upper bound on the size of e.
func (e *edge) bytes() Bytes {
	bytes := edgeBytes + allocatedBytes[script](len(e.scripts))
	if e.gains != nil {
		bytes += allocatedBytes[Gains](1)
	}
	return bytes
}

// outcomeOf returns how a finished simulation ended. That is usable in a route if the body can stay
// where it is or gained something before it died, and the moving objects that it met repeat soon enough.
func (s *Solver) outcomeOf(sim *simulation, from situation) (o outcome, usable bool) {
	stays := !sim.dead() && sim.resting && s.canStay(sim, from)
	o = outcome{
		ending: ending{
			checkpoint: sim.body().Checkpoint,
			circuits:   sim.deps.Circuits,
			flips:      uint8(sim.state.Flips),
			fatal:      sim.dead(),
		},
		gains: sim.gains(&from.environment),
	}
	if from.fallsUp {
		o.flips-- // the simulation began with a count of 1
	}
	if stays {
		o.to = s.intern(sim.position)
	}
	diedForGain := o.fatal && o.gains != Gains{}
	return o, (stays || diedForGain) && sim.deps.Period <= gravity.MaxPeriod
}

// canStay reports whether a body that has come to rest is safe there for ever. If a platform would
// carry it through a lever or the like, sim is played on for one period, so that its outcome includes that.
func (s *Solver) canStay(sim *simulation, from situation) bool {
	if sim.deps.Period == 0 {
		return true
	}
	rest := s.restAt(sim.situation(from))
	sim.deps.Add(environmentOnly(rest.deps))
	if rest.stable && rest.touchesItems {
		for range rest.deps.Period {
			s.step(sim)
		}
	}
	return rest.stable && sim.resting
}

// environmentOnly returns deps without the crumbles and moving objects, which depend on time.
func environmentOnly(deps gravity.Dependencies) gravity.Dependencies {
	return gravity.Dependencies{Circuits: deps.Circuits, Glass: deps.Glass}
}
