package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// MaxRewind is the furthest in the past that a hit is decided.
	MaxRewind = tick.Second / 2
	// MaxShots is more shots than can be in the air at once.
	MaxShots = 32

	// maxExtrapolation caps lag compensation: how far ahead a shooter's client may have predicted its target.
	maxExtrapolation = tick.Second / 4
)

// Event is a shot being fired or, if Hit, a bike losing health. Of the shot that hit,
// only Seat and Fired are set; Seat is Nobody if no shot did it.
type Event struct {
	Shot
	Hit    bool
	Victim Seat
}

// activeShot is a shot in the air.
type activeShot struct {
	Shot
	checked  tick.Count // the last tick at which it has been checked for a hit
	wallTick tick.Count // when it meets a wall
	lag      tick.Count // how late it reached the round
}

func (r *Round) addShot(s Shot) {
	r.Events = append(r.Events, Event{Shot: s})
	r.shots = append(r.shots, activeShot{
		Shot:     s,
		checked:  max(s.Fired, r.Now-MaxRewind),
		wallTick: s.WallHitTick(r.Arena),
		lag:      r.Now - s.Fired,
	})
	for i := len(r.shots) - 1; i > 0 && s.checkOrder() < r.shots[i-1].checkOrder(); i-- {
		r.shots[i], r.shots[i-1] = r.shots[i-1], r.shots[i]
	}
}

// checkOrder is a sort key that puts older shots first. It breaks ties by seat, in an order that
// varies with the tick, so that no seat always wins them.
func (s Shot) checkOrder() tick.Count {
	return s.Fired*MaxSeats + (s.Fired^tick.Count(s.Seat))%MaxSeats
}

// decideHits moves every shot up to the present. A late one is checked against the bikes as they were.
func (r *Round) decideHits() {
	remaining := r.shots[:0]
	for _, shot := range r.shots {
		if r.alive() <= 1 {
			break // the round is decided, so the other shots are dropped
		}
		inFlight := r.advanceShot(&shot)
		if inFlight {
			remaining = append(remaining, shot)
		}
	}
	r.shots = remaining
}

// advanceShot damages the first bike that shot hits, and reports whether it is still in the air.
func (r *Round) advanceShot(shot *activeShot) bool {
	for shot.checked < r.Now {
		shot.checked++
		if shot.checked >= shot.wallTick {
			return false
		}
		for seat := range Seat(MaxSeats) {
			if seat != shot.Seat && r.Bikes[seat].Health > 0 && r.hitsBike(shot, seat) {
				r.damage(seat, shot.Shot)
				return false
			}
		}
	}
	return true
}

// hitsBike reports whether shot touches a bike, either where it was or where the shooter saw it.
// The shooter's client extrapolated the bike from an older snapshot, by about as long as the shot took to arrive.
func (r *Round) hitsBike(shot *activeShot, seat Seat) bool {
	shotPos := shot.At(shot.checked)
	bikePos := r.bikesAt(shot.checked)[seat].Pos
	if ShotHits(shotPos, bikePos) {
		return true
	}
	extrapolated := min(shot.lag, maxExtrapolation, MaxRewind-(r.Now-shot.checked))
	if !within(shotPos, bikePos, HitRadius+2*TopSpeed*fixed.Num(extrapolated)) {
		return false
	}
	seen := r.bikesAt(shot.checked - extrapolated)[seat]
	for t := shot.checked - extrapolated; t < shot.checked; t++ {
		seen.Extrapolate(r.Arena, t+1)
	}
	return ShotHits(shotPos, seen.Pos)
}
