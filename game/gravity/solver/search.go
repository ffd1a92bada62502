package solver

import (
	"context"

	"flipfire/game/gravity"
)

// pass is one of the two attempts that a search makes.
type pass uint8

const (
	// coarsePass skips deaths and most columns, and so is several times quicker on a level that needs no precision.
	coarsePass pass = iota
	// fullPass ends without a route only once it has visited every node.
	fullPass
)

// search is one best-first search, which can be run a slice at a time.
type search struct {
	*Solver
	options    Options
	start      gravity.State
	root       RestState // where start comes to rest
	startSteps Steps     // Solver.steps when the search began
	// soloMover, if set, is the only body that moves. The search then ends as soon as that has
	// gained something or pressed a new plate.
	soloMover *gravity.Launcher
	// exhaustive makes the search ignore the goal, and so visit every node.
	exhaustive bool
	// inheritsCache is whether the cache holds the work of earlier searches.
	inheritsCache bool
	rejected      map[*edge]bool // the edges that passed quickCheck but failed fullCheck
	err           error

	// The rest is reset by beginPass.
	pass    pass
	groups  map[groupKey]*group
	nodes   nodeList
	nodeIDs map[nodeKey]nodeID
	open    queue // the nodes that are still to be expanded

	traceNode  nodeID // how far back from the goal the route is built; noNode until the goal is reached
	route      Route  // in reverse, until it is complete
	routeBytes Bytes
}

func (s *Solver) newSearch(options Options) *search {
	if options.Limit == 0 {
		options.Limit = DefaultLimit
	}
	search := &search{
		Solver:        s,
		options:       options,
		start:         s.world.Start(),
		startSteps:    s.steps,
		inheritsCache: s.cacheBytes > 0,
		rejected:      map[*edge]bool{},
	}
	if options.From != nil {
		search.start = *options.From
	}
	search.root, search.err = s.settle(search.start, options.Gems)
	search.beginPass(coarsePass)
	return search
}

// beginPass discards all nodes, and adds the root once with each launcher as the mover. The IDs of
// those two nodes are the launchers.
func (s *search) beginPass(p pass) {
	s.pass = p
	s.groups = map[groupKey]*group{}
	s.nodes = nodeList{}
	s.nodeIDs = map[nodeKey]nodeID{}
	s.open = nil
	s.traceNode = noNode
	s.route = nil
	s.routeBytes = 0
	for _, l := range gravity.Launchers {
		key := groupKey{mover: l, odd: s.root.Odd, partner: s.root.Positions[l.Other()], gains: s.root.Gains}
		s.enqueue(node{
			group:       s.groupOf(key),
			position:    s.intern(s.root.Positions[l]),
			parent:      noNode,
			checkpoints: s.root.Checkpoints,
		})
	}
}

// run advances the search to its end, or until ctx ends.
func (s *search) run(ctx context.Context) error {
	for ctx.Err() == nil {
		if s.advance(progressInterval) {
			return s.err
		}
		if s.options.Progress != nil {
			s.options.Progress(s.progress())
		}
	}
	return ctx.Err()
}

// advance works for about budget steps, and reports whether the search is over. It then has a route or an err.
func (s *search) advance(budget Steps) (done bool) {
	for until := s.steps + budget; s.steps < until; {
		switch {
		case s.err != nil:
			return true
		case s.memory() > s.memoryLimit:
			s.handleFullMemory()
		case s.steps-s.startSteps > s.options.Limit:
			s.fail(ErrLimit)
			return true
		case s.traceNode != noNode:
			if s.traceBack() {
				return true
			}
		case len(s.open) > 0:
			s.visitNext()
		case s.pass == coarsePass:
			s.beginPass(fullPass)
		default:
			s.fail(ErrNoRoute)
			return true
		}
	}
	return false
}

func (s *search) fail(err error) {
	s.route = nil
	s.err = err
}

// handleFullMemory begins again with an empty cache if earlier searches helped to fill it.
// Otherwise it ends the search.
func (s *search) handleFullMemory() {
	if !s.inheritsCache {
		s.fail(ErrMemory)
		return
	}
	s.inheritsCache = false
	s.cache = newCache()
	s.startSteps = s.steps
	clear(s.rejected)
	if s.exhaustive {
		s.beginPass(fullPass)
	} else {
		s.beginPass(coarsePass)
	}
}

// visitNext takes the best open node, and expands it unless it is the goal.
func (s *search) visitNext() {
	id := s.open.pop()
	n := s.nodes.at(id)
	if n.expanded { // it was queued again at a lower cost
		return
	}
	n.expanded = true
	if s.isGoal(n) {
		s.traceNode = id
	} else if !s.skips(n) {
		s.expand(id)
	}
}

func (s *search) isGoal(n *node) bool {
	gains := &n.group.gains
	if s.soloMover != nil {
		root := s.nodes.at(nodeID(*s.soloMover))
		newPlates := s.position(n.position).Plates &^ s.position(root.position).Plates &^ gains.Levers
		return *gains != root.group.gains || newPlates != 0
	}
	if s.exhaustive || gains.Arrived != [2]bool{true, true} {
		return false
	}
	return !s.options.Gems || gains.Gems.Count() == s.world.Gems()
}

// skips reports whether a coarse pass leaves n out: it comes after a death, or the position that
// represents it has a node already.
func (s *search) skips(n *node) bool {
	if s.pass != coarsePass || n.edge == nil {
		return false
	}
	if n.cost >= deathCost {
		return true
	}
	coarse := s.positions[n.position].coarse
	if coarse == n.position {
		return false
	}
	_, known := s.nodeIDs[nodeKey{group: n.group.id, position: coarse}]
	return known
}

// situationOf returns the situation of launcher l's body, leaving out the other body's plates.
func (s *search) situationOf(l gravity.Launcher, at RestPosition, odd bool, gains *Gains) situation {
	startsUp := l.FallDirection(0) < 0
	return situation{
		restingBody{position: at, physics: s.start.Bodies[l].Physics, fallsUp: startsUp != odd},
		environment{activeCircuits: gains.Levers, broken: gains.Broken},
	}
}

// moverSituation returns the situation of the mover in n.
func (s *search) moverSituation(n *node) situation {
	g := n.group
	at := s.situationOf(g.mover, s.position(n.position), g.odd, &g.gains)
	at.activeCircuits |= g.partner.Plates
	return at
}
