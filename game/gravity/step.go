package gravity

import (
	"math"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	mercy      = fixed.One / 5      // how far a body may reach into something deadly
	voidMargin = 12 * fixed.One     // how far it may stray beyond the world
	stepUp     = fixed.One * 3 / 10 // the highest lip that it runs over
	ejectLimit = fixed.One          // the furthest that it is pushed out of a solid, rather than crushed
	settleRate = fixed.One / 16     // a tick, towards the nearest column
)

// Dependencies is what the course of a body depended on, besides fixed objects.
// It tells the solver when a move that it has tried can be used again.
type Dependencies struct {
	Circuits Circuits
	Glass    uint64 // the marks of panes, modulo 64
	Crumbles bool
	Period   tick.Count // after which every moving object nearby repeats; 0 if there is none
}

// Add widens r to cover other too.
func (r *Dependencies) Add(other Dependencies) {
	r.Circuits |= other.Circuits
	r.Glass |= other.Glass
	r.Crumbles = r.Crumbles || other.Crumbles
	if other.Period != 0 && other.Period != r.Period {
		r.Period = commonPeriod(max(1, r.Period), other.Period)
	}
}

// commonPeriod is the least common multiple, or the largest count if that is too large.
func commonPeriod(a, b tick.Count) tick.Count {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return tick.Count(min(int64(a/divisor)*int64(b), math.MaxInt32))
}

// Step plays one tick for one launcher's body, at s.Now, and records in s.Shared what the
// body does. It reads nothing of the other body. It allocates only where a body is
// within a metre of dozens of objects.
func (w *World) Step(s *State, l Launcher, in Input) Dependencies {
	b, hold := &s.Bodies[l], &s.Effects[l]
	hold.forget(s.Now)
	if in.Respawn || b.Dead == 1 {
		b.Respawn()
	}
	b.Dead = max(0, b.Dead-1)
	b.flip(s, in.Flip)
	b.Waiting = b.Waiting && in.Steer == Coast
	since := b.steppedAt
	b.steppedAt = s.Now
	if b.Dead > 0 || b.Waiting {
		hold.press(0)
		return Dependencies{}
	}

	m := mover{world: w, state: s, launcher: l, box: b.Box(), down: l.FallDirection(s.Flips)}
	p := &handlings[b.Physics]
	if p.dampingTime != 0 {
		b.Vel = fixed.Vec{X: p.damp(b.Vel.X), Y: p.damp(b.Vel.Y)}
	}
	b.Vel.X = p.run(b.Vel.X, in.Steer, b.Grounded)
	b.Vel.Y = b.Vel.Y.Toward(m.down*p.fallLimit, p.pull)
	carry := w.carry(b.Riding, since, s.Now)

	var room [16]neighbour
	near, relied := w.neighbours(s, room[:0], m.box.Union(m.box.Move(carry)), b.Vel)
	alive := m.move(near, carry, in.Steer)
	b.Pos = m.box.Centre()
	if !alive || !m.touch(near) || !m.box.Overlaps(w.Bounds().Grow(voidMargin)) {
		b.die()
		hold.press(0)
	}
	return relied
}

// carry returns how far a ridden object has gone between two ticks.
func (w *World) carry(riding int32, from, to tick.Count) fixed.Vec {
	if riding <= 0 || int(riding) > len(w.objects) {
		return fixed.Vec{}
	}
	motion := w.objects[riding-1].Motion
	return motion.Offset(to).Sub(motion.Offset(from))
}

// neighbour is an object that is near a body, where it is now.
type neighbour struct {
	box    fixed.Box
	index  int32
	effect Effect
	solid  bool
	moving bool
}

// neighbours appends the objects that a body in box could meet this tick.
func (w *World) neighbours(s *State, near []neighbour, box fixed.Box, vel fixed.Vec) ([]neighbour, Dependencies) {
	var relied Dependencies
	w.grid.each(box.Union(box.Move(vel)).Grow(ejectLimit), func(i int32) {
		o := &w.objects[i]
		n := neighbour{box: o.Box, index: i, effect: kinds[o.Kind].Effect, moving: o.Motion.Period != 0}
		if n.moving {
			n.box = n.box.Move(o.Motion.Offset(s.Now))
			relied.Add(Dependencies{Period: o.Motion.Period})
		}
		switch n.effect {
		case Opens, Extends:
			relied.Circuits |= 1 << o.Circuit
		case Crumbles:
			relied.Crumbles = true
		case Shatters:
			relied.Glass |= 1 << (w.marks[i] % 64)
		default:
		}
		n.solid = n.effect == Blocks || n.effect <= Shatters && w.status(s, i) != Gone
		near = append(near, n)
	})
	return near, relied
}

// touch applies the effects of what the body overlaps, and reports whether it survives.
func (m *mover) touch(near []neighbour) bool {
	for i := range near {
		if n := &near[i]; n.effect == Kills && m.box.Grow(-mercy).Overlaps(n.box) {
			return false
		}
	}
	s := m.state
	var plates Circuits
	for i := range near {
		n := &near[i]
		if !m.box.Overlaps(n.box) {
			continue
		}
		switch n.effect {
		case Saves:
			m.save(n.box)
		case Finishes:
			s.Arrived[m.launcher] = true
		case Latches:
			s.Levers |= 1 << m.world.objects[n.index].Circuit
		case Presses:
			plates |= 1 << m.world.objects[n.index].Circuit
		case Rewards:
			s.Gems.add(m.world.marks[n.index])
		default:
		}
	}
	s.Effects[m.launcher].press(plates)
	return true
}

// save takes the middle of a checkpoint or, if that is walled up, where the body is.
func (m *mover) save(checkpoint fixed.Box) {
	b, middle := &m.state.Bodies[m.launcher], checkpoint.Centre()
	if b.Checkpoint == middle {
		return
	}
	b.Checkpoint = middle
	m.world.grid.each(fixed.BoxAt(middle, BodySize), func(i int32) {
		if kinds[m.world.objects[i].Kind].Effect == Blocks {
			b.Checkpoint = b.Pos
		}
	})
}
