package gravity

import (
	"slices"

	"flipfire/game/fixed"
)

// grid is a spatial index of boxes. Each square bucket lists the boxes that overlap it.
type grid struct {
	bounds        fixed.Box
	shift         uint // a bucket is 1<<shift wide
	columns, rows int
	first         []int32     // by bucket, where its list starts in lists; one more marks the end
	lists         []gridEntry // those of all the buckets, end to end
}

type gridEntry struct {
	box   fixed.Box
	index int32
}

const (
	finestShift = 14 // 4 m
	// Buckets are made larger until the grid's cost is at most baseGridCost, and gridCostPerBox
	// for each box. Memory then follows the count of boxes, whatever their sizes.
	gridCostPerBox = 16
	baseGridCost   = 1 << 15
)

func newGrid(boxes []fixed.Box) grid {
	g := grid{shift: finestShift}
	for i, box := range boxes {
		if i == 0 {
			g.bounds = box
		}
		g.bounds = g.bounds.Union(box)
	}
	maxCost := baseGridCost + gridCostPerBox*int64(len(boxes))
	for {
		size := g.bounds.Size()
		g.columns, g.rows = int(size.X>>g.shift)+1, int(size.Y>>g.shift)+1
		if g.cost(boxes) <= maxCost {
			break
		}
		g.shift++
	}
	g.fill(boxes)
	return g
}

// cost returns how many buckets and entries the grid would have.
func (g *grid) cost(boxes []fixed.Box) int64 {
	cost := int64(g.columns * g.rows)
	for _, box := range boxes {
		x0, y0, x1, y1 := g.span(box)
		cost += int64((x1 - x0 + 1) * (y1 - y0 + 1))
	}
	return cost
}

// fill is a counting sort: it finds where each list ends, and writes the lists backwards.
func (g *grid) fill(boxes []fixed.Box) {
	g.first = make([]int32, g.columns*g.rows+1)
	for _, box := range boxes {
		g.eachBucket(box, func(bucket int) { g.first[bucket]++ })
	}
	for i := 1; i < len(g.first); i++ {
		g.first[i] += g.first[i-1]
	}
	g.lists = make([]gridEntry, g.first[len(g.first)-1])
	for i, box := range slices.Backward(boxes) {
		g.eachBucket(box, func(bucket int) {
			g.first[bucket]--
			g.lists[g.first[bucket]] = gridEntry{box, int32(i)}
		})
	}
}

func (g *grid) eachBucket(box fixed.Box, visit func(bucket int)) {
	x0, y0, x1, y1 := g.span(box)
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			visit(y*g.columns + x)
		}
	}
}

// span returns the first and last column and row of buckets under box.
func (g *grid) span(box fixed.Box) (x0, y0, x1, y1 int) {
	low, high := box.Min.Sub(g.bounds.Min), box.Max.Sub(g.bounds.Min)
	x0, y0 = max(0, int(low.X>>g.shift)), max(0, int(low.Y>>g.shift))
	x1, y1 = min(g.columns-1, int((high.X-1)>>g.shift)), min(g.rows-1, int((high.Y-1)>>g.shift))
	return x0, y0, x1, y1
}

// eachOverlapping calls visit once with the index of every box that overlaps area.
func (g *grid) eachOverlapping(area fixed.Box, visit func(index int32)) {
	x0, y0, x1, y1 := g.span(area)
	for y := y0; y <= y1; y++ {
		top := g.bounds.Min.Y + fixed.Num(y)<<g.shift
		for x := x0; x <= x1; x++ {
			left := g.bounds.Min.X + fixed.Num(x)<<g.shift
			bucket := y*g.columns + x
			for _, e := range g.lists[g.first[bucket]:g.first[bucket+1]] {
				if !e.box.Overlaps(area) {
					continue
				}
				// A box that is in several of the area's buckets is visited in the top left one of them.
				inFirstColumn := x == x0 || e.box.Min.X >= left
				inFirstRow := y == y0 || e.box.Min.Y >= top
				if inFirstColumn && inFirstRow {
					visit(e.index)
				}
			}
		}
	}
}
