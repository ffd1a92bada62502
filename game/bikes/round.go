package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Seat is a place in a match, from 0 to MaxSeats-1.
type Seat int8

// Nobody is the seat of a spectator, of the winner of a draw, and of the zone when it does harm.
const Nobody Seat = -1

// The course of a round, in ticks from its start.
const (
	// Countdown is when bikes may first drive and fire. Until then they only turn.
	Countdown = tick.Second * 3 / 2
	// ZoneCloses is when the safe zone starts to shrink.
	ZoneCloses = Countdown + 30*tick.Second
	// ZoneGone is when nothing is left of it.
	ZoneGone = Countdown + 52*tick.Second
	// LongestRound is when a round is over at the latest.
	LongestRound = ZoneGone + FullHealth*burnTicks

	burnTicks = tick.Second * 3 / 2 // outside the zone, for each hit
)

// FullHealth is the number of hits that destroy a bike.
const FullHealth = 3

// Zone returns the part of a that is safe at the tick now.
func (a *Arena) Zone(now tick.Count) fixed.Box {
	left := fixed.Num(max(0, ZoneGone-max(now, ZoneCloses))).Div(fixed.Num(ZoneGone - ZoneCloses))
	return fixed.BoxAt(a.Bounds().Centre(), a.Bounds().Size().Scale(left))
}

// InZone reports whether a bike at pos is safe in zone.
func InZone(zone fixed.Box, pos fixed.Vec) bool {
	off, size := pos.Sub(zone.Centre()), zone.Size()
	return 2*off.X.Abs() < size.X && 2*off.Y.Abs() < size.Y
}

// Rider is a bike as everyone is told of it. An empty seat has no health.
type Rider struct {
	Bike
	Input   Input // the last one played
	Health  int8
	Stalled bool // its input has stopped coming, so it stands where it is
}

// Coast plays the tick now on the guess that the input has not changed.
func (r *Rider) Coast(a *Arena, now tick.Count) {
	if r.Health > 0 && !r.Stalled {
		r.Step(a, now, r.Input)
	}
}

// StartingGrid returns the riders of the seats in play. Spawn points pass on one seat a round.
func StartingGrid(a *Arena, playing [MaxSeats]bool, round int) (riders [MaxSeats]Rider) {
	seats := make([]int, 0, MaxSeats)
	for seat, plays := range playing {
		if plays {
			seats = append(seats, seat)
		}
	}
	for i, seat := range seats {
		pos := a.Spawns[(i+round)%len(seats)].Centre()
		riders[seat] = Rider{Bike: Bike{Pos: pos, Heading: Towards(a.Bounds().Centre().Sub(pos))}, Health: FullHealth}
	}
	return riders
}

// Round is the authoritative state of one round. Each tick is a call of Advance, then of
// Drive for the bikes, then of Resolve. A bike has a clock of its own, which falls behind
// the round's while its input is on the way.
type Round struct {
	Arena  *Arena
	Now    tick.Count
	Riders [MaxSeats]Rider
	Clocks [MaxSeats]tick.Count // the last tick that each bike has played
	Events []Event              // all so far, in order
	Over   bool
	Winner Seat

	flights []flight
	burns   [MaxSeats]tick.Count
	past    [MaxRewind + 1][MaxSeats]Rider // by tick, as a ring
}

// maxEvents is the most that one round can hold: every shot possible, and every hit.
const maxEvents = MaxSeats * (int(LongestRound/ReloadTicks) + FullHealth)

// Start begins a round, reusing r's memory. No tick of it allocates.
func (r *Round) Start(a *Arena, riders [MaxSeats]Rider) {
	if r.Events == nil {
		r.Events, r.flights = make([]Event, 0, maxEvents), make([]flight, 0, MaxFlying)
	}
	*r = Round{Arena: a, Riders: riders, Winner: Nobody, Events: r.Events[:0], flights: r.flights[:0]}
}

// Advance starts the next tick.
func (r *Round) Advance() { r.Now++ }

// Drive plays one tick of a bike's own clock, unless that would put it ahead of the round's.
func (r *Round) Drive(seat Seat, in Input) {
	rider := &r.Riders[seat]
	if rider.Health == 0 || r.Clocks[seat] >= r.Now {
		return
	}
	r.Clocks[seat]++
	rider.Input = in
	if rider.Step(r.Arena, r.Clocks[seat], in) && !r.Over {
		r.launch(Shot{Seat: seat, Fired: r.Clocks[seat], From: rider.Pos, Heading: rider.Heading})
	}
}

// Resolve ends the tick: shots fly, the zone burns, and the last bike alive wins.
func (r *Round) Resolve() {
	*r.ridersAt(r.Now) = r.Riders
	if r.Over {
		return
	}
	r.fly()
	if r.Now > ZoneCloses && r.alive() > 1 {
		r.burn()
	}
	if r.Over = r.alive() <= 1; r.Over {
		r.flights = r.flights[:0]
		for seat, rider := range r.Riders {
			if rider.Health > 0 {
				r.Winner = Seat(seat)
			}
		}
	}
}

// Retire destroys the bike of a player who has left.
func (r *Round) Retire(seat Seat) {
	for r.Riders[seat].Health > 0 && !r.Over {
		r.harm(seat, Shot{Seat: Nobody, Fired: r.Now})
	}
}

func (r *Round) burn() {
	zone := r.Arena.Zone(r.Now)
	for seat, rider := range r.Riders {
		if rider.Health == 0 || InZone(zone, rider.Pos) {
			continue
		}
		if r.burns[seat]++; r.burns[seat]%burnTicks == 0 {
			r.harm(Seat(seat), Shot{Seat: Nobody, Fired: r.Now})
		}
	}
}

func (r *Round) harm(victim Seat, by Shot) {
	r.Riders[victim].Health--
	r.Events = append(r.Events, Event{Shot: Shot{Seat: by.Seat, Fired: by.Fired}, Hit: true, Victim: victim})
}

func (r *Round) alive() (n int) {
	for _, rider := range r.Riders {
		if rider.Health > 0 {
			n++
		}
	}
	return n
}

func (r *Round) ridersAt(t tick.Count) *[MaxSeats]Rider { return &r.past[int(t)%len(r.past)] }
