package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Scene is what a player sees of a round, and all that a bot is given.
type Scene struct {
	Arena *Arena
	Now   tick.Count // since the start of the round, countdown included
	Bikes [MaxSeats]BikeView
	Shots []ShotView
}

// Zone returns the part of the arena that is still safe.
func (s *Scene) Zone() fixed.Box { return s.Arena.Zone(s.Now) }

// BikeView is a bike on screen. One with no health is a wreck, or an empty seat.
type BikeView struct {
	Bike
	Velocity fixed.Vec // a tick
	Health   int8
}

// ShotView is a shot on screen.
type ShotView struct {
	Shot
	Pos   fixed.Vec
	Shown tick.Count // how long it has been on screen
}

// FillScene sets s to the round as it stands, reusing s's memory.
func (r *Round) FillScene(s *Scene) {
	s.Arena = r.Arena
	s.Now = r.Now
	s.Shots = s.Shots[:0]
	for seat, bike := range r.Bikes {
		s.Bikes[seat] = BikeView{Bike: bike.Bike, Health: bike.Health}
		if r.Now > Countdown {
			s.Bikes[seat].Velocity = bike.Pos.Sub(r.bikesAt(r.Now - 1)[seat].Pos)
		}
	}
	for _, shot := range r.shots {
		s.Shots = append(s.Shots, ShotView{Shot: shot.Shot, Pos: shot.At(r.Now), Shown: r.Now - shot.Fired - shot.lag})
	}
}
