package solver

import (
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// repertoire is every move from an origin, in any setting that is alike in what they relied on.
type repertoire struct {
	setting
	relied gravity.Dependencies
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
	s.cacheBytes += repertoireBytes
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

// maxWays bounds the memory of an edge, and the work of finding that no person could take it.
const maxWays = 8

// giveUp is the edge of pressing R.
var giveUp = func() *edge {
	e := &edge{course: course{checkpoint: noCheckpoint, fatal: true}}
	e.addWay(newWay([]Change{{Input: gravity.Input{Respawn: true}}}, HumanInputGap))
	e.verdicts = [2]verdict{{&e.ways[0], true}, {&e.ways[0], true}}
	return e
}()

// addWay keeps w if it is among the maxWays quickest. Of equal ways, the earlier comes first.
func (e *edge) addWay(w way) {
	i := len(e.ways)
	for i > 0 && w.cost() < e.ways[i-1].cost() {
		i--
	}
	if i < maxWays {
		e.ways = slices.Insert(e.ways[:min(len(e.ways), maxWays-1)], i, w)
		e.quickest = e.ways[0].cost()
	}
}

// bytes returns an upper bound on the size of e.
func (e *edge) bytes() Bytes {
	bytes := edgeBytes + allocatedBytes[way](len(e.ways))
	if e.gains != nil {
		bytes += allocatedBytes[Gains](1)
	}
	return bytes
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
	t.relied.Add(gravity.Dependencies{Circuits: r.relied.Circuits, Glass: r.relied.Glass})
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
		e.cacheBytes += exploredEdgeBytes
	}
	ticks := max(t.elapsed(), t.script.changes[t.script.length-1].At+HumanInputGap)
	if o.fatal {
		ticks = t.elapsed() + HumanInputGap
	}
	w := newWay(t.script.list(), ticks)
	w.period = shortTicks(t.relied.Period)
	w.phase = shortTicks(t.start)
	w.crumbles = t.relied.Crumbles
	found.addWay(w)
}
