package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// ShotSpeed is the distance that a shot flies in a tick. It is under a column, so no wall is skipped.
	ShotSpeed = fixed.One * 5 / 16
	// HitRadius is how near to the middle of a bike a shot must come.
	HitRadius = fixed.One * 3 / 4
)

// Shot is a shot as it was fired, from which its position at any tick follows.
// Seat and Fired identify it in a round.
type Shot struct {
	Seat    Seat
	Fired   tick.Count
	From    fixed.Vec
	Heading Heading
}

// Velocity returns how far s flies in a tick.
func (s Shot) Velocity() fixed.Vec { return s.Heading.Vec().Scale(ShotSpeed) }

// At returns where s is at the tick now, if nothing has stopped it.
func (s Shot) At(now tick.Count) fixed.Vec {
	return s.From.Add(s.Velocity().Scale(fixed.Num(now-s.Fired) * fixed.One))
}

// WallHitTick returns the tick at which s meets a wall.
func (s Shot) WallHitTick(a *Arena) tick.Count {
	pos := s.From
	velocity := s.Velocity()
	for now := s.Fired + 1; ; now++ {
		from := CellAt(pos)
		pos = pos.Add(velocity)
		to := CellAt(pos)
		// Two walls that meet at a corner leave no gap.
		atCorner := a.Wall(Cell{from.Column, to.Row}) && a.Wall(Cell{to.Column, from.Row})
		if atCorner || a.Wall(to) {
			return now
		}
	}
}

// ShotHits reports whether a shot at one place hits a bike at another.
func ShotHits(shot, bike fixed.Vec) bool { return within(shot, bike, HitRadius) }

func within(p, q fixed.Vec, radius fixed.Num) bool {
	x, y := int64(p.X-q.X), int64(p.Y-q.Y)
	return x*x+y*y <= int64(radius)*int64(radius)
}
