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
	s.Arena, s.Now, s.Shots = r.Arena, r.Now, s.Shots[:0]
	for seat, rider := range r.Riders {
		s.Bikes[seat] = BikeView{Bike: rider.Bike, Health: rider.Health}
		if r.Now > Countdown {
			s.Bikes[seat].Velocity = rider.Pos.Sub(r.ridersAt(r.Now - 1)[seat].Pos)
		}
	}
	for _, f := range r.flights {
		s.Shots = append(s.Shots, ShotView{Shot: f.Shot, Pos: f.At(r.Now), Shown: r.Now - f.Fired - f.lag})
	}
}
