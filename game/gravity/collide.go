package gravity

import "flipfire/game/fixed"

// mover is one body on its way through one tick.
type mover struct {
	world    *World
	state    *State
	launcher Launcher
	box      fixed.Box
	down     fixed.Num // the sign of Y in which it falls
}

// move rides, runs and falls, and reports whether the body escaped being crushed.
func (m *mover) move(near []neighbour, carry fixed.Vec, steer Steer) bool {
	b := &m.state.Bodies[m.launcher]
	if carry != (fixed.Vec{}) {
		m.ride(near, carry, b.Riding-1)
	}
	if !m.eject(near) {
		return false
	}
	if b.Vel.X != 0 && !m.run(near, b.Vel.X) {
		b.Vel.X = 0
	}
	floor := m.slide(near, fixed.Vec{Y: b.Vel.Y}, true)
	b.Grounded, b.Riding = floor != nil && b.Vel.Y*m.down > 0, 0
	if floor != nil {
		b.Vel.Y = 0
	}
	if b.Grounded {
		m.stand(near, floor, steer == Coast && b.Vel.X == 0)
	}
	return true
}

// slide moves along one axis as far as it can, and returns what stopped it, if anything.
// A move that is under the body's own power breaks glass if it is fast enough.
func (m *mover) slide(near []neighbour, by fixed.Vec, powered bool) *neighbour {
	if powered && (by.X+by.Y).Abs() >= shatterSpeed {
		m.shatter(near, by)
	}
	var stop *neighbour
	for i := range near {
		if n := &near[i]; n.solid {
			if short := m.sweep(by, n.box); short != by {
				by, stop = short, n
			}
		}
	}
	m.box = m.box.Move(by)
	return stop
}

func (m *mover) sweep(by fixed.Vec, wall fixed.Box) fixed.Vec {
	if by.X != 0 {
		return fixed.Vec{X: m.box.SweepX(by.X, wall)}
	}
	return fixed.Vec{Y: m.box.SweepY(by.Y, wall)}
}

// shatter breaks the panes that a move reaches before any other solid stops it short.
func (m *mover) shatter(near []neighbour, by fixed.Vec) {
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
		if hit := m.sweep(by, n.box); hit != by && (hit.X+hit.Y).Abs() <= (free.X+free.Y).Abs() {
			n.solid = false
			m.state.Broken.add(m.world.marks[n.index])
		}
	}
}

// ride follows a platform, which has moved already and so is no obstacle.
func (m *mover) ride(near []neighbour, carry fixed.Vec, platform int32) {
	for i := range near {
		if n := &near[i]; n.index == platform && n.solid {
			n.solid = false
			m.slide(near, fixed.Vec{X: carry.X}, false)
			m.slide(near, fixed.Vec{Y: carry.Y}, false)
			n.solid = true
		}
	}
}

// eject takes the shortest clear way out of a wall or platform that has come to overlap
// the body, and reports whether there was one. Doors and their like never push.
func (m *mover) eject(near []neighbour) bool {
	inside := buried(near, m.box)
	if inside == nil {
		return true
	}
	start, wall := m.box, inside.box
	best, shortest := start, ejectLimit+1
	for _, way := range [...]fixed.Vec{
		{X: wall.Min.X - start.Max.X}, {X: wall.Max.X - start.Min.X},
		{Y: wall.Min.Y - start.Max.Y}, {Y: wall.Max.Y - start.Min.Y},
	} {
		m.box = start
		if length := (way.X + way.Y).Abs(); length < shortest && m.slide(near, way, false) == nil && buried(near, m.box) == nil {
			best, shortest = m.box, length
		}
	}
	m.box = best
	return shortest <= ejectLimit
}

func buried(near []neighbour, box fixed.Box) *neighbour {
	for i := range near {
		if n := &near[i]; n.effect == Blocks && n.box.Overlaps(box) {
			return n
		}
	}
	return nil
}

// run moves sideways, over any low lip, and reports whether the way was clear.
// Lips let a fast, light body skim a short gap.
func (m *mover) run(near []neighbour, dx fixed.Num) bool {
	start := m.box
	wall := m.slide(near, fixed.Vec{X: dx}, true)
	if wall == nil {
		return true
	}
	lift := wall.box.Min.Y - m.box.Max.Y
	if m.down < 0 {
		lift = wall.box.Max.Y - m.box.Min.Y
	}
	stopped := m.box
	m.box = start
	if lift.Abs() <= stepUp && m.slide(near, fixed.Vec{Y: lift}, false) == nil && m.slide(near, fixed.Vec{X: dx}, false) == nil {
		return true
	}
	m.box = stopped
	return false
}

// stand notes what is underfoot. A body with a foot on firm ground is not carried off,
// and breaks no crumble.
func (m *mover) stand(near []neighbour, floor *neighbour, still bool) {
	s := m.state
	for i := 0; i < len(near) && !floor.firm(); i++ {
		if n := &near[i]; n.firm() && m.underfoot(n) {
			floor = n
		}
	}
	for i := 0; i < len(near) && floor.effect == Crumbles; i++ {
		if n := &near[i]; n.effect == Crumbles && m.underfoot(n) && s.crumble(n.index+1, s.Now) == Idle {
			s.Effects[m.launcher].tread(CrumbleStep{ID: n.index + 1, At: s.Now})
		}
	}
	var origin fixed.Num
	if floor.moving {
		s.Bodies[m.launcher].Riding, origin = floor.index+1, floor.box.Min.X
	}
	if still {
		m.settle(near, floor.box, origin)
	}
}

func (n *neighbour) firm() bool { return !n.moving && n.effect != Crumbles }

func (m *mover) underfoot(n *neighbour) bool {
	return n.solid && n.box.Overlaps(m.box.Move(fixed.Vec{Y: m.down})) && !n.box.Overlaps(m.box)
}

// settle eases a body that has stopped onto the nearest column that keeps it on its floor.
// What a terminal shows is then exactly where it is, and resting places can be counted.
func (m *mover) settle(near []neighbour, floor fixed.Box, origin fixed.Num) {
	left := m.box.Min.X
	target := origin + fixed.Num((left-origin+fixed.Column/2).Floor(fixed.Column))*fixed.Column
	switch {
	case target >= floor.Max.X:
		target -= fixed.Column
	case target+BodySize.X <= floor.Min.X:
		target += fixed.Column
	}
	if target != left {
		m.slide(near, fixed.Vec{X: left.Toward(target, settleRate) - left}, false)
	}
}
