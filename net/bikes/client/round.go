package client

import (
	"math"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

const (
	// historyTicks is how much of the own bike's past is kept, to check and to send.
	historyTicks = wire.InputWindow
	// maxCoast is how far past a snapshot the other bikes are run on.
	maxCoast = tick.Second / 2
	// Each tick, a drawn bike closes steerShare of the gap to its predicted place, by at most maxSteer.
	steerShare, maxSteer = fixed.One / 2, 2 * bikes.TopSpeed
)

// round turns snapshots and the player's input into the Scene of a View.
type round struct {
	view   *View
	synced bool // a snapshot of this round has come
	clock  clock
	events int // how many have come

	// From the newest snapshot:
	heard  tick.Count // its tick
	played tick.Count // how far the server has played the own bike
	// The other bikes as they should be at the tick coasted.
	riders  [bikes.MaxSeats]bikes.BikeState
	moves   [bikes.MaxSeats]fixed.Vec // in the last tick of that
	coasted tick.Count

	history [historyTicks]moment // by tick, as a ring
	flights []flight
}

// moment is the own bike after one tick.
type moment struct {
	tick  tick.Count
	input bikes.Input
	bike  bikes.Bike
	fired bool
}

func (r *round) at(t tick.Count) *moment { return &r.history[t%historyTicks] }

func (r *round) reset() { *r = round{view: r.view, flights: r.flights[:0]} }

// riding reports whether the player has a bike to steer.
func (r *round) riding() bool { return r.view.Seat != bikes.Nobody && r.riders[r.view.Seat].Health > 0 }

func (r *round) take(s *wire.Snapshot, arrived time.Time) {
	v := r.view
	if s.RoundID != v.RoundID || !v.Phase.Live() {
		return
	}
	if !v.Paused {
		r.clock.observe(s.Tick, arrived)
	}
	first := !r.synced
	if first {
		r.begin(s)
	}
	if s.Tick >= r.heard {
		r.heard, r.played, r.riders, r.coasted = s.Tick, s.Played, s.Bikes, s.Tick
		for seat, rider := range s.Bikes {
			v.Bikes[seat].Health = rider.Health
		}
		if r.riding() {
			r.reconcile(s)
		}
	}
	r.takeEvents(s, first)
}

// begin shows the round as a snapshot has it. It is the only time that bikes jump.
func (r *round) begin(s *wire.Snapshot) {
	v := r.view
	r.synced, r.events = true, s.FirstEvent
	v.Now, v.Shots, v.Impacts = s.Played, v.Shots[:0], v.Impacts[:0]
	for seat, rider := range s.Bikes {
		v.Bikes[seat] = bikes.BikeView{Bike: rider.Bike}
	}
	if v.Seat != bikes.Nobody {
		*r.at(s.Played) = moment{tick: s.Played, bike: ownBike(s, v.Seat)}
	}
}

func ownBike(s *wire.Snapshot, seat bikes.Seat) bikes.Bike {
	bike := s.Bikes[seat].Bike
	bike.Reload = s.Reload
	return bike
}

// reconcile checks the prediction, and if it was wrong replays the inputs since.
func (r *round) reconcile(s *wire.Snapshot) {
	v := r.view
	truth, then := ownBike(s, v.Seat), r.at(s.Played)
	if s.Played <= v.Now-historyTicks || then.tick == s.Played && then.bike == truth {
		return
	}
	if truth != r.at(min(s.Played, v.Now)).bike {
		v.Corrections++
	}
	then.tick, then.bike, v.Now = s.Played, truth, max(v.Now, s.Played)
	for t := s.Played + 1; t <= v.Now; t++ {
		truth.Step(v.Arena, t, r.at(t).input)
		r.at(t).bike = truth
	}
}

func (r *round) tick(in bikes.Input) {
	v := r.view
	calm := !r.riding() || in.Turn == 0 && in.Fire == r.at(v.Now).input.Fire
	steps := r.clock.steps(v.Now, r.heard, v.Ping, calm)
	for ; steps > 0 && v.Now < math.MaxUint16; steps-- {
		v.Now++
		if steps > 1 {
			r.predict(bikes.Input{Drive: in.Drive, Fire: in.Fire && calm})
		} else {
			r.predict(in)
		}
	}
	r.drawBikes()
	r.drawShots()
}

func (r *round) predict(in bikes.Input) {
	if !r.riding() {
		return
	}
	v := r.view
	now := r.at(v.Now)
	*now = moment{tick: v.Now, input: in, bike: r.at(v.Now - 1).bike}
	if now.fired = now.bike.Step(v.Arena, v.Now, in); now.fired && v.Phase == bikes.Playing {
		r.launch(bikes.Shot{Seat: v.Seat, Fired: v.Now, From: now.bike.Pos, Heading: now.bike.Heading})
	}
}

// drawBikes runs the other bikes on to the present and steers them, as drawn, to there.
func (r *round) drawBikes() {
	v := r.view
	if v.Now > r.heard+maxCoast {
		r.moves = [bikes.MaxSeats]fixed.Vec{}
	}
	for ; r.coasted < min(v.Now, r.heard+maxCoast); r.coasted++ {
		for seat := range r.riders {
			rider := &r.riders[seat]
			before := rider.Pos
			rider.Extrapolate(v.Arena, r.coasted+1)
			r.moves[seat] = rider.Pos.Sub(before)
		}
	}
	for seat, rider := range r.riders {
		drawn := &v.Bikes[seat]
		if bikes.Seat(seat) == v.Seat && r.riding() {
			own := r.at(v.Now).bike
			drawn.Bike, drawn.Velocity = own, own.Pos.Sub(drawn.Pos)
			continue
		}
		pos := drawn.Pos.Add(r.moves[seat])
		pos = pos.Add(steer(rider.Pos.Sub(pos)))
		drawn.Bike, drawn.Velocity = rider.Bike, r.moves[seat]
		drawn.Pos, drawn.Reload = pos, 0
	}
}

// steer returns how much of a gap to close in one tick.
func steer(gap fixed.Vec) fixed.Vec {
	size := gap.Len()
	if size <= bikes.TopSpeed {
		return gap
	}
	return gap.Scale(min(steerShare, maxSteer.Div(size)))
}
