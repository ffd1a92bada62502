package gravity

import "flipfire/game/fixed"

// Launcher is the engine that a player runs. It gives their body its physics and
// names the part of a level that they bring.
type Launcher uint8

// The two launchers. A pair has one of each.
const (
	Unity Launcher = iota
	Unreal
)

// Launchers is both, for ranging over.
var Launchers = [2]Launcher{Unity, Unreal}

// Other returns the partner's launcher.
func (l Launcher) Other() Launcher { return 1 - l }

// String returns the name of l as flags and files spell it.
func (l Launcher) String() string { return [...]string{"unity", "unreal"}[l] }

// Title returns the name of l as a sentence spells it.
func (l Launcher) Title() string { return [...]string{"Unity", "Unreal"}[l] }

// FallDirection returns the sign of Y in which l falls after a count of flips. As in the original
// clients, Unity falls down while the count is even, and Unreal falls the other way.
func (l Launcher) FallDirection(flips uint32) fixed.Num {
	if (flips+uint32(l))%2 == 0 {
		return 1
	}
	return -1
}
