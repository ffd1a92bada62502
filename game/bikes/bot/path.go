package bot

import (
	"flipfire/game/bikes"
	"flipfire/game/fixed"
)

const (
	// lookAhead is how many cells along its route a bot looks for one that it can drive straight to.
	lookAhead = 12
	// staleShare is how far a goal may move before its routes are found again, as a share of the way there.
	staleShare = fixed.One / 3
)

// pathfinder finds routes round walls. It keeps its distance map until the arena or the goal changes.
type pathfinder struct {
	arena     *bikes.Arena
	centre    bikes.Cell // the cell nearest the middle that bikes can reach
	goal      bikes.Cell
	distances bikes.DistanceMap // to goal
}

// safestCell returns the place that the zone leaves safe for longest.
func (p *pathfinder) safestCell(a *bikes.Arena) bikes.Cell {
	p.loadArena(a)
	return p.centre
}

func (p *pathfinder) reachable(a *bikes.Arena, c bikes.Cell) bool {
	p.loadArena(a)
	return a.Fits(c) && p.distances.Distance(c) != bikes.Unreachable
}

func (p *pathfinder) loadArena(a *bikes.Arena) {
	if p.arena == a {
		return
	}
	p.arena = a
	p.goal = a.Spawns[0]
	p.centre = a.Spawns[0]
	p.distances.Compute(a, p.goal)
	offCentre := func(c bikes.Cell) fixed.Num { return c.Centre().Sub(a.Bounds().Centre()).Len() }
	for row := range a.Height {
		for column := range a.Width {
			c := bikes.Cell{Column: column, Row: row}
			if p.distances.Distance(c) != bikes.Unreachable && offCentre(c) < offCentre(p.centre) {
				p.centre = c
			}
		}
	}
}

// waypoint returns the next place to drive straight to, on the way from pos to goal.
func (p *pathfinder) waypoint(a *bikes.Arena, pos fixed.Vec, goal bikes.Cell) fixed.Vec {
	p.loadArena(a)
	if goal.Centre().Sub(p.goal.Centre()).Len() > goal.Centre().Sub(pos).Len().Mul(staleShare) {
		p.goal = goal
		p.distances.Compute(a, goal)
	}
	cell := p.downhill(bikes.CellAt(pos))
	if p.distances.Distance(cell) == bikes.Unreachable { // one end is in a slot narrower than routes use
		return goal.Centre()
	}
	for range lookAhead / 2 {
		next := p.downhill(p.downhill(cell))
		if !clearLine(a, pos, next.Centre(), bikes.BodySize) {
			break
		}
		cell = next
	}
	return cell.Centre()
}

// downhill returns the neighbour of c that is nearest to the goal, or c if none is nearer.
func (p *pathfinder) downhill(c bikes.Cell) bikes.Cell {
	best := c
	for _, next := range c.Neighbours() {
		if p.distances.Distance(next) < p.distances.Distance(best) {
			best = next
		}
	}
	return best
}

// clearLine reports whether a square of the given size passes from one place to another.
func clearLine(a *bikes.Arena, from, to fixed.Vec, size fixed.Num) bool {
	line := to.Sub(from)
	steps := line.Len()/max(size, bikes.ShotSpeed) + 1
	box := fixed.BoxAt(from, fixed.Vec{X: size, Y: size})
	step := fixed.Vec{X: line.X / steps, Y: line.Y / steps}
	for range steps {
		box = box.Move(step)
		if a.Blocks(box) {
			return false
		}
	}
	return true
}
