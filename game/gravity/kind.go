package gravity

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
	Platform
	Crumble
	Hazard
	Gem
)
