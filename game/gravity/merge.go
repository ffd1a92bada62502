package gravity

// Merge brings s up to date with another copy, such as the one in a partner's packet.
// Copies may be lost, repeated or reordered.
func (s *Shared) Merge(other Shared) {
	s.Flips = mergeFlips(s.Flips, other.Flips)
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

// mergeFlips combines two peers' counts of flips. If both flip before either hears of the other's
// flip, they reach the same count, so the two presses are one flip and do not undo each other.
func mergeFlips(ours, theirs uint32) uint32 { return max(ours, theirs) }
