package gravity

import "flipfire/game/fixed"

// hazardMargin is how far a body may overlap something deadly and live.
const hazardMargin = fixed.One / 5

// touchesHazard reports whether the body is killed by what it overlaps.
func (m *mover) touchesHazard(near []neighbour) bool {
	for i := range near {
		if n := &near[i]; n.effect == Kills && m.box.Grow(-hazardMargin).Overlaps(n.box) {
			return true
		}
	}
	return false
}

// touchObjects applies the effects of the checkpoints, goals, levers, plates and gems that the body overlaps.
func (m *mover) touchObjects(near []neighbour) {
	s := m.state
	var plates Circuits
	for i := range near {
		n := &near[i]
		if !m.box.Overlaps(n.box) {
			continue
		}
		switch n.effect {
		case Saves:
			m.setCheckpoint(n.box)
		case Finishes:
			s.Arrived[m.launcher] = true
		case Latches:
			s.Levers |= 1 << m.world.objects[n.index].Circuit
		case Presses:
			plates |= 1 << m.world.objects[n.index].Circuit
		case Rewards:
			s.Gems.add(m.world.bitIndex[n.index])
		}
	}
	s.Effects[m.launcher].setPlates(plates)
}

// setCheckpoint makes the body respawn at the centre of a checkpoint or, if a wall or a platform's
// path is there, at its present position.
func (m *mover) setCheckpoint(checkpoint fixed.Box) {
	b := &m.state.Bodies[m.launcher]
	centre := checkpoint.Centre()
	if b.Checkpoint == centre {
		return
	}
	b.Checkpoint = centre
	m.world.grid.eachOverlapping(fixed.BoxAt(centre, BodySize), func(i int32) {
		if kinds[m.world.objects[i].Kind].Effect == Blocks {
			b.Checkpoint = b.Pos
		}
	})
}
