package client

import (
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// catchUp is how many ticks of its flight a shot covers in one, while it is behind.
// News of a shot is late, and this lets it be seen leaving its bike.
const catchUp = 4

// maxShown is the most shots, and the most impacts, that are kept. No real round reaches it.
const maxShown = 2 * bikes.MaxShots

// appendLatest appends one to list, and drops the oldest beyond limit.
func appendLatest[T any](list []T, limit int, one T) []T {
	return append(list[max(0, len(list)+1-limit):], one)
}

// flight is a shot on screen.
type flight struct {
	bikes.Shot
	drawn, ends tick.Count // ticks of its flight
	shown       tick.Count
	hit         bool // the server has said so, and ends is about where
}

func (r *round) launch(shot bikes.Shot) {
	r.flights = appendLatest(r.flights, maxShown, flight{Shot: shot, drawn: shot.Fired, ends: shot.WallHitTick(r.view.Arena)})
}

// takeEvents plays those that are new, in order. In a first snapshot they are history, with no effects.
func (r *round) takeEvents(s *wire.Snapshot, history bool) {
	for ; r.events >= s.FirstEvent && r.events < s.FirstEvent+s.EventCount; r.events++ {
		switch event := s.Events[r.events-s.FirstEvent]; {
		case event.Hit:
			r.takeHit(event, s.Events[r.events-s.FirstEvent+1:s.EventCount])
		case !r.predicted(event.Shot):
			r.launch(event.Shot)
		}
	}
	if history {
		r.view.Impacts = r.view.Impacts[:0]
		r.flights = slices.DeleteFunc(r.flights, func(f flight) bool { return f.hit || f.ends <= s.Tick })
	}
}

func (r *round) predicted(shot bikes.Shot) bool {
	then := r.at(shot.Fired)
	return shot.Seat == r.view.Seat && then.tick == shot.Fired && then.fired
}

func (r *round) takeHit(hit bikes.Event, later []bikes.Event) {
	victim := r.view.Bikes[hit.Victim]
	kind := Hit
	if victim.Health == 0 && !slices.ContainsFunc(later, func(e bikes.Event) bool { return e.Hit && e.Victim == hit.Victim }) {
		kind = Wreck
	}
	r.impact(kind, victim.Pos, hit.Victim, hit.Shot)
	for i := range r.flights {
		if f := &r.flights[i]; f.Seat == hit.Seat && f.Fired == hit.Fired {
			f.hit, f.ends = true, min(f.ends, f.Fired+tick.Count(victim.Pos.Sub(f.From).Len()/bikes.ShotSpeed))
		}
	}
	if kind == Wreck && hit.Victim == r.view.Seat { // the server never played what was fired since
		r.flights = slices.DeleteFunc(r.flights, func(f flight) bool { return f.Seat == hit.Victim && f.Fired > r.played })
	}
}

func (r *round) impact(kind ImpactKind, pos fixed.Vec, victim bikes.Seat, by bikes.Shot) {
	r.view.Impacts = appendLatest(r.view.Impacts, maxShown, Impact{Kind: kind, Pos: pos, Victim: victim, Shooter: by.Seat, Fired: by.Fired})
}

func (r *round) ageImpacts() {
	for i := range r.view.Impacts {
		r.view.Impacts[i].Age++
	}
	r.view.Impacts = slices.DeleteFunc(r.view.Impacts, func(i Impact) bool { return i.Age >= ImpactTicks })
}

// drawShots moves the shots on. Every one is on screen for at least a frame.
func (r *round) drawShots() {
	v := r.view
	v.Shots = v.Shots[:0]
	flying := r.flights[:0]
	for _, f := range r.flights {
		if f.shown == 0 || r.fly(&f) {
			v.Shots = append(v.Shots, bikes.ShotView{Shot: f.Shot, Pos: f.At(f.drawn), Shown: f.shown})
			f.shown++
			flying = append(flying, f)
		}
	}
	r.flights = flying
}

// fly moves f through one frame, and reports whether it is still in the air.
func (r *round) fly(f *flight) bool {
	v := r.view
	due := v.Now
	if f.Seat != v.Seat && r.riding() {
		// The own bike reaches the server late, so what can hit it is further on than the server's present.
		due += min(r.heard-r.played, bikes.MaxRewind)
	}
	for range max(1, min(catchUp, due-f.drawn)) {
		if f.drawn++; f.drawn >= f.ends {
			if !f.hit {
				r.impact(Miss, f.At(f.drawn-1), bikes.Nobody, f.Shot)
			}
			return false
		}
		if victim := r.touched(f); victim != bikes.Nobody {
			r.impact(Touch, f.At(f.drawn), victim, f.Shot)
			return false
		}
	}
	return true
}

// touched returns the bike that f meets on screen. Between two other players it is left to
// the server, as a wrong guess would hide a shot that is still a danger.
func (r *round) touched(f *flight) bikes.Seat {
	v := r.view
	if f.hit || v.Phase != bikes.Playing {
		return bikes.Nobody
	}
	for seat := range bikes.Seat(bikes.MaxSeats) {
		if bike := &v.Bikes[seat]; (f.Seat == v.Seat) != (seat == v.Seat) && bike.Health > 0 && bikes.ShotHits(f.At(f.drawn), bike.Pos) {
			return seat
		}
	}
	return bikes.Nobody
}
