package solver

import "flipfire/game/gravity"

// fall is what a flip does to a body that presses no keys.
type fall struct {
	outcome
	ends          bool // it comes to rest or dies within maxSimulationTime
	deps          gravity.Dependencies
	platesHeld    gravity.Circuits // that it presses all the way
	platesTouched gravity.Circuits // that it presses at any time
}

// fallFrom simulates a flip by the other body, unless the cache has the result.
func (s *Solver) fallFrom(at situation) *fall {
	if f := s.falls[at]; f != nil {
		return f
	}
	f := &fall{platesHeld: at.position.Plates, platesTouched: at.position.Plates}
	sim := s.newSimulation(at, 0)
	sim.state.Flips++
	for s.step(&sim) && !sim.resting {
		f.platesHeld &= sim.position.Plates
		f.platesTouched |= sim.position.Plates
	}
	f.outcome, _ = s.outcomeOf(&sim, at)
	f.ends = sim.resting || sim.dead()
	f.deps = sim.deps
	s.falls[at] = f
	s.cacheBytes += fallBytes
	return f
}

// isConstant reports whether neither time nor the other body can change anything that deps names.
func isConstant(deps gravity.Dependencies, levers gravity.Circuits) bool {
	return deps.Circuits&^levers == 0 && deps.Glass == 0 && !deps.Crumbles && deps.Period == 0
}

// flipResponse is what the mover's flips do to the partner.
type flipResponse struct {
	fall *fall // after one flip; nil if that is not predictable
	// reversible is whether a second flip brings the partner back, so that any number of flips is safe.
	reversible bool
	// toggledCircuits is those whose plates the partner presses or releases on the way.
	toggledCircuits gravity.Circuits
}

// allows reports whether the result of the move e is the same however late the partner learns of its flips.
func (r *flipResponse) allows(e *edge) bool {
	if e.flips == 0 {
		return true
	}
	if r.fall == nil || e.circuits&r.toggledCircuits != 0 {
		return false
	}
	return e.flips == 1 || r.reversible
}

// flipResponseOf returns what flips do to launcher l's body, which is at rest at a position.
func (s *search) flipResponseOf(l gravity.Launcher, at RestPosition, odd bool, gains *Gains) flipResponse {
	there := s.predictableFall(l, at, odd, gains)
	if there == nil {
		return flipResponse{}
	}
	response := flipResponse{fall: there, toggledCircuits: there.platesTouched &^ there.platesHeld &^ gains.Levers}
	if !there.fatal {
		back := s.predictableFall(l, s.position(there.to), !odd, gains)
		response.reversible = back != nil && !back.fatal && s.position(back.to) == at
	}
	return response
}

// predictableFall returns the fall of launcher l's body from a position. It returns nil unless the fall
// ends, does so in the same way whenever it begins, and gains nothing new.
func (s *search) predictableFall(l gravity.Launcher, at RestPosition, odd bool, gains *Gains) *fall {
	f := s.fallFrom(s.situationOf(l, at, odd, gains))
	if !f.ends || !isConstant(f.deps, gains.Levers) || gains.with(&f.gains, l, s.options.Gems) != *gains {
		return nil
	}
	return f
}
