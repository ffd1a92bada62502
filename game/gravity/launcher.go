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

// Launchers is both, for ranging over.
var Launchers = [2]Launcher{Unity, Unreal}

// Other returns the partner's launcher.
func (l Launcher) Other() Launcher { return 1 - l }

// String returns the name of l as flags and files spell it.
func (l Launcher) String() string { return [...]string{"unity", "unreal"}[l] }

// Title returns the name of l as a sentence spells it.
func (l Launcher) Title() string { return [...]string{"Unity", "Unreal"}[l] }

// Falls returns the sign of Y in which l falls after so many flips. As in the original
// clients, Unity falls down while the count is even, and Unreal falls the other way.
func (l Launcher) Falls(flips uint32) fixed.Num {
	if (flips+uint32(l))%2 == 0 {
		return 1
	}
	return -1
}

// physics is how a launcher moves. Speeds are by the tick, and so are their changes.
type physics struct {
	kick, top       fixed.Num // speed on setting off along a floor, and at most
	ground, air     grip
	pull, fallLimit fixed.Num
}

// grip is the change in speed while steering along the motion, against it, and not at all.
type grip struct{ push, brake, drag fixed.Num }

var launcherPhysics = [2]physics{
	Unity: {
		kick: speed(3), top: speed(10),
		ground: grip{push: accel(60), brake: accel(150), drag: accel(120)},
		air:    grip{push: accel(80), brake: accel(150), drag: accel(120)},
		pull:   accel(70), fallLimit: speed(22),
	},
	Unreal: {
		kick: speed(3), top: speed(15),
		ground: grip{push: accel(16), brake: accel(45), drag: accel(26)},
		air:    grip{push: accel(10), brake: accel(16), drag: accel(2)},
		pull:   accel(16), fallLimit: speed(9),
	},
}

// shatterSpeed breaks glass. Only Unity falls this fast, and only Unreal runs this fast.
var shatterSpeed = speed(13)

// speed converts metres a second.
func speed(n fixed.Num) fixed.Num { return n * fixed.One / fixed.Num(tick.Second) }

// accel converts metres a second squared.
func accel(n fixed.Num) fixed.Num { return speed(n) / fixed.Num(tick.Second) }

// run returns the sideways speed that follows v.
func (p *physics) run(v fixed.Num, steer Steer, grounded bool) fixed.Num {
	way, g := fixed.Num(steer), p.air
	if grounded {
		g = p.ground
	}
	switch {
	case steer == Coast:
		return v.Toward(0, g.drag)
	case v*way < 0:
		return v.Toward(0, g.brake)
	case grounded && v*way < p.kick:
		return way * p.kick
	}
	return v.Toward(way*p.top, g.push)
}
