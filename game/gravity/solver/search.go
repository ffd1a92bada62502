package solver

import (
	"container/heap"
	"fmt"
	"math/bits"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// The search is best first. These weights only order it: it ends without a route only
// once it has met every stance.
const (
	swapCost    = tick.Second
	deathCost   = 3600 * tick.Second // so that dying and R are the last resort
	gainWorth   = 60 * tick.Second   // a lever, a pane or a gem
	metreToCost = 12                 // ticks for each metre that a body is from the goal
)

// scene is a stance without the spot of the body that is moving.
type scene struct {
	mover   gravity.Launcher
	odd     bool
	partner RestPosition
	gains   Gains
}

// sceneInfo is what all the nodes in a scene have in common.
type sceneInfo struct {
	scene
	id      int32
	worth   tick.Count // its share of a node's priority
	standby standby
}

// node is a stance and the cheapest known way to it. Checkpoints do not tell nodes apart.
type node struct {
	scene       *sceneInfo
	spot        spotID
	parent      int32
	edge        *edge // nil at the start, and where the mover changes
	checkpoints [2]fixed.Vec
	cost        tick.Count
	expanded    bool
}

// nodeKey is what tells nodes apart.
type nodeKey struct {
	scene int32
	spot  spotID
}

// search is one search, which can be done a little at a time.
type search struct {
	*Solver
	options Options
	start   gravity.State
	began   Steps
	// errand, if set, is a body that moves alone, and only until it has done something useful.
	errand *gravity.Launcher
	survey bool // it goes on until it has met every stance
	// rough is the first of two passes. It skips deaths and most columns, and so is several
	// times quicker on a level with room to spare.
	rough bool
	root  RestState
	// inheritsCache is whether the cache holds the work of earlier searches.
	inheritsCache bool

	scenes map[scene]*sceneInfo
	nodes  nodeList
	index  map[nodeKey]int32
	open   queue

	// A route is written out from its end, and each move proved on the way.
	tracing    int32 // the node that it has come back to, or -1 while there is no route
	route      Route
	routeBytes Bytes
	refuted    map[*edge]bool // screened but not proved
	err        error
}

func (s *Solver) newSearch(options Options) *search {
	if options.Limit == 0 {
		options.Limit = DefaultLimit
	}
	n := &search{Solver: s, options: options, start: s.world.Start(), began: s.effort, refuted: map[*edge]bool{}}
	n.inheritsCache = s.cacheBytes > 0
	if options.From != nil {
		n.start = *options.From
	}
	n.root, n.err = s.settle(n.start, options.Gems)
	n.beginPass(true)
	return n
}

// beginPass leaves two nodes, which are the start with each launcher to move.
func (s *search) beginPass(rough bool) {
	s.rough = rough
	s.tracing = -1
	s.route = nil
	s.routeBytes = 0
	s.nodes = nodeList{}
	s.open = nil
	s.scenes = map[scene]*sceneInfo{}
	s.index = map[nodeKey]int32{}
	for _, l := range gravity.Launchers {
		at := s.sceneOf(scene{l, s.root.Odd, s.root.Positions[l.Other()], s.root.Gains})
		s.offer(node{scene: at, spot: s.idOf(s.root.Positions[l]), parent: -1, checkpoints: s.root.Checkpoints})
	}
}

// skips reports whether a rough pass can do without n, having a spot close by that stands for it.
func (s *search) skips(n *node) bool {
	if !s.rough || n.edge == nil {
		return false
	}
	stand := node{scene: n.scene, spot: s.places[n.spot].roughly}
	_, known := s.index[stand.key()]
	return n.cost >= deathCost || known && stand.spot != n.spot
}

// settle returns the stance that a game comes to if nobody touches a key.
func (s *Solver) settle(state gravity.State, gems bool) (RestState, error) {
	var stance RestState
	for ticks, still := tick.Count(0), tick.Count(0); ticks < longestTrial+gravity.MaxPeriod; ticks++ {
		var relied gravity.Dependencies
		still++
		for _, l := range gravity.Launchers {
			relied.Add(s.world.Step(&state, l, gravity.Input{}))
		}
		state.Now++
		for _, l := range gravity.Launchers {
			b, spot := &state.Bodies[l], spotOf(s.world, &state, l)
			if spot != stance.Positions[l] || b.Dead > 0 {
				still = 0
			}
			stance.Positions[l], stance.Checkpoints[l] = spot, b.Checkpoint
		}
		if still > max(2*gravity.CrumbleDelay, relied.Period) {
			stance.Odd, stance.Gains = state.Flips%2 == 1, gainsOf(&state.Shared, gems)
			return stance, nil
		}
	}
	return stance, fmt.Errorf("%w: a moving object never lets a player rest where they start", ErrNoRoute)
}

// advance works for about so long, and reports whether the search is over.
func (s *search) advance(effort Steps) bool {
	for until := s.effort + effort; s.effort < until; {
		switch {
		case s.err != nil:
			return true
		case s.memory() > s.memoryLimit:
			s.handleFullMemory()
		case s.effort-s.began > s.options.Limit:
			s.route, s.err = nil, ErrLimit
			return true
		case s.tracing >= 0:
			if s.traceBack() {
				return true
			}
		case len(s.open) > 0:
			s.visitBest()
		case s.rough:
			s.beginPass(false)
		default:
			s.err = ErrNoRoute
			return true
		}
	}
	return false
}

// handleFullMemory begins again with an empty cache if earlier searches helped to fill it.
// Otherwise it ends the search.
func (s *search) handleFullMemory() {
	if !s.inheritsCache {
		s.route = nil
		s.err = ErrMemory
		return
	}
	s.inheritsCache = false
	s.cache = newCache()
	s.began = s.effort
	clear(s.refuted)
	s.beginPass(!s.survey)
}

func (s *search) visitBest() {
	i := s.open[0].node
	heap.Pop(&s.open)
	n := s.nodes.at(i)
	if n.expanded {
		return
	}
	switch n.expanded = true; {
	case s.finished(n):
		s.tracing = i
	case !s.skips(n):
		s.expand(i)
	}
}

func (s *search) finished(n *node) bool {
	gains := &n.scene.gains
	if s.errand != nil {
		first := s.nodes.at(int32(*s.errand))
		return *gains != first.scene.gains || s.places[n.spot].Plates&^s.places[first.spot].Plates&^gains.Levers != 0
	}
	return !s.survey && gains.Arrived == [2]bool{true, true} && (!s.options.Gems || gains.Gems.Count() == s.world.Gems())
}

func (s *search) situationOf(l gravity.Launcher, spot RestPosition, odd bool, gains *Gains) situation {
	up := (l.FallDirection(0) < 0) != odd
	return situation{origin{spot, s.start.Bodies[l].Physics, up}, setting{gains.Levers, gains.Broken}}
}

// situationAt returns the situation of the body that is moving in n.
func (s *search) situationAt(n *node) situation {
	at := s.situationOf(n.scene.mover, s.places[n.spot].RestPosition, n.scene.odd, &n.scene.gains)
	at.live |= n.scene.partner.Plates
	return at
}

func (s *search) sceneOf(at scene) *sceneInfo {
	info := s.scenes[at]
	if info == nil {
		other := at.mover.Other()
		gained := bits.OnesCount32(uint32(at.gains.Levers)) + at.gains.Broken.Count() + at.gains.Gems.Count()
		info = &sceneInfo{
			scene: at, id: int32(len(s.scenes)),
			worth:   s.remaining(at.partner, at.gains.Arrived[other]) - gainWorth*tick.Count(gained),
			standby: s.standbyOf(other, at.partner, at.odd, &at.gains),
		}
		s.scenes[at] = info
	}
	return info
}

// remaining guesses the time from a spot to the goal.
func (s *Solver) remaining(spot RestPosition, arrived bool) tick.Count {
	if arrived {
		return 0
	}
	return tick.Count(int64(s.distance(spot.Pos)) * metreToCost / int64(fixed.One))
}

func (s *Solver) distance(at fixed.Vec) fixed.Num {
	return max(0, s.goal.Min.X-at.X, at.X-s.goal.Max.X) + max(0, s.goal.Min.Y-at.Y, at.Y-s.goal.Max.Y)
}
