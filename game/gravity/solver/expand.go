package solver

import (
	"math/bits"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// The weights in a node's priority. They decide only the order of a full pass, not what it can reach.
const (
	handoverCost  = tick.Second
	deathCost     = 3600 * tick.Second // so that dying and R are the last resort
	gainBonus     = 60 * tick.Second   // for each lever, pane and gem
	ticksPerMetre = 12                 // of a body's distance from the goal
)

// expansion is what the edges out of one node share.
type expansion struct {
	id   nodeID
	from situation // the mover's
	// flipped caches the group that an odd number of flips leads to, before any gains.
	flipped *group
}

// expand enqueues every node that is one move or one handover away from a node.
func (s *search) expand(id nodeID) {
	n := s.nodes.at(id)
	g := n.group
	if s.soloMover != nil && g.mover != *s.soloMover {
		return
	}
	x := expansion{id: id, from: s.moverSituation(n)}
	for _, e := range s.edgesFrom(x.from) {
		s.followEdge(&x, e)
	}
	s.followEdge(&x, respawnEdge)

	at := x.from.position
	if s.soloMover == nil && s.canHandOver(g, at) {
		s.enqueue(node{
			group:       s.groupOf(groupKey{mover: g.mover.Other(), odd: g.odd, partner: at, gains: g.gains}),
			position:    s.intern(g.partner),
			parent:      id,
			checkpoints: n.checkpoints,
			cost:        n.cost + handoverCost,
		})
	}
}

// followEdge enqueues the node at the end of e, if the partner and the options allow that move.
func (s *search) followEdge(x *expansion, e *edge) {
	s.steps++
	n := s.nodes.at(x.id)
	g := n.group
	if !g.partnerResponse.allows(e) {
		return
	}
	next := node{group: g, parent: x.id, edge: e, checkpoints: n.checkpoints, cost: n.cost}
	next.position = s.applyEnding(&next, g.mover, &e.ending)
	if e.flips%2 == 1 {
		partner := s.applyEnding(&next, g.mover.Other(), &g.partnerResponse.fall.ending)
		if x.flipped == nil {
			x.flipped = s.groupOf(groupKey{mover: g.mover, odd: !g.odd, partner: s.position(partner), gains: g.gains})
		}
		next.group = x.flipped
	}
	if e.gains != nil {
		key := next.group.groupKey
		key.gains = g.gains.with(e.gains, g.mover, s.options.Gems)
		if key.gains != g.gains {
			next.group = s.groupOf(key)
		}
	}
	// Choosing a script may simulate, so it is left until the node is known to be wanted.
	if s.skips(&next) || !s.improves(&next, next.cost+e.minCost) {
		return
	}
	if sc := s.chooseScript(x.from, e, quickCheck); sc != nil && !s.rejected[e] {
		next.cost += sc.cost()
		s.enqueue(next)
	}
}

// chooseScript returns the cheapest script of e that the options allow, or nil.
func (s *search) chooseScript(from situation, e *edge, level checkLevel) *script {
	if s.options.Human {
		return s.findHumanScript(from, e, level)
	}
	return &e.scripts[0]
}

// applyEnding returns where an ending leaves launcher l's body. It records in n any new checkpoint,
// and the cost of a death.
func (s *search) applyEnding(n *node, l gravity.Launcher, end *ending) positionID {
	if end.checkpoint != noCheckpoint {
		n.checkpoints[l] = end.checkpoint
	}
	if !end.fatal {
		return end.to
	}
	n.cost += deathCost
	return s.intern(RestPosition{Pos: n.checkpoints[l], Waiting: true})
}

// improves reports whether n is new, or at that cost is clearly cheaper than the same node that is still open.
func (s *search) improves(n *node, cost tick.Count) bool {
	id, known := s.nodeIDs[n.key()]
	if !known {
		return true
	}
	old := s.nodes.at(id)
	return !old.expanded && cost+HumanInputGap < old.cost
}

// enqueue stores n and adds it to the open nodes, if it is an improvement.
func (s *search) enqueue(n node) {
	if !s.improves(&n, n.cost) {
		return
	}
	id, known := s.nodeIDs[n.key()]
	if !known {
		id = s.nodes.add()
		s.nodeIDs[n.key()] = id
		s.steps += stepsPerNode
	}
	*s.nodes.at(id) = n
	g := n.group
	estimate := g.priority + s.timeToGoal(s.position(n.position), g.gains.Arrived[g.mover])
	s.open.push(queueEntry{priority: n.cost + estimate, node: id})
}

// groupOf returns the group with a key, and makes it if it is new.
func (s *search) groupOf(key groupKey) *group {
	if g := s.groups[key]; g != nil {
		return g
	}
	partner := key.mover.Other()
	gainCount := bits.OnesCount32(uint32(key.gains.Levers)) + key.gains.Broken.Count() + key.gains.Gems.Count()
	g := &group{
		groupKey:        key,
		id:              int32(len(s.groups)),
		priority:        s.timeToGoal(key.partner, key.gains.Arrived[partner]) - gainBonus*tick.Count(gainCount),
		partnerResponse: s.flipResponseOf(partner, key.partner, key.odd, &key.gains),
	}
	s.groups[key] = g
	return g
}

// timeToGoal estimates how long a body needs from a position.
func (s *Solver) timeToGoal(from RestPosition, arrived bool) tick.Count {
	if arrived {
		return 0
	}
	return tick.Count(int64(s.distanceToGoal(from.Pos)) * ticksPerMetre / int64(fixed.One))
}

// distanceToGoal returns the Manhattan distance, through any walls.
func (s *Solver) distanceToGoal(from fixed.Vec) fixed.Num {
	dx := max(0, s.goal.Min.X-from.X, from.X-s.goal.Max.X)
	dy := max(0, s.goal.Min.Y-from.Y, from.Y-s.goal.Max.Y)
	return dx + dy
}
