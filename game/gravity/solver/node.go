package solver

import (
	"container/heap"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// node is a rest state with one body to move, and the cheapest known way to reach it.
type node struct {
	group       *group
	position    positionID   // the mover's
	parent      nodeID       // noNode at the start
	edge        *edge        // from the parent; nil at the start and after a handover
	checkpoints [2]fixed.Vec // by launcher
	cost        tick.Count   // from the start
	expanded    bool
}

// nodeKey identifies a node. States that differ only in their checkpoints are one node.
type nodeKey struct {
	group    int32
	position positionID
}

func (n *node) key() nodeKey { return nodeKey{group: n.group.id, position: n.position} }

// group is what the nodes that differ only in the mover's position have in common. Sharing it keeps
// nodes small, and the partner's fall is looked up once for them all.
type group struct {
	groupKey
	id              int32
	priority        tick.Count // its share of each node's priority
	partnerResponse flipResponse
}

// groupKey identifies a group.
type groupKey struct {
	mover   gravity.Launcher
	odd     bool // the count of flips is odd
	partner RestPosition
	gains   Gains
}

// nodeID is an index into a nodeList.
type nodeID int32

const (
	noNode       nodeID = -1
	nodesPerPage        = 1 << 10
)

// nodeList grows a page at a time. A slice would need over twice its size each time that it grew.
// Pointers to its nodes stay valid.
type nodeList struct {
	pages  []*[nodesPerPage]node
	length nodeID
}

func (l *nodeList) at(id nodeID) *node {
	return &l.pages[uint32(id)/nodesPerPage][uint32(id)%nodesPerPage]
}

// add appends a zero node and returns its ID.
func (l *nodeList) add() nodeID {
	if l.length%nodesPerPage == 0 {
		l.pages = append(l.pages, new([nodesPerPage]node))
	}
	l.length++
	return l.length - 1
}

// queue is a priority queue of nodes: the lowest priority first, and of equal ones the oldest.
// Use push and pop, which unlike heap.Push and heap.Pop put no entry in an interface, and so do not allocate.
type queue []queueEntry

type queueEntry struct {
	priority tick.Count
	node     nodeID
}

func (q *queue) push(entry queueEntry) {
	*q = append(*q, entry)
	heap.Fix(q, len(*q)-1)
}

func (q *queue) pop() nodeID {
	first := (*q)[0].node
	heap.Pop(q)
	return first
}

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q queue) Less(i, j int) bool {
	if q[i].priority != q[j].priority {
		return q[i].priority < q[j].priority
	}
	return q[i].node < q[j].node
}

// Push is only for heap.Interface.
func (q *queue) Push(entry any) { *q = append(*q, entry.(queueEntry)) }

// Pop drops the last entry, which pop has read already.
func (q *queue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}
