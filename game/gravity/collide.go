package gravity

import "flipfire/game/fixed"

const (
	maxStepUp  = fixed.One * 3 / 10 // the highest edge that a body runs over
	maxPushOut = fixed.One          // the furthest that it is pushed out of a solid; any deeper, it is crushed
	snapSpeed  = fixed.One / 16     // how far it moves in a tick towards the nearest column, once it has stopped
)

// mover resolves the collisions of one body in one tick. Its methods take the body's neighbours as an
// argument, so that those can stay on the stack.
type mover struct {
	world    *World
	state    *State
	launcher Launcher
	box      fixed.Box // where the body has got to
	down     fixed.Num // the sign of Y in which it falls
}

// move carries the body with its platform, and then moves it by its velocity, first along X and then
// along Y. It reports false if the body is crushed.
func (m *mover) move(near []neighbour, carry fixed.Vec, steer Steer) bool {
	b := &m.state.Bodies[m.launcher]
	if carry != (fixed.Vec{}) {
		m.ridePlatform(near, carry, b.Riding-1)
	}
	if !m.pushOut(near) {
		return false
	}
	if b.Vel.X != 0 && !m.moveSideways(near, b.Vel.X) {
		b.Vel.X = 0
	}
	fall := fixed.Vec{Y: b.Vel.Y}
	m.breakGlass(near, fall)
	floor := m.slide(near, fall)
	b.Grounded = floor != nil && b.Vel.Y*m.down > 0
	b.Riding = 0
	if floor != nil {
		b.Vel.Y = 0
	}
	if b.Grounded {
		stopped := steer == Coast && b.Vel.X == 0
		m.standOn(near, floor, stopped)
	}
	return true
}

// slide moves the body along one axis as far as it can, and returns what stopped it, or nil.
func (m *mover) slide(near []neighbour, by fixed.Vec) *neighbour {
	var obstacle *neighbour
	for i := range near {
		n := &near[i]
		if !n.solid {
			continue
		}
		if clipped := m.sweep(by, n.box); clipped != by {
			by = clipped
			obstacle = n
		}
	}
	m.box = m.box.Move(by)
	return obstacle
}

// trySlide is slide, and reports whether the body went the whole way.
func (m *mover) trySlide(near []neighbour, by fixed.Vec) bool { return m.slide(near, by) == nil }

// sweep returns how much of a move along one axis the body can make before it meets wall.
func (m *mover) sweep(by fixed.Vec, wall fixed.Box) fixed.Vec {
	if by.X != 0 {
		return fixed.Vec{X: m.box.SweepX(by.X, wall)}
	}
	return fixed.Vec{Y: m.box.SweepY(by.Y, wall)}
}

// axisLength returns the length of a move along one axis.
func axisLength(by fixed.Vec) fixed.Num { return (by.X + by.Y).Abs() }

// breakGlass breaks the panes that a fast enough move along one axis reaches before any other solid
// stops it. It is for a body's own velocity: being carried or pushed breaks nothing.
func (m *mover) breakGlass(near []neighbour, by fixed.Vec) {
	if axisLength(by) < shatterSpeed {
		return
	}
	free := by
	for i := range near {
		if n := &near[i]; n.solid && n.effect != Shatters {
			free = m.sweep(free, n.box)
		}
	}
	for i := range near {
		n := &near[i]
		if !n.solid || n.effect != Shatters {
			continue
		}
		if toPane := m.sweep(by, n.box); toPane != by && axisLength(toPane) <= axisLength(free) {
			n.solid = false
			m.state.Broken.add(m.world.bitIndex[n.index])
		}
	}
}

// ridePlatform moves the body with a platform, which has moved already and so is no obstacle.
func (m *mover) ridePlatform(near []neighbour, carry fixed.Vec, platform int32) {
	for i := range near {
		if n := &near[i]; n.index == platform && n.solid {
			n.solid = false
			m.slide(near, fixed.Vec{X: carry.X})
			m.slide(near, fixed.Vec{Y: carry.Y})
			n.solid = true
		}
	}
}

// pushOut moves the body by the shortest clear way out of a wall or platform that overlaps it.
// It reports false if there is no such way. Doors, bridges, crumbles and glass never push.
func (m *mover) pushOut(near []neighbour) bool {
	inside := overlappingWall(near, m.box)
	if inside == nil {
		return true
	}
	start := m.box
	wall := inside.box
	exits := [...]fixed.Vec{
		{X: wall.Min.X - start.Max.X},
		{X: wall.Max.X - start.Min.X},
		{Y: wall.Min.Y - start.Max.Y},
		{Y: wall.Max.Y - start.Min.Y},
	}
	best := start
	shortest := maxPushOut + 1
	for _, exit := range exits {
		if axisLength(exit) >= shortest {
			continue
		}
		m.box = start
		if m.trySlide(near, exit) && overlappingWall(near, m.box) == nil {
			best = m.box
			shortest = axisLength(exit)
		}
	}
	m.box = best
	return shortest <= maxPushOut
}

// overlappingWall returns a wall or platform that overlaps box, or nil.
func overlappingWall(near []neighbour, box fixed.Box) *neighbour {
	for i := range near {
		if n := &near[i]; n.effect == Blocks && n.box.Overlaps(box) {
			return n
		}
	}
	return nil
}

// moveSideways moves the body by dx, stepping up over a low edge, and reports whether it went the
// whole way. Stepping up is what lets a fast body that falls slowly run across a short gap.
func (m *mover) moveSideways(near []neighbour, dx fixed.Num) bool {
	start := m.box
	by := fixed.Vec{X: dx}
	m.breakGlass(near, by)
	wall := m.slide(near, by)
	if wall == nil {
		return true
	}
	lift := wall.box.Min.Y - m.box.Max.Y
	if m.down < 0 {
		lift = wall.box.Max.Y - m.box.Min.Y
	}
	blocked := m.box
	m.box = start
	if lift.Abs() <= maxStepUp && m.trySlide(near, fixed.Vec{Y: lift}) && m.trySlide(near, by) {
		return true
	}
	m.box = blocked
	return false
}

// standOn applies the effects of the floor that the body has met. A body that is even partly on firm
// ground is not carried by a platform, and sets off no crumble.
func (m *mover) standOn(near []neighbour, floor *neighbour, stopped bool) {
	if !floor.isFirm() {
		if firm := m.firmFloor(near); firm != nil {
			floor = firm
		}
	}
	if floor.effect == Crumbles {
		m.triggerCrumbles(near)
	}
	var columnOrigin fixed.Num
	if floor.moving {
		m.state.Bodies[m.launcher].Riding = floor.index + 1
		columnOrigin = floor.box.Min.X
	}
	if stopped {
		m.snapToColumn(near, floor.box, columnOrigin)
	}
}

// isFirm reports whether n neither moves nor crumbles.
func (n *neighbour) isFirm() bool { return !n.moving && n.effect != Crumbles }

func (m *mover) isUnderfoot(n *neighbour) bool {
	return n.solid && n.box.Overlaps(m.box.Move(fixed.Vec{Y: m.down})) && !n.box.Overlaps(m.box)
}

// firmFloor returns a firm object that the body stands on, or nil.
func (m *mover) firmFloor(near []neighbour) *neighbour {
	for i := range near {
		if n := &near[i]; n.isFirm() && m.isUnderfoot(n) {
			return n
		}
	}
	return nil
}

// triggerCrumbles sets off every intact crumble that the body stands on.
func (m *mover) triggerCrumbles(near []neighbour) {
	s := m.state
	for i := range near {
		n := &near[i]
		id := n.index + 1
		if n.effect == Crumbles && m.isUnderfoot(n) && s.crumbleStatus(id, s.Now) == Idle {
			s.Effects[m.launcher].addCrumbleStep(CrumbleStep{ID: id, At: s.Now})
		}
	}
}

// snapToColumn eases a body that has stopped onto the nearest column, counted from origin, that keeps it
// on its floor. A terminal then shows exactly where it is, and the solver has few rest positions to search.
func (m *mover) snapToColumn(near []neighbour, floor fixed.Box, origin fixed.Num) {
	left := m.box.Min.X
	column := (left - origin + fixed.Column/2).Floor(fixed.Column)
	target := origin + fixed.Num(column)*fixed.Column
	switch {
	case target >= floor.Max.X:
		target -= fixed.Column
	case target+BodySize.X <= floor.Min.X:
		target += fixed.Column
	}
	if target != left {
		m.slide(near, fixed.Vec{X: left.Toward(target, snapSpeed) - left})
	}
}
