package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Turn is the direction in which a bike is steered.
type Turn int8

// The turns. The zero value goes straight.
const (
	Left  Turn = -1
	Right Turn = 1
)

// Drive is the direction in which a bike is driven.
type Drive int8

// The drives. The zero value rolls to a stop.
const (
	Backward Drive = -1
	Forward  Drive = 1
)

// Input is the controls during one tick.
type Input struct {
	Turn  Turn
	Drive Drive
	Fire  bool
}

// Gear is a signed speed, in 256ths of a metre a tick.
type Gear int8

const (
	// TopGear is the greatest speed forwards.
	TopGear Gear = 36
	// ReverseGear is the greatest speed backwards.
	ReverseGear Gear = -24
	// TopSpeed is the distance covered in a tick in TopGear.
	TopSpeed = fixed.Num(TopGear) * gearSpeed
	// PositionUnit divides every coordinate of a bike, so that sixteen bits hold one exactly.
	PositionUnit = fixed.One / 1024
	// BodySize is the side of the square that walls stop. It passes through a gap of one row.
	BodySize = fixed.One * 3 / 4
	// ReloadTicks is the least time between two shots.
	ReloadTicks = tick.Second * 2 / 5

	gearSpeed    = fixed.One / 256
	acceleration = 3 // gears a tick
	// cornerReach is how far aside a bike is nudged to get round a corner that it has clipped.
	cornerReach = fixed.One / 2
)

// Bike is all that decides how a bike moves and fires. Only its own input changes it,
// so a client that knows the input predicts it exactly.
type Bike struct {
	Pos       fixed.Vec
	Heading   Heading
	Clockwise bool // the direction of the last turn
	Gear      Gear
	Reload    tick.Count // until it can fire
}

// Step plays the tick now of a round, and reports whether the bike fired.
// The server, the predicting client and the bots all move bikes with it.
func (b *Bike) Step(a *Arena, now tick.Count, in Input) (fired bool) {
	if in.Turn != 0 {
		b.Clockwise = in.Turn == Right
	}
	if in.Turn != 0 || !b.Heading.Settled() {
		turn := Left
		if b.Clockwise {
			turn = Right
		}
		b.Heading = b.Heading.Turned(int(turn))
	}
	if now < Countdown {
		return false
	}
	target := max(ReverseGear, TopGear*Gear(in.Drive))
	b.Gear += max(-acceleration, min(acceleration, target-b.Gear))
	if b.Gear != 0 {
		b.Pos = a.slide(b.Pos, b.Heading.Vec().Scale(fixed.Num(b.Gear)*gearSpeed))
	}
	b.Reload = max(0, b.Reload-1)
	fired = in.Fire && b.Reload == 0
	if fired {
		b.Reload = ReloadTicks
	}
	return fired
}

// BodyBox returns the box of a bike at pos.
func BodyBox(pos fixed.Vec) fixed.Box { return fixed.BoxAt(pos, fixed.Vec{X: BodySize, Y: BodySize}) }

// slide returns where a bike ends that tries to make a move. It keeps the part of the move
// that runs along a wall, and is nudged round a corner that stops the greater part.
func (a *Arena) slide(pos, move fixed.Vec) fixed.Vec {
	move = fixed.Vec{X: move.X / PositionUnit * PositionUnit, Y: move.Y / PositionUnit * PositionUnit}
	if body := BodyBox(pos); !a.Blocks(body.Union(body.Move(move))) {
		return pos.Add(move)
	}
	ahead := fixed.Vec{X: move.X}
	aside := fixed.Vec{Y: fixed.One}
	if move.Y.Abs() > move.X.Abs() {
		ahead = fixed.Vec{Y: move.Y}
		aside = fixed.Vec{X: fixed.One}
	}
	drift := move.Sub(ahead)
	next := a.sweep(pos, ahead)
	if next == pos {
		nudge := ahead.Len() / 2 / PositionUnit * PositionUnit
		side := a.freeSide(pos.Add(ahead), aside)
		if side != (fixed.Vec{}) && drift.Len() < nudge {
			drift = side.Scale(nudge)
		}
	}
	return a.sweep(next, drift)
}

// freeSide returns aside or its opposite, whichever frees a bike at pos sooner, or zero if neither does.
func (a *Arena) freeSide(pos, aside fixed.Vec) fixed.Vec {
	for reach := cornerReach / 4; reach <= cornerReach; reach += cornerReach / 4 {
		shift := aside.Scale(reach)
		blockedBefore := a.Blocks(BodyBox(pos.Sub(shift)))
		blockedAfter := a.Blocks(BodyBox(pos.Add(shift)))
		switch {
		case blockedBefore && !blockedAfter:
			return aside
		case blockedAfter && !blockedBefore:
			return aside.Scale(-fixed.One)
		}
	}
	return fixed.Vec{}
}

// sweep moves a bike along one axis as far as the walls allow.
func (a *Arena) sweep(pos, move fixed.Vec) fixed.Vec {
	body := BodyBox(pos)
	for wall := range a.wallsIn(body.Move(move)) {
		move = fixed.Vec{X: body.SweepX(move.X, wall.box()), Y: body.SweepY(move.Y, wall.box())}
	}
	return pos.Add(move)
}
