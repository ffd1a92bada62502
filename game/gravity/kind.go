package gravity

import "flipfire/game/fixed"

// Kind is an index into the table of kinds.
type Kind uint8

// The kinds of object. The original clients know the first four.
const (
	Wall Kind = iota
	Spike
	Checkpoint
	Player
	Goal
	Lever
	Plate
	Door
	Bridge
	Platform
	Crumble
	Glass
	Hazard
	Gem
	// KindCount is the number of kinds, for ranging over them.
	KindCount
)

// Effect is what an object does to a body. The rules look only at this, never at the kind.
type Effect uint8

// The effects. Those that can be stood on come first, up to Shatters.
const (
	Blocks   Effect = iota // always solid
	Opens                  // solid unless its circuit is on
	Extends                // solid only while its circuit is on
	Crumbles               // gives way soon after it is stood on, and is later restored
	Shatters               // solid until it is hit at speed
	Kills                  // sends a body back to its checkpoint
	Saves                  // becomes the body's checkpoint
	Starts                 // is where a body starts
	Finishes               // ends the level once both bodies have touched it
	Latches                // switches its circuit on permanently
	Presses                // holds its circuit on while a body touches it
	Rewards                // is collected
	effectCount
)

func (e Effect) canBeSolid() bool { return e <= Shatters }

// usesBitset reports whether the shared state has a bit for each object with this effect.
func (e Effect) usesBitset() bool { return e == Rewards || e == Shatters }

// Spec is one entry in the table of kinds.
type Spec struct {
	WireType    string    // the "type" in a packet
	Name        string    // for people and level files
	Description string    // what it does, in a few words
	Size        fixed.Vec // the default
	Effect      Effect
	HasFacing   bool // uses Object.Facing
	HasCircuit  bool // uses Object.Circuit
	HasMotion   bool // uses Object.Motion
	Classic     bool // the original clients know it
}

// BodySize is the size of a player.
var BodySize = metres(1, 1)

var kinds = [KindCount]Spec{
	Wall: {
		WireType: "Wall", Name: "wall", Description: "solid",
		Size: metres(1, 1), Effect: Blocks, Classic: true,
	},
	Spike: {
		WireType: "Spike", Name: "spike", Description: "deadly",
		Size: metres(1, 1), Effect: Kills, HasFacing: true, Classic: true,
	},
	Checkpoint: {
		WireType: "checkpoint", Name: "checkpoint", Description: "where a player comes back",
		Size: metres(1, 1), Effect: Saves, Classic: true,
	},
	Player: {
		WireType: "testCubePlayer", Name: "player", Description: "where a player starts",
		Size: BodySize, Effect: Starts, Classic: true,
	},
	Goal: {
		WireType: "Goal", Name: "goal", Description: "both players must touch it",
		Size: metres(1, 1), Effect: Finishes,
	},
	Lever: {
		WireType: "Lever", Name: "lever", Description: "switches its circuit on for good",
		Size: metres(1, 1), Effect: Latches, HasCircuit: true,
	},
	Plate: {
		WireType: "Plate", Name: "plate", Description: "holds its circuit on while touched",
		Size: metres(2, 1), Effect: Presses, HasCircuit: true,
	},
	Door: {
		WireType: "Door", Name: "door", Description: "open while its circuit is on",
		Size: metres(1, 3), Effect: Opens, HasCircuit: true,
	},
	Bridge: {
		WireType: "Bridge", Name: "bridge", Description: "solid while its circuit is on",
		Size: metres(4, 1), Effect: Extends, HasCircuit: true,
	},
	Platform: {
		WireType: "Platform", Name: "platform", Description: "solid, moves and carries",
		Size: metres(4, 1), Effect: Blocks, HasMotion: true,
	},
	Crumble: {
		WireType: "Crumble", Name: "crumble", Description: "gives way underfoot, then comes back",
		Size: metres(2, 1), Effect: Crumbles,
	},
	Glass: {
		WireType: "Glass", Name: "glass", Description: "shatters when hit at speed",
		Size: metres(2, 1), Effect: Shatters,
	},
	Hazard: {
		WireType: "Hazard", Name: "hazard", Description: "deadly, and moves",
		Size: metres(1, 1), Effect: Kills, HasMotion: true,
	},
	Gem: {
		WireType: "Gem", Name: "gem", Description: "optional, for either player",
		Size: metres(1, 1), Effect: Rewards,
	},
}

func metres(x, y fixed.Num) fixed.Vec { return fixed.Vec{X: x * fixed.One, Y: y * fixed.One} }

// Spec returns the entry of k, which is below KindCount.
func (k Kind) Spec() Spec { return kinds[k] }

// String returns the plain name of k.
func (k Kind) String() string { return kinds[k].Name }

// KindOfWireType returns the kind that a packet's "type" names.
func KindOfWireType(wireType string) (Kind, bool) {
	for k := range KindCount {
		if kinds[k].WireType == wireType {
			return k, true
		}
	}
	return 0, false
}
