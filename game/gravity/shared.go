package gravity

// Shared is all that two peers must agree on. Each field only ever advances, so copies
// can be merged in any order, and any number of times. The zero value starts a level.
type Shared struct {
	Flips        uint32         // how often gravity has been reversed
	Levers       Circuits       // the circuits that a lever has switched on
	Gems, Broken Bitset         // the gems that are taken, and the panes of glass that are broken
	Arrived      [2]bool        // by launcher: it has touched the goal
	Effects      [2]BodyEffects // by launcher
}

// ActiveCircuits returns the circuits that a lever or a plate has switched on.
func (s *Shared) ActiveCircuits() Circuits {
	return s.Levers | s.Effects[Unity].Plates | s.Effects[Unreal].Plates
}

// Complete reports whether both bodies have reached the goal.
func (s *Shared) Complete() bool { return s.Arrived[Unity] && s.Arrived[Unreal] }

// BodyEffects is one body's temporary effects on the level. Only that body's peer writes it, so
// the copy with the higher Version is the newer.
type BodyEffects struct {
	Version  uint32         // rises with every change
	Plates   Circuits       // the circuits of the plates that it touches
	Crumbles [8]CrumbleStep // newest first; when it is full, the oldest crumble is restored early
}

func (e *BodyEffects) setPlates(plates Circuits) {
	if e.Plates != plates {
		e.Plates = plates
		e.Version++
	}
}
