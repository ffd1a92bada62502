package solver

import (
	"cmp"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// repertoire is every move from an origin, in any setting that is alike in what they relied on.
type repertoire struct {
	setting
	relied gravity.Reliance
	edges  []*edge
}

// movesFrom explores a situation, unless one like it has been explored.
func (s *Solver) movesFrom(at situation) []*edge {
	for _, r := range s.moves[at.origin] {
		if r.alike(&at.setting, r.relied) {
			return r.edges
		}
	}
	r := s.explore(at)
	s.moves[at.origin] = append(s.moves[at.origin], r)
	return r.edges
}

// outcome is how a move ends.
type outcome struct {
	course
	gains Gains
}

// course is an outcome without its gains, which most moves lack.
type course struct {
	to         spotID
	checkpoint fixed.Vec        // the last that it touched, or noCheckpoint
	circuits   gravity.Circuits // that it relied on
	flips      uint8
	fatal      bool // it ends at the checkpoint, not at to
}

// edge is an outcome and the ways to it.
type edge struct {
	course
	quickest tick.Count // the cost of the first way
	gains    *Gains     // nil if there are none
	ways     []way      // quickest first
	verdicts [2]verdict // by rigour
}

// way is one script for an edge.
type way struct {
	script
	ticks, period, phase tick.Count
	crumbles             bool
}

// maxWays bounds the memory of an edge, and the work of finding that no person could take it.
const maxWays = 8

// giveUp is the edge of pressing R.
var giveUp = func() *edge {
	e := &edge{course: course{checkpoint: noCheckpoint, fatal: true}, quickest: Beat, ways: []way{{ticks: Beat}}}
	e.ways[0].changes[0].Respawn, e.ways[0].length = true, 1
	e.verdicts = [2]verdict{{&e.ways[0], true}, {&e.ways[0], true}}
	return e
}()

// cost is the time that a way takes, with the likely wait before it.
func (w *way) cost() tick.Count {
	cost := w.ticks + w.period/2
	if w.crumbles {
		cost += gravity.CrumbleCycle / 2
	}
	return cost
}

func (e *edge) sortWays() {
	slices.SortStableFunc(e.ways, func(a, b way) int { return cmp.Compare(a.cost(), b.cost()) })
	e.ways = slices.Clone(e.ways[:min(len(e.ways), maxWays)])
	e.quickest = e.ways[0].cost()
}

// outcomeOf returns how a finished trial ended, and whether that is of any use: the body
// can stay where it is, or it died for something.
func (s *Solver) outcomeOf(t *trial, from situation) (outcome, bool) {
	stays := !t.dead() && t.resting && s.stays(t, from)
	o := outcome{
		course{checkpoint: t.body().Checkpoint, circuits: t.relied.Circuits, flips: uint8(t.state.Flips), fatal: t.dead()},
		t.gains(&from.setting),
	}
	if from.up {
		o.flips--
	}
	if stays {
		o.to = s.idOf(t.spot)
	}
	return o, (stays || o.fatal && o.gains != Gains{}) && t.relied.Period <= gravity.MaxPeriod
}

// stays reports whether a body that has come to rest is safe there for ever. If it would
// be carried through anything that counts, the trial goes on for that ride.
func (s *Solver) stays(t *trial, from situation) bool {
	if t.relied.Period == 0 {
		return true
	}
	r := s.restAt(t.situation(from))
	t.relied.Add(gravity.Reliance{Circuits: r.relied.Circuits, Glass: r.relied.Glass})
	if r.lasts && r.gainful {
		for range r.relied.Period {
			s.step(t)
		}
	}
	return r.lasts && t.resting
}

// record keeps a finished trial as a way to its outcome.
func (e *explorer) record(t *trial) {
	o, useful := e.outcomeOf(t, e.from)
	if !useful {
		return
	}
	found := e.edges[o]
	if found == nil {
		found = &edge{course: o.course}
		if gains := o.gains; gains != (Gains{}) {
			found.gains = &gains
		}
		e.edges[o], e.found.edges = found, append(e.found.edges, found)
	}
	w := way{script: t.script, period: t.relied.Period, phase: t.start, crumbles: t.relied.Crumbles}
	w.ticks = max(t.elapsed(), t.script.changes[t.script.length-1].At+Beat)
	if o.fatal {
		w.ticks = t.elapsed() + Beat
	}
	found.ways = append(found.ways, w)
}
