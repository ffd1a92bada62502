package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// cache is the results of the simulations so far. Emptying it changes no route.
type cache struct {
	cacheBytes  Bytes           // an upper bound on its size
	positions   []positionEntry // by positionID
	positionIDs map[RestPosition]positionID
	moveSets    map[restingBody][]*moveSet
	rests       map[situation]restResult
	falls       map[situation]*fall
}

func newCache() cache {
	return cache{
		positionIDs: map[RestPosition]positionID{},
		moveSets:    map[restingBody][]*moveSet{},
		rests:       map[situation]restResult{},
		falls:       map[situation]*fall{},
	}
}

// positionID is an interned RestPosition.
type positionID int32

type positionEntry struct {
	RestPosition
	// coarse is the position that represents this one in a coarse pass. It is this one on every
	// coarseColumns-th column, and on a handover column.
	coarse positionID
}

const coarseColumns = 4

// intern returns the ID of a position, and gives it one if it is new.
func (s *Solver) intern(position RestPosition) positionID {
	id, known := s.positionIDs[position]
	if known {
		return id
	}
	id = positionID(len(s.positions))
	s.positions = append(s.positions, positionEntry{RestPosition: position, coarse: id})
	s.positionIDs[position] = id
	s.cacheBytes += positionBytes

	column := columnOf(position.Pos.X)
	if column%coarseColumns != 0 && s.handoverColumns[column] == nil {
		position.Pos.X -= fixed.Num(column%coarseColumns) * fixed.Column
		coarse := s.intern(position) // may reallocate s.positions
		s.positions[id].coarse = coarse
	}
	return id
}

func (s *Solver) position(id positionID) RestPosition { return s.positions[id].RestPosition }

// columnOf returns the column nearest to x.
func columnOf(x fixed.Num) int { return (x + fixed.Column/2).Floor(fixed.Column) }

// situation is all that the moves of one body depend on.
type situation struct {
	restingBody
	environment
}

// restingBody is a body at rest.
type restingBody struct {
	position RestPosition
	physics  gravity.Physics
	fallsUp  bool
}

// environment is the state of the level's doors, bridges and glass.
type environment struct {
	activeCircuits gravity.Circuits
	broken         gravity.Bitset
}

// matches reports whether two environments agree in all that deps names.
func (a *environment) matches(b *environment, deps gravity.Dependencies) bool {
	var differentPanes uint64
	for i := range a.broken {
		differentPanes |= a.broken[i] ^ b.broken[i]
	}
	differentCircuits := a.activeCircuits ^ b.activeCircuits
	return differentCircuits&deps.Circuits == 0 && differentPanes&deps.Glass == 0
}

// moveSet is every move of one restingBody. It holds in any environment that matches its own in deps.
type moveSet struct {
	environment
	deps  gravity.Dependencies
	edges []*edge
}

// edgesFrom returns the moves from a situation, and generates them unless the cache has a set that holds there.
func (s *Solver) edgesFrom(from situation) []*edge {
	for _, set := range s.moveSets[from.restingBody] {
		if set.matches(&from.environment, set.deps) {
			return set.edges
		}
	}
	set := s.generateMoves(from)
	s.moveSets[from.restingBody] = append(s.moveSets[from.restingBody], set)
	s.cacheBytes += moveSetBytes
	return set.edges
}

// restResult is what happens to a body that is left at a position for ever.
type restResult struct {
	stable       bool // it stays there, alive
	touchesItems bool // a platform carries it through a lever, a gem, a checkpoint or the goal
	deps         gravity.Dependencies
}

// restAt simulates a body with no input until every moving object around it has repeated.
func (s *Solver) restAt(at situation) restResult {
	at.physics = gravity.Tight // standing still is the same for all, so they share an entry
	if rest, known := s.rests[at]; known {
		return rest
	}
	sim := s.newSimulation(at, 0)
	stable := true
	for stable && sim.elapsed() <= sim.deps.Period {
		stable = s.step(&sim) && sim.resting
	}
	rest := restResult{
		stable:       stable,
		touchesItems: sim.gains(&at.environment) != Gains{} || sim.body().Checkpoint != noCheckpoint,
		deps:         sim.deps,
	}
	s.rests[at] = rest
	s.cacheBytes += restBytes
	return rest
}
