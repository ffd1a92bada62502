package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// MaxRewind is the furthest that a hit is judged in the past.
	MaxRewind = tick.Second / 2
	// MaxFlying is more shots than can be in the air at once.
	MaxFlying = 32

	// maxGuess is the longest that a lagging shooter's guess at a bike's path is honoured.
	maxGuess = tick.Second / 4
)

// Event is a shot being fired or, if Hit, a bike losing health. Of the shot that hit,
// only Seat and Fired are set; Seat is Nobody if no shot did it.
type Event struct {
	Shot
	Hit    bool
	Victim Seat
}

// flight is a shot in the air.
type flight struct {
	Shot
	judged, lands tick.Count
	lag           tick.Count // how late the shot reached the round
}

func (r *Round) launch(s Shot) {
	r.Events = append(r.Events, Event{Shot: s})
	f := flight{Shot: s, judged: max(s.Fired, r.Now-MaxRewind), lands: s.WallHitTick(r.Arena), lag: r.Now - s.Fired}
	r.flights = append(r.flights, f)
	// The older shot is judged first. Between equals the favoured seat changes with the tick.
	for i := len(r.flights) - 1; i > 0 && f.rank() < r.flights[i-1].rank(); i-- {
		r.flights[i], r.flights[i-1] = r.flights[i-1], f
	}
}

func (s Shot) rank() tick.Count { return s.Fired*MaxSeats + (s.Fired^tick.Count(s.Seat))%MaxSeats }

// fly brings every shot up to the present. A late one is judged against the bikes as they were.
func (r *Round) fly() {
	flying := r.flights[:0]
	for _, f := range r.flights {
		if r.alive() > 1 && r.survives(&f) {
			flying = append(flying, f)
		}
	}
	r.flights = flying
}

func (r *Round) survives(f *flight) bool {
	for f.judged < r.Now {
		if f.judged++; f.judged >= f.lands {
			return false
		}
		for seat := range Seat(MaxSeats) {
			if seat != f.Seat && r.Riders[seat].Health > 0 && r.strikes(f, seat) {
				r.harm(seat, f.Shot)
				return false
			}
		}
	}
	return true
}

// strikes reports whether f touches a bike, either where it was or where the shooter saw it:
// their screen ran it on from older news, by about as long as their shot took to arrive.
func (r *Round) strikes(f *flight, seat Seat) bool {
	at, was := f.At(f.judged), r.ridersAt(f.judged)[seat].Pos
	if ShotHits(at, was) {
		return true
	}
	guess := min(f.lag, maxGuess, MaxRewind-(r.Now-f.judged))
	if !within(at, was, HitRadius+2*TopSpeed*fixed.Num(guess)) {
		return false
	}
	seen := r.ridersAt(f.judged - guess)[seat]
	for t := f.judged - guess; t < f.judged; t++ {
		seen.Coast(r.Arena, t+1)
	}
	return ShotHits(at, seen.Pos)
}
