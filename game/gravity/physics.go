package gravity

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Physics is how a body moves.
type Physics uint8

// The kinds of physics. Those that start with Jam are the original game jam clients'.
const (
	Tight     Physics = iota // stops at once and falls fast
	Floaty                   // gathers speed, keeps it and falls slowly
	JamUnity                 // falls more slowly than Tight, as the original client's levels need
	JamUnreal                // strong forces against damping
)

// Physics returns how l's body moves.
func (l Launcher) Physics() Physics { return [...]Physics{Unity: Tight, Unreal: Floaty}[l] }

// JamPhysics returns how the body moves in l's original client.
func (l Launcher) JamPhysics() Physics { return [...]Physics{Unity: JamUnity, Unreal: JamUnreal}[l] }

// tuning is the constants of a Physics. Speeds are in metres a tick, and accelerations in metres a tick squared.
type tuning struct {
	startSpeed   fixed.Num // reached at once on a floor
	topSpeed     fixed.Num
	ground, air  traction
	gravity      fixed.Num
	maxFallSpeed fixed.Num
	// dampingTime, unless it is 0, takes 1/dampingTime of the velocity off in each tick.
	dampingTime tick.Count
}

// traction is the horizontal accelerations of a body.
type traction struct {
	push  fixed.Num // while it is steered in its direction of motion
	brake fixed.Num // while it is steered against that
	drag  fixed.Num // while it is not steered
}

var tunings = [...]tuning{
	Tight: {
		startSpeed:   speed(3),
		topSpeed:     speed(10),
		ground:       traction{push: accel(60), brake: accel(150), drag: accel(120)},
		air:          traction{push: accel(80), brake: accel(150), drag: accel(120)},
		gravity:      accel(70),
		maxFallSpeed: speed(22),
	},
	Floaty: {
		startSpeed:   speed(3),
		topSpeed:     speed(15),
		ground:       traction{push: accel(16), brake: accel(45), drag: accel(26)},
		air:          traction{push: accel(10), brake: accel(16), drag: accel(2)},
		gravity:      accel(16),
		maxFallSpeed: speed(9),
	},
	JamUnity: {
		topSpeed:     speed(10),
		ground:       traction{push: accel(30), brake: accel(30), drag: accel(30)},
		air:          traction{push: accel(30), brake: accel(30), drag: accel(30)},
		gravity:      accel(20),
		maxFallSpeed: speed(22),
	},
	JamUnreal: {
		topSpeed:     speed(15),
		ground:       traction{push: accel(30), brake: accel(30)},
		air:          traction{push: accel(30), brake: accel(30)},
		gravity:      accel(40),
		maxFallSpeed: speed(20),
		dampingTime:  tick.Second / 2,
	},
}

// shatterSpeed breaks glass. Of the two launchers, only Unity falls this fast, and only Unreal runs this fast.
var shatterSpeed = speed(13)

// speed converts metres a second to metres a tick.
func speed(n fixed.Num) fixed.Num { return n * fixed.One / fixed.Num(tick.Second) }

// accel converts metres a second squared to metres a tick squared.
func accel(n fixed.Num) fixed.Num { return speed(n) / fixed.Num(tick.Second) }

// accelerate applies one tick of damping, steering and gravity to b, which falls in the sign of Y that down gives.
func (b *Body) accelerate(steer Steer, down fixed.Num) {
	t := &tunings[b.Physics]
	if t.dampingTime != 0 {
		b.Vel = fixed.Vec{X: t.damp(b.Vel.X), Y: t.damp(b.Vel.Y)}
	}
	b.Vel.X = t.steer(b.Vel.X, steer, b.Grounded)
	b.Vel.Y = b.Vel.Y.Toward(down*t.maxFallSpeed, t.gravity)
}

// damp returns what a tick of damping leaves of v. It takes at least one unit, so that a body comes to rest.
func (t *tuning) damp(v fixed.Num) fixed.Num {
	return v.Toward(0, max(1, v.Abs()/fixed.Num(t.dampingTime)))
}

// steer returns the horizontal velocity that follows vx after a tick of steering.
func (t *tuning) steer(vx fixed.Num, steer Steer, grounded bool) fixed.Num {
	direction := fixed.Num(steer)
	rates := t.air
	if grounded {
		rates = t.ground
	}
	switch {
	case steer == Coast:
		return vx.Toward(0, rates.drag)
	case vx*direction < 0:
		return vx.Toward(0, rates.brake)
	case grounded && vx*direction < t.startSpeed:
		return direction * t.startSpeed
	}
	return vx.Toward(direction*t.topSpeed, rates.push)
}
