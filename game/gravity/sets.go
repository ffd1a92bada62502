package gravity

import "math/bits"

// Circuits is a set of circuits.
type Circuits uint32

// Has reports whether c is in the set.
func (set Circuits) Has(c Circuit) bool { return set&(1<<c) != 0 }

// Bitset is a set of a world's gems, or of its panes of glass. Each of those has one bit, in the
// order of [World.Objects].
type Bitset [BitsetSize / 64]uint64

// Has reports whether bit i is set.
func (set *Bitset) Has(i uint8) bool { return set[i/64]&(1<<(i%64)) != 0 }

func (set *Bitset) add(i uint8) { set[i/64] |= 1 << (i % 64) }

// Union returns the bits that are in set or in other.
func (set Bitset) Union(other Bitset) Bitset {
	for i := range set {
		set[i] |= other[i]
	}
	return set
}

// Count returns the size of the set.
func (set Bitset) Count() int {
	n := 0
	for _, word := range set {
		n += bits.OnesCount64(word)
	}
	return n
}
