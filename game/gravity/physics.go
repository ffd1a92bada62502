package gravity

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Physics is how a body moves.
type Physics uint8

// The kinds of physics.
const (
	Tight     Physics = iota // stops at once and falls hard
	Floaty                   // gathers speed, keeps it and falls slowly
	JamUnity                 // the original Unity client's, whose levels need its slower fall
	JamUnreal                // the original Unreal client's: strong forces against damping
)

// Physics returns how l's body moves.
func (l Launcher) Physics() Physics { return [...]Physics{Unity: Tight, Unreal: Floaty}[l] }

// JamPhysics returns how the body moves in l's original client.
func (l Launcher) JamPhysics() Physics { return [...]Physics{Unity: JamUnity, Unreal: JamUnreal}[l] }

// handling is the numbers of a Physics. Speeds are by the tick, and so are their changes.
type handling struct {
	kick, top       fixed.Num // speed on setting off along a floor, and at most
	ground, air     grip
	pull, fallLimit fixed.Num
	// dampingTime, unless it is 0, takes one part in this many off the velocity in each tick.
	dampingTime tick.Count
}

// grip is the change in speed while steering along the motion, against it, and not at all.
type grip struct{ push, brake, drag fixed.Num }

var handlings = [...]handling{
	Tight: {
		kick: speed(3), top: speed(10),
		ground: grip{push: accel(60), brake: accel(150), drag: accel(120)},
		air:    grip{push: accel(80), brake: accel(150), drag: accel(120)},
		pull:   accel(70), fallLimit: speed(22),
	},
	Floaty: {
		kick: speed(3), top: speed(15),
		ground: grip{push: accel(16), brake: accel(45), drag: accel(26)},
		air:    grip{push: accel(10), brake: accel(16), drag: accel(2)},
		pull:   accel(16), fallLimit: speed(9),
	},
	JamUnity: {
		top:    speed(10),
		ground: grip{push: accel(30), brake: accel(30), drag: accel(30)},
		air:    grip{push: accel(30), brake: accel(30), drag: accel(30)},
		pull:   accel(20), fallLimit: speed(22),
	},
	JamUnreal: {
		top:    speed(15),
		ground: grip{push: accel(30), brake: accel(30)},
		air:    grip{push: accel(30), brake: accel(30)},
		pull:   accel(40), fallLimit: speed(20),
		dampingTime: tick.Second / 2,
	},
}

// shatterSpeed breaks glass. Of the two launchers, only Unity falls this fast, and only Unreal runs this fast.
var shatterSpeed = speed(13)

// speed converts metres a second.
func speed(n fixed.Num) fixed.Num { return n * fixed.One / fixed.Num(tick.Second) }

// accel converts metres a second squared.
func accel(n fixed.Num) fixed.Num { return speed(n) / fixed.Num(tick.Second) }

// damp returns what a tick of damping leaves of v. It takes at least one unit, so that a body comes to rest.
func (p *handling) damp(v fixed.Num) fixed.Num {
	return v.Toward(0, max(1, v.Abs()/fixed.Num(p.dampingTime)))
}

// run returns the sideways speed that follows v.
func (p *handling) run(v fixed.Num, steer Steer, grounded bool) fixed.Num {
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
