package bikes

import "math"

// Unreachable is the distance of a cell that no bike can drive from.
const Unreachable = math.MaxInt16

// DistanceMap holds how far a bike must drive from each cell to one goal, in half metres.
type DistanceMap struct {
	distance [MaxHeight][MaxWidth]int16
}

// Compute measures the routes to goal, without allocating.
func (m *DistanceMap) Compute(a *Arena, goal Cell) {
	for row := range m.distance {
		for column := range m.distance[row] {
			m.distance[row][column] = Unreachable
		}
	}
	if a.Wall(goal) {
		return
	}
	// A row is two columns tall, so a cell waits in one of three queues, by its distance modulo 3.
	var queues [3][MaxWidth * MaxHeight]struct{ column, row int8 }
	var lengths [3]int
	enqueue := func(c Cell, distance int) {
		m.distance[c.Row][c.Column] = int16(distance)
		entry := &queues[distance%3][lengths[distance%3]]
		entry.column, entry.row = int8(c.Column), int8(c.Row)
		lengths[distance%3]++
	}
	enqueue(goal, 0)
	for distance := 0; lengths != [3]int{}; distance++ {
		for _, entry := range queues[distance%3][:lengths[distance%3]] {
			cell := Cell{int(entry.column), int(entry.row)}
			for i, next := range cell.Neighbours() {
				further := distance + 1 + i/2 // the last two neighbours are a row away
				if further < m.Distance(next) && a.Fits(next) {
					enqueue(next, further)
				}
			}
		}
		lengths[distance%3] = 0
	}
}

// Distance returns the length of the route from c, or Unreachable.
func (m *DistanceMap) Distance(c Cell) int {
	if c.Column < 0 || c.Column >= MaxWidth || c.Row < 0 || c.Row >= MaxHeight {
		return Unreachable
	}
	return int(m.distance[c.Row][c.Column])
}
