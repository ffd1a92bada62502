package solver

import (
	"unsafe"

	"flipfire/game/fixed"
)

// Bytes is an amount of memory.
type Bytes int64

// MaxMemory is the most that a Solver or a Follower holds to find a route, whatever the level
// and the limit on effort. Go's collector lets a process grow to twice what it holds.
const MaxMemory Bytes = 256 << 20

// Memory is counted from the sizes of types and not measured, so that a search ends at the
// same step on every machine. Each figure is an upper bound for one more of its kind.
var (
	nodeBytes       = sizeOf[node]() + mapEntryBytes[nodeKey, int32]()
	queuedBytes     = appendedBytes[queued]()
	sceneBytes      = allocatedBytes[sceneInfo](1) + mapEntryBytes[scene, *sceneInfo]()
	footholdBytes   = mapEntryBytes[foothold, bool]()
	restBytes       = mapEntryBytes[situation, rest]()
	fallBytes       = allocatedBytes[fall](1) + mapEntryBytes[situation, *fall]()
	repertoireBytes = allocatedBytes[repertoire](1) + appendedBytes[*repertoire]() +
		mapEntryBytes[origin, []*repertoire]()
	edgeBytes = allocatedBytes[edge](1) + appendedBytes[*edge]()
	moveBytes = appendedBytes[Move]() + allocatedBytes[Change](maxChanges)
	// An edge takes this much while its spot is being explored, and edge.bytes after that.
	exploredEdgeBytes = edgeBytes + allocatedBytes[way](maxWays+1) + allocatedBytes[Gains](1) +
		mapEntryBytes[outcome, *edge]()
	// A place is also listed in each launcher's Reach.
	placeBytes = appendedBytes[place]() + mapEntryBytes[RestPosition, spotID]() + 2*appendedBytes[fixed.Vec]()
	// Each tick of a route can add a cell to both of its Paths.
	routeTickBytes = 2 * appendedBytes[fixed.Vec]()
)

func sizeOf[T any]() Bytes {
	var value T
	return Bytes(unsafe.Sizeof(value))
}

// allocatedBytes allows for the allocator, which rounds a size up by at most an eighth.
func allocatedBytes[T any](count int) Bytes { return Bytes(count) * sizeOf[T]() * 9 / 8 }

// appendedBytes allows for a slice that is being copied into one a quarter larger.
func appendedBytes[T any]() Bytes { return sizeOf[T]() * 9 / 4 }

// mapEntryBytes allows for a control byte, and for a map that has just grown and is 7/16 full.
func mapEntryBytes[K comparable, V any]() Bytes { return (sizeOf[K]() + sizeOf[V]() + 1) * 16 / 7 }

// memory returns an upper bound on what the search and its solver hold.
func (s *search) memory() Bytes {
	return s.cacheBytes + Bytes(s.nodes.length)*nodeBytes + Bytes(cap(s.open))*queuedBytes +
		Bytes(len(s.scenes))*sceneBytes + s.routeBytes
}

// cacheOverflows reports whether the cache alone is past the limit. Exploring one spot can
// find any number of moves, so it stops there, and no search goes on with that cache.
func (s *Solver) cacheOverflows() bool { return s.cacheBytes > s.memoryLimit }

const nodesPerPage = 1 << 10

// nodeList grows a page at a time. A slice would need over twice its size each time that it grew.
type nodeList struct {
	pages  []*[nodesPerPage]node
	length int32
}

func (l *nodeList) at(i int32) *node { return &l.pages[uint32(i)/nodesPerPage][uint32(i)%nodesPerPage] }

// add appends a zero node and returns its index.
func (l *nodeList) add() int32 {
	if l.length%nodesPerPage == 0 {
		l.pages = append(l.pages, new([nodesPerPage]node))
	}
	l.length++
	return l.length - 1
}
