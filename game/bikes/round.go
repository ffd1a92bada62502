package bikes

import "flipfire/game/tick"

const (
	// Countdown is the tick of a round at which bikes may first drive and fire. Until then they only turn.
	Countdown = tick.Second * 3 / 2
	// LongestRound is the tick at which a round is over at the latest.
	LongestRound = ZoneGone + FullHealth*zoneDamageTicks
	// FullHealth is the number of hits that destroy a bike.
	FullHealth = 3

	// maxEvents is the most that one round can hold: every shot possible, and every hit.
	maxEvents = MaxSeats * (int(LongestRound/ReloadTicks) + FullHealth)
)

// BikeState is a bike in a round, with what other players need to draw and extrapolate it.
// An empty seat has no health.
type BikeState struct {
	Bike
	Input   Input // the last one played
	Health  int8
	Stalled bool // its input has stopped coming, so it stands where it is
}

// Extrapolate plays the tick now as if the input had not changed.
func (b *BikeState) Extrapolate(a *Arena, now tick.Count) {
	if b.Health > 0 && !b.Stalled {
		b.Step(a, now, b.Input)
	}
}

// SpawnBikes returns the bikes of the seats in play, at the start of a round.
// Spawn points rotate by one seat each round.
func SpawnBikes(a *Arena, inPlay [MaxSeats]bool, round int) (spawned [MaxSeats]BikeState) {
	seats := make([]int, 0, MaxSeats)
	for seat, plays := range inPlay {
		if plays {
			seats = append(seats, seat)
		}
	}
	for i, seat := range seats {
		pos := a.Spawns[(i+round)%len(seats)].Centre()
		bike := Bike{Pos: pos, Heading: Towards(a.Bounds().Centre().Sub(pos))}
		spawned[seat] = BikeState{Bike: bike, Health: FullHealth}
	}
	return spawned
}

// Round is the authoritative state of one round. Each tick is a call of Advance, then of
// Drive for the bikes, then of Resolve. A bike has a clock of its own, which falls behind
// the round's while its input is in transit.
type Round struct {
	Arena     *Arena
	Now       tick.Count
	Bikes     [MaxSeats]BikeState
	BikeTicks [MaxSeats]tick.Count // the last tick that each bike has played
	Events    []Event              // all so far, in order
	Over      bool
	Winner    Seat

	shots            []activeShot // in the order in which they are checked for hits
	ticksOutsideZone [MaxSeats]tick.Count
	history          [MaxRewind + 1][MaxSeats]BikeState // by tick, as a ring
}

// Start begins a round, reusing r's memory. No tick of it allocates.
func (r *Round) Start(a *Arena, spawned [MaxSeats]BikeState) {
	if r.Events == nil {
		r.Events = make([]Event, 0, maxEvents)
		r.shots = make([]activeShot, 0, MaxShots)
	}
	*r = Round{Arena: a, Bikes: spawned, Winner: Nobody, Events: r.Events[:0], shots: r.shots[:0]}
}

// Advance starts the next tick.
func (r *Round) Advance() { r.Now++ }

// Drive plays one tick of a bike's own clock, unless that would put it ahead of the round's.
func (r *Round) Drive(seat Seat, in Input) {
	bike := &r.Bikes[seat]
	if bike.Health == 0 || r.BikeTicks[seat] >= r.Now {
		return
	}
	r.BikeTicks[seat]++
	bike.Input = in
	fired := bike.Step(r.Arena, r.BikeTicks[seat], in)
	if fired && !r.Over {
		r.addShot(Shot{Seat: seat, Fired: r.BikeTicks[seat], From: bike.Pos, Heading: bike.Heading})
	}
}

// Resolve ends the tick: it decides hits, applies the zone's damage, and checks for a winner.
func (r *Round) Resolve() {
	*r.bikesAt(r.Now) = r.Bikes
	if r.Over {
		return
	}
	r.decideHits()
	if r.Now > ZoneCloses && r.alive() > 1 {
		r.applyZoneDamage()
	}
	r.decideWinner()
}

// decideWinner ends the round when at most one bike is left.
func (r *Round) decideWinner() {
	if r.alive() > 1 {
		return
	}
	r.Over = true
	r.shots = r.shots[:0]
	for seat, bike := range r.Bikes {
		if bike.Health > 0 {
			r.Winner = Seat(seat)
		}
	}
}

// Destroy takes all of a bike's health, unless the round is over.
func (r *Round) Destroy(seat Seat) {
	for r.Bikes[seat].Health > 0 && !r.Over {
		r.damage(seat, Shot{Seat: Nobody, Fired: r.Now})
	}
}

func (r *Round) damage(victim Seat, by Shot) {
	r.Bikes[victim].Health--
	r.Events = append(r.Events, Event{Shot: Shot{Seat: by.Seat, Fired: by.Fired}, Hit: true, Victim: victim})
}

func (r *Round) alive() (n int) {
	for _, bike := range r.Bikes {
		if bike.Health > 0 {
			n++
		}
	}
	return n
}

// bikesAt returns the bikes as they were at the end of t, which is at most MaxRewind ticks ago.
func (r *Round) bikesAt(t tick.Count) *[MaxSeats]BikeState { return &r.history[int(t)%len(r.history)] }
