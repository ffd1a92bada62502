package gravity

import (
	"math/bits"

	"flipfire/game/tick"
)

// Circuits is a set of circuits.
type Circuits uint32

// Has reports whether c is in the set.
func (set Circuits) Has(c Circuit) bool { return set&(1<<c) != 0 }

// Bitset is a set of a world's gems, or of its panes of glass.
type Bitset [BitsetSize / 64]uint64

// Has reports whether mark i is in the set.
func (m *Bitset) Has(i uint8) bool { return m[i/64]&(1<<(i%64)) != 0 }

func (m *Bitset) add(i uint8) { m[i/64] |= 1 << (i % 64) }

// Union returns the marks that are in m or in other.
func (m Bitset) Union(other Bitset) Bitset {
	for i := range m {
		m[i] |= other[i]
	}
	return m
}

// Count returns the size of the set.
func (m Bitset) Count() int {
	n := 0
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// A crumble bears weight for CrumbleDelay after it is stood on, and is whole again
// CrumbleCycle after that same moment.
const (
	CrumbleDelay = tick.Second * 3 / 4
	CrumbleCycle = 3 * tick.Second
)

// CrumbleStep is a crumble that was stood on, and when. ID counts a world's objects from 1;
// the zero Tread is none.
type CrumbleStep struct {
	ID int32
	At tick.Count
}

// BodyEffects is the part of the shared state that one body alone writes, and that can lapse.
type BodyEffects struct {
	Version  uint32 // rises with every change
	Plates   Circuits
	Crumbles [8]CrumbleStep // when it is full, the oldest comes back early
}

// Shared is all that two peers must agree on. Each field only ever advances, so copies
// can be merged in any order, and any number of times. The zero value starts a level.
type Shared struct {
	Flips        uint32
	Levers       Circuits
	Gems, Broken Bitset
	Arrived      [2]bool        // by launcher: it has touched the goal
	Effects      [2]BodyEffects // by launcher
}

// Merge brings s up to date with another copy.
func (s *Shared) Merge(other Shared) {
	s.Flips = max(s.Flips, other.Flips)
	s.Levers |= other.Levers
	s.Gems = s.Gems.Union(other.Gems)
	s.Broken = s.Broken.Union(other.Broken)
	for _, l := range Launchers {
		s.Arrived[l] = s.Arrived[l] || other.Arrived[l]
		if other.Effects[l].Version > s.Effects[l].Version {
			s.Effects[l] = other.Effects[l]
		}
	}
}

// ActiveCircuits returns the circuits that a lever or a plate has switched on.
func (s *Shared) ActiveCircuits() Circuits {
	return s.Levers | s.Effects[Unity].Plates | s.Effects[Unreal].Plates
}

// Complete reports whether both bodies have reached the goal.
func (s *Shared) Complete() bool { return s.Arrived[Unity] && s.Arrived[Unreal] }

// crumble returns how a crumble stands at a tick. The earlier of two treads decides.
func (s *Shared) crumble(id int32, now tick.Count) Status {
	status := Idle
	for l := range s.Effects {
		for _, t := range &s.Effects[l].Crumbles {
			if t.ID == id && t.current(now) {
				if now-t.At >= CrumbleDelay {
					return Gone
				}
				status = Active
			}
		}
	}
	return status
}

// current allows for a partner whose clock is a little ahead.
func (t CrumbleStep) current(now tick.Count) bool {
	return now-t.At < CrumbleCycle && now-t.At > -CrumbleCycle
}

func (h *BodyEffects) press(plates Circuits) {
	if h.Plates != plates {
		h.Plates = plates
		h.Version++
	}
}

// tread records t as the newest.
func (h *BodyEffects) tread(t CrumbleStep) {
	copy(h.Crumbles[1:], h.Crumbles[:])
	h.Crumbles[0] = t
	h.Version++
}

// forget empties the treads once even the newest is over, so that they leave the wire.
func (h *BodyEffects) forget(now tick.Count) {
	if newest := h.Crumbles[0]; newest.ID != 0 && !newest.current(now) {
		clear(h.Crumbles[:])
		h.Version++
	}
}
