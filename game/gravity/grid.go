package gravity

import (
	"slices"

	"flipfire/game/fixed"
)

// grid finds the boxes in an area. Each square bucket lists the boxes that reach into it.
type grid struct {
	bounds        fixed.Box
	shift         uint // a bucket is 1<<shift wide
	columns, rows int
	first         []int32 // by bucket, where its list starts; one more marks the end
	lists         []gridEntry
}

type gridEntry struct {
	box   fixed.Box
	index int32
}

const (
	finestShift = 14 // 4 m
	// Buckets are made coarser until there are no more buckets and entries than this
	// for each box, so that memory follows the count of boxes whatever their sizes.
	gridCostPerBox = 16
	gridCostFree   = 1 << 15
)

func newGrid(boxes []fixed.Box) grid {
	g := grid{shift: finestShift}
	for i, box := range boxes {
		if i == 0 {
			g.bounds = box
		}
		g.bounds = g.bounds.Union(box)
	}
	for ; ; g.shift++ {
		size := g.bounds.Size()
		g.columns, g.rows = int(size.X>>g.shift)+1, int(size.Y>>g.shift)+1
		if g.cost(boxes) <= gridCostFree+gridCostPerBox*int64(len(boxes)) {
			break
		}
	}
	g.fill(boxes)
	return g
}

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
	return max(0, int(low.X>>g.shift)), max(0, int(low.Y>>g.shift)),
		min(g.columns-1, int((high.X-1)>>g.shift)), min(g.rows-1, int((high.Y-1)>>g.shift))
}

// each visits, once each, the index of every box that overlaps area.
func (g *grid) each(area fixed.Box, visit func(index int32)) {
	x0, y0, x1, y1 := g.span(area)
	for y := y0; y <= y1; y++ {
		top := g.bounds.Min.Y + fixed.Num(y)<<g.shift
		for x := x0; x <= x1; x++ {
			left := g.bounds.Min.X + fixed.Num(x)<<g.shift
			bucket := y*g.columns + x
			for _, e := range g.lists[g.first[bucket]:g.first[bucket+1]] {
				// A box that began in an earlier bucket of the area was visited there.
				if e.box.Overlaps(area) && (x == x0 || e.box.Min.X >= left) && (y == y0 || e.box.Min.Y >= top) {
					visit(e.index)
				}
			}
		}
	}
}
