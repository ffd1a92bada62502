// Package gravity is the rules of the co-op platformer.
package gravity

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Launcher is the engine that a player runs. It gives their body its physics and
// names the part of a level that they bring.
type Launcher uint8

// The two launchers. A pair has one of each.
const (
	Unity Launcher = iota
	Unreal
)

// Facing is the way that a spike points.
type Facing uint8

// The facings, in quarter turns anticlockwise.
const (
	Up Facing = iota
	Left
	Down
	Right
)

// Circuit links levers and plates to the doors that they open.
type Circuit uint8

// Motion takes an object from its place to Travel away and back, once every Period.
// The zero value stands still.
type Motion struct {
	Travel        fixed.Vec
	Period, Phase tick.Count
}

// Object is one thing in a level.
type Object struct {
	Kind    Kind
	Part    Launcher // who brings it; for a Player, also who starts there
	Box     fixed.Box
	Facing  Facing
	Circuit Circuit
	Motion  Motion
}

// Level is both parts of a world, before play.
type Level struct {
	Name    string // the key of saved progress
	Title   string
	Hint    string // one line, shown in play
	Objects []Object
}
