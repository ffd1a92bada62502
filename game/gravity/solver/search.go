package solver

import (
	"container/heap"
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
	partner Spot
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
	way         *way // nil at the start, and where the mover changes
	circuits    gravity.Circuits
	checkpoints [2]fixed.Vec
	cost        tick.Count
	expanded    bool
}

// search is one search, which can be done a little at a time.
type search struct {
	*Solver
	options Options
	start   gravity.State
	began   Effort
	// errand, if set, is a body that moves alone, and only until it has done something useful.
	errand *gravity.Launcher
	survey bool // it goes on until it has met every stance
	// rough is the first of two passes. It skips deaths and most columns, and so is several
	// times quicker on a level with room to spare.
	rough bool
	root  Stance

	scenes map[scene]*sceneInfo
	nodes  []node
	index  map[uint64]int32 // by scene and spot
	open   queue
	route  Route
	err    error
}

func (s *Solver) newSearch(options Options) *search {
	if options.Limit == 0 {
		options.Limit = DefaultLimit
	}
	n := &search{Solver: s, options: options, start: s.world.Start(), began: s.effort}
	if options.From != nil {
		n.start = *options.From
	}
	n.root = s.settle(n.start, options.Gems)
	n.beginPass(true)
	return n
}

// beginPass leaves two nodes, which are the start with each launcher to move.
func (s *search) beginPass(rough bool) {
	s.rough, s.nodes, s.open = rough, s.nodes[:0], s.open[:0]
	s.scenes, s.index = map[scene]*sceneInfo{}, map[uint64]int32{}
	for _, l := range gravity.Launchers {
		at := s.sceneOf(scene{l, s.root.Odd, s.root.Spots[l.Other()], s.root.Gains})
		s.offer(node{scene: at, spot: s.idOf(s.root.Spots[l]), parent: -1, checkpoints: s.root.Checkpoints})
	}
}

// skips reports whether a rough pass can do without n, having a spot close by that stands for it.
func (s *search) skips(n *node) bool {
	if !s.rough || n.way == nil {
		return false
	}
	stand := node{scene: n.scene, spot: s.places[n.spot].roughly}
	_, known := s.index[stand.key()]
	return n.cost >= deathCost || known && stand.spot != n.spot
}

// settle returns the stance that a game comes to if nobody touches a key.
func (s *Solver) settle(state gravity.State, gems bool) Stance {
	var stance Stance
	for ticks, still := tick.Count(0), tick.Count(0); ticks < 2*longestTrial; ticks++ {
		var relied gravity.Reliance
		still++
		for _, l := range gravity.Launchers {
			relied.Add(s.world.Step(&state, l, gravity.Input{}))
		}
		state.Now++
		for _, l := range gravity.Launchers {
			b, spot := &state.Bodies[l], spotOf(s.world, &state, l)
			if spot != stance.Spots[l] || b.Dead > 0 {
				still = 0
			}
			stance.Spots[l], stance.Checkpoints[l] = spot, b.Checkpoint
		}
		if still > max(gravity.CrumbleDelay, relied.Period) {
			break
		}
	}
	stance.Odd, stance.Gains = state.Flips%2 == 1, gainsOf(&state.Shared, gems)
	return stance
}

// advance works for about so long, and reports whether the search is over.
func (s *search) advance(effort Effort) bool {
	for until := s.effort + effort; s.effort < until; {
		switch {
		case len(s.open) == 0 && s.rough:
			s.beginPass(false)
		case len(s.open) == 0:
			s.err = ErrNoRoute
			return true
		case s.effort-s.began > s.options.Limit:
			s.err = ErrLimit
			return true
		}
		i := s.open[0].node
		heap.Pop(&s.open)
		if s.nodes[i].expanded {
			continue
		}
		s.nodes[i].expanded = true
		if s.finished(&s.nodes[i]) {
			s.route = s.routeTo(i)
			return true
		}
		if !s.skips(&s.nodes[i]) {
			s.expand(i)
		}
	}
	return false
}

func (s *search) finished(n *node) bool {
	gains := &n.scene.gains
	if s.errand != nil {
		first := &s.nodes[*s.errand]
		return *gains != first.scene.gains || s.places[n.spot].Plates&^s.places[first.spot].Plates&^gains.Levers != 0
	}
	return !s.survey && gains.Arrived == [2]bool{true, true} && (!s.options.Gems || gains.Gems.Count() == s.world.Gems())
}

func (s *search) situationOf(l gravity.Launcher, spot Spot, odd bool, gains *Gains) situation {
	up := (l.Falls(0) < 0) != odd
	return situation{origin{spot, s.start.Bodies[l].Physics, up}, setting{gains.Levers, gains.Broken}}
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
func (s *Solver) remaining(spot Spot, arrived bool) tick.Count {
	if arrived {
		return 0
	}
	return tick.Count(int64(s.distance(spot.Pos)) * metreToCost / int64(fixed.One))
}

func (s *Solver) distance(at fixed.Vec) fixed.Num {
	return max(0, s.goal.Min.X-at.X, at.X-s.goal.Max.X) + max(0, s.goal.Min.Y-at.Y, at.Y-s.goal.Max.Y)
}

// expand offers every stance that is one move, or one change of mover, away from node i.
func (s *search) expand(i int32) {
	n := s.nodes[i]
	at, spot := n.scene, s.places[n.spot].Spot
	if s.errand != nil && at.mover != *s.errand {
		return
	}
	from := s.situationOf(at.mover, spot, at.odd, &at.gains)
	from.live |= at.partner.Plates
	var flipped *sceneInfo // where nearly every flip leads
	for _, e := range s.movesFrom(from) {
		s.take(i, from, e, &flipped)
	}
	s.take(i, from, giveUp, &flipped)
	if s.errand == nil && s.mayStandBy(at.mover, spot, at.odd, &at.gains) {
		swapped := s.sceneOf(scene{at.mover.Other(), at.odd, spot, at.gains})
		s.offer(node{scene: swapped, spot: s.idOf(at.partner), parent: i, checkpoints: n.checkpoints, cost: n.cost + swapCost})
	}
}

// take offers the stance at the end of e, if the partner and the pace allow that move.
func (s *search) take(i int32, from situation, e *edge, flipped **sceneInfo) {
	s.effort++
	n := &s.nodes[i]
	at, by := n.scene, &n.scene.standby
	if e.flips > 0 && (by.once == nil || e.circuits&by.volatile != 0) || e.flips > 1 && !by.safe {
		return
	}
	next := node{scene: at, parent: i, way: &e.ways[0], circuits: e.circuits, checkpoints: n.checkpoints, cost: n.cost}
	next.spot = s.arrive(&next, at.mover, &e.course)
	if e.flips%2 == 1 {
		partner := s.arrive(&next, at.mover.Other(), &by.once.course)
		if *flipped == nil {
			*flipped = s.sceneOf(scene{at.mover, !at.odd, s.places[partner].Spot, at.gains})
		}
		next.scene = *flipped
	}
	if e.gains != nil {
		gained := next.scene.scene
		if gained.gains = at.gains.with(e.gains, at.mover, s.options.Gems); gained.gains != at.gains {
			next.scene = s.sceneOf(gained)
		}
	}
	if s.skips(&next) || !s.improves(&next, next.cost+e.quickest) {
		return
	}
	if s.options.Human {
		if next.way = s.humanWay(from, e); next.way == nil {
			return
		}
	}
	next.cost += next.way.cost()
	s.offer(next)
}

// arrive returns where a course leaves launcher l, and charges n for it.
func (s *search) arrive(n *node, l gravity.Launcher, c *course) spotID {
	if c.checkpoint != noCheckpoint {
		n.checkpoints[l] = c.checkpoint
	}
	if !c.fatal {
		return c.to
	}
	n.cost += deathCost
	return s.idOf(Spot{Pos: n.checkpoints[l], Waiting: true})
}

func (n *node) key() uint64 { return uint64(n.scene.id)<<32 | uint64(n.spot) }

// improves reports whether n at that cost is new, or cheaper than a node that is still open.
func (s *search) improves(n *node, cost tick.Count) bool {
	i, known := s.index[n.key()]
	return !known || !s.nodes[i].expanded && cost+Beat < s.nodes[i].cost
}

func (s *search) offer(n node) {
	if !s.improves(&n, n.cost) {
		return
	}
	i, known := s.index[n.key()]
	if !known {
		i = int32(len(s.nodes))
		s.nodes, s.index[n.key()] = append(s.nodes, n), i
		s.effort += nodeEffort
	}
	s.nodes[i] = n
	guess := n.scene.worth + s.remaining(s.places[n.spot].Spot, n.scene.gains.Arrived[n.scene.mover])
	s.open = append(s.open, queued{n.cost + guess, i})
	heap.Fix(&s.open, len(s.open)-1)
}

// queue is a heap of open nodes. Pop returns nothing and Push is not used, so that
// no entry is ever boxed.
type queue []queued

type queued struct {
	priority tick.Count
	node     int32
}

func (q queue) Len() int { return len(q) }
func (q queue) Less(i, j int) bool {
	return q[i].priority < q[j].priority || q[i].priority == q[j].priority && q[i].node < q[j].node
}
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(any)     {}
func (q *queue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}
