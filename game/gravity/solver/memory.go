package solver

import (
	"unsafe"

	"flipfire/game/fixed"
)

// Bytes is an amount of memory.
type Bytes int64

// MaxMemory is the most that a Solver or a Follower holds to find a route, whatever the level
// and the limit on steps. Go's collector lets a process grow to twice what it holds.
const MaxMemory Bytes = 256 << 20

// Memory is counted from the sizes of types and not measured, so that a search ends at the
// same step on every machine. Each figure is an upper bound for one more of its kind.
var (
	nodeBytes           = sizeOf[node]() + mapEntryBytes[nodeKey, int32]()
	queuedBytes         = appendedBytes[queueEntry]()
	groupBytes          = allocatedBytes[group](1) + mapEntryBytes[groupKey, *group]()
	crumbleLandingBytes = mapEntryBytes[crumbleLanding, bool]()
	restBytes           = mapEntryBytes[situation, restResult]()
	fallBytes           = allocatedBytes[fall](1) + mapEntryBytes[situation, *fall]()
	moveSetBytes        = allocatedBytes[moveSet](1) + appendedBytes[*moveSet]() +
		mapEntryBytes[restingBody, []*moveSet]()
	edgeBytes = allocatedBytes[edge](1) + appendedBytes[*edge]()
	moveBytes = appendedBytes[Move]() + allocatedBytes[Change](maxChanges)
	// An edge takes this much while its move set is being generated, and edge.bytes after that.
	unfinishedEdgeBytes = edgeBytes + allocatedBytes[script](maxScripts+1) + allocatedBytes[Gains](1) +
		mapEntryBytes[outcome, *edge]()
	// A position is also listed in each launcher's Reach.
	positionBytes = appendedBytes[positionEntry]() + mapEntryBytes[RestPosition, positionID]() +
		2*appendedBytes[fixed.Vec]()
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
	return s.cacheBytes +
		Bytes(s.nodes.length)*nodeBytes +
		Bytes(cap(s.open))*queuedBytes +
		Bytes(len(s.groups))*groupBytes +
		s.routeBytes
}

// cacheOverflows reports whether the cache alone is past the limit. One situation can have any
// number of moves, so generating them stops at that point, and no search goes on with that cache.
func (s *Solver) cacheOverflows() bool { return s.cacheBytes > s.memoryLimit }
