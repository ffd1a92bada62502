package gravity

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// voidMargin is how far a body may go beyond the world's bounds before it dies.
const voidMargin = 12 * fixed.One

// Advance plays one tick of a game whose bodies are both steered on this machine.
func (w *World) Advance(s *State, inputs [2]Input) {
	for _, l := range Launchers {
		w.Step(s, l, inputs[l])
	}
	s.Now++
}

// Step plays one tick for one launcher's body, at s.Now, and records in s.Shared what the
// body does. It reads nothing of the other body. It allocates only where a body is
// within a metre of dozens of objects.
func (w *World) Step(s *State, l Launcher, in Input) Dependencies {
	b := &s.Bodies[l]
	effects := &s.Effects[l]
	effects.expireCrumbleSteps(s.Now)
	if in.Respawn || b.RespawnTicks == 1 {
		b.Respawn()
	}
	b.RespawnTicks = max(0, b.RespawnTicks-1)
	b.stepFlip(s, in.Flip)
	if in.Steer != Coast {
		b.Waiting = false
	}
	previousStep := b.steppedAt
	b.steppedAt = s.Now
	if b.RespawnTicks > 0 || b.Waiting {
		effects.setPlates(0)
		return Dependencies{}
	}

	m := mover{world: w, state: s, launcher: l, box: b.Box(), down: l.FallDirection(s.Flips)}
	b.accelerate(in.Steer, m.down)
	carry := w.platformTravel(b.Riding, previousStep, s.Now)

	var buffer [16]neighbour
	near, deps := w.appendNeighbours(buffer[:0], s, m.box.Union(m.box.Move(carry)), b.Vel)
	crushed := !m.move(near, carry, in.Steer)
	b.Pos = m.box.Centre()
	killed := crushed || m.touchesHazard(near)
	if !killed {
		m.touchObjects(near)
	}
	if killed || !m.box.Overlaps(w.Bounds().Grow(voidMargin)) {
		b.die()
		effects.setPlates(0)
	}
	return deps
}

// platformTravel returns how far the object that a Body.Riding names has moved between two ticks.
func (w *World) platformTravel(riding int32, from, to tick.Count) fixed.Vec {
	if riding <= 0 || int(riding) > len(w.objects) {
		return fixed.Vec{}
	}
	motion := w.objects[riding-1].Motion
	return motion.Offset(to).Sub(motion.Offset(from))
}

// neighbour is an object near a body, as it is in this tick.
type neighbour struct {
	box    fixed.Box
	index  int32 // in World.objects
	effect Effect
	solid  bool
	moving bool
}

// appendNeighbours appends the objects that a body in box could meet in this tick. It is the broad
// phase of collision detection.
func (w *World) appendNeighbours(near []neighbour, s *State, box fixed.Box, vel fixed.Vec) ([]neighbour, Dependencies) {
	var deps Dependencies
	area := box.Union(box.Move(vel)).Grow(maxPushOut)
	w.grid.eachOverlapping(area, func(i int32) {
		o := &w.objects[i]
		n := neighbour{box: o.Box, index: i, effect: kinds[o.Kind].Effect, moving: o.Motion.Period != 0}
		if n.moving {
			n.box = n.box.Move(o.Motion.Offset(s.Now))
			deps.Add(Dependencies{Period: o.Motion.Period})
		}
		switch n.effect {
		case Opens, Extends:
			deps.Circuits |= 1 << o.Circuit
		case Crumbles:
			deps.Crumbles = true
		case Shatters:
			deps.Glass |= 1 << (w.bitIndex[i] % 64)
		}
		n.solid = n.effect == Blocks || (n.effect.canBeSolid() && w.status(s, i) != Gone)
		near = append(near, n)
	})
	return near, deps
}
