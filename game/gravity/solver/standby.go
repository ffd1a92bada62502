package solver

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

// fall is what a flip does to the body that stands by.
type fall struct {
	outcome
	rests         bool // it comes to rest or dies, rather than falling for ever
	relied        gravity.Dependencies
	kept, brushed gravity.Circuits // the plates that it presses all the way, and at any time
}

func (s *Solver) fallFrom(at situation) *fall {
	if f := s.falls[at]; f != nil {
		return f
	}
	f := &fall{kept: at.spot.Plates, brushed: at.spot.Plates}
	t := s.newTrial(at, 0)
	t.state.Flips++
	for s.step(&t) && !t.resting {
		f.kept &= t.spot.Plates
		f.brushed |= t.spot.Plates
	}
	f.outcome, _ = s.outcomeOf(&t, at)
	f.rests, f.relied = t.resting || t.dead(), t.relied
	s.falls[at] = f
	s.cacheBytes += fallBytes
	return f
}

// steady reports whether neither time nor the partner can change what was relied on.
func steady(r gravity.Dependencies, levers gravity.Circuits) bool {
	return r.Circuits&^levers == 0 && r.Glass == 0 && !r.Crumbles && r.Period == 0
}

// standby is how far the moving body can count on the other.
type standby struct {
	once     *fall            // what one flip does to it; nil if that depends on timing
	safe     bool             // it only goes to and fro, however the flips come
	volatile gravity.Circuits // circuits that a flip makes it press or release
}

func (s *search) standbyOf(l gravity.Launcher, spot RestPosition, odd bool, gains *Gains) standby {
	certain := func(spot RestPosition, odd bool) *fall {
		f := s.fallFrom(s.situationOf(l, spot, odd, gains))
		if !f.rests || !steady(f.relied, gains.Levers) || gains.with(&f.gains, l, s.options.Gems) != *gains {
			return nil
		}
		return f
	}
	there := certain(spot, odd)
	if there == nil {
		return standby{}
	}
	by := standby{once: there, volatile: there.brushed &^ there.kept &^ gains.Levers}
	if !there.fatal {
		back := certain(s.places[there.to].RestPosition, !odd)
		by.safe = back != nil && !back.fatal && s.places[back.to].RestPosition == spot
	}
	return by
}

// A station is a place where a body may stop and let its partner move. Searching only
// these, and not every pair of spots, is what keeps the search small.
const (
	stationHeight = 12 * fixed.One // how far above or below its object a station reaches
	gateClearance = 2 * fixed.One  // from the side of a door or bridge to a body's centre
)

// findStations lists objects by the columns of their stations: the middle of everything
// that is worth stopping at, and both sides of every door and bridge.
func findStations(w *gravity.World) map[int][]fixed.Box {
	stations := map[int][]fixed.Box{}
	add := func(x fixed.Num, object fixed.Box) {
		column := columnOf(x)
		stations[column] = append(stations[column], object)
	}
	for _, o := range w.Objects() {
		switch o.Kind.Spec().Effect {
		case gravity.Saves, gravity.Starts, gravity.Finishes, gravity.Latches, gravity.Presses:
			add(o.Box.Centre().X, o.Box)
		case gravity.Opens, gravity.Extends:
			add(o.Box.Min.X-gateClearance, o.Box)
			add(o.Box.Max.X+gateClearance, o.Box)
		default:
		}
	}
	return stations
}

func columnOf(x fixed.Num) int { return (x + fixed.Column/2).Floor(fixed.Column) }

// mayStandBy reports whether the body that is moving may now stop and wait.
func (s *search) mayStandBy(at *sceneInfo, spot RestPosition) bool {
	if spot.Waiting {
		return true
	}
	safe := func() bool { return s.standbyOf(at.mover, spot, at.odd, &at.gains).safe }
	body, column := fixed.BoxAt(spot.Pos, gravity.BodySize), columnOf(spot.Pos.X)
	for _, object := range s.stations[column] {
		if body.Overlaps(object) && steady(s.restAt(s.situationOf(at.mover, spot, at.odd, &at.gains)).relied, at.gains.Levers) ||
			body.Grow(stationHeight).Overlaps(object) && safe() {
			return true
		}
	}
	// If the partner cannot be flipped where it starts, any safe place will do.
	stranded := at.partner == s.root.Positions[at.mover.Other()] && (at.standby.once == nil || at.standby.once.fatal)
	return stranded && column%roughColumns == 0 && safe()
}
