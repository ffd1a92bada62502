package solver

import (
	"container/heap"

	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// expand offers every stance that is one move, or one change of mover, away from node i.
func (s *search) expand(i int32) {
	n := *s.nodes.at(i)
	at, spot := n.scene, s.places[n.spot].RestPosition
	if s.errand != nil && at.mover != *s.errand {
		return
	}
	from := s.situationAt(&n)
	var flipped *sceneInfo // where nearly every flip leads
	for _, e := range s.movesFrom(from) {
		s.take(i, from, e, &flipped)
	}
	s.take(i, from, giveUp, &flipped)
	if s.errand == nil && s.mayStandBy(at, spot) {
		swapped := s.sceneOf(scene{at.mover.Other(), at.odd, spot, at.gains})
		s.offer(node{scene: swapped, spot: s.idOf(at.partner), parent: i, checkpoints: n.checkpoints, cost: n.cost + swapCost})
	}
}

// take offers the stance at the end of e, if the partner and the pace allow that move.
func (s *search) take(i int32, from situation, e *edge, flipped **sceneInfo) {
	s.effort++
	n := s.nodes.at(i)
	at, by := n.scene, &n.scene.standby
	if e.flips > 0 && (by.once == nil || e.circuits&by.volatile != 0) || e.flips > 1 && !by.safe {
		return
	}
	next := node{scene: at, parent: i, edge: e, checkpoints: n.checkpoints, cost: n.cost}
	next.spot = s.arrive(&next, at.mover, &e.course)
	if e.flips%2 == 1 {
		partner := s.arrive(&next, at.mover.Other(), &by.once.course)
		if *flipped == nil {
			*flipped = s.sceneOf(scene{at.mover, !at.odd, s.places[partner].RestPosition, at.gains})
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
	if w := s.wayAlong(e, from, screened); w != nil && !s.refuted[e] {
		next.cost += w.cost()
		s.offer(next)
	}
}

// wayAlong returns the quickest way along e at the pace of this search, or nil.
func (s *search) wayAlong(e *edge, from situation, r rigour) *way {
	if s.options.Human {
		return s.humanWay(from, e, r)
	}
	return &e.ways[0]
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
	return s.idOf(RestPosition{Pos: n.checkpoints[l], Waiting: true})
}

func (n *node) key() nodeKey { return nodeKey{n.scene.id, n.spot} }

// improves reports whether n at that cost is new, or cheaper than a node that is still open.
func (s *search) improves(n *node, cost tick.Count) bool {
	i, known := s.index[n.key()]
	return !known || !s.nodes.at(i).expanded && cost+HumanInputGap < s.nodes.at(i).cost
}

func (s *search) offer(n node) {
	if !s.improves(&n, n.cost) {
		return
	}
	i, known := s.index[n.key()]
	if !known {
		i = s.nodes.add()
		s.index[n.key()] = i
		s.effort += nodeEffort
	}
	*s.nodes.at(i) = n
	guess := n.scene.worth + s.remaining(s.places[n.spot].RestPosition, n.scene.gains.Arrived[n.scene.mover])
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
