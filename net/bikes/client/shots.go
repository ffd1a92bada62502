package client

import (
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// shotCatchUp is how many ticks of its path a shot covers in one frame, while it is behind.
// Another player's shot arrives late, and this lets it be seen leaving its bike.
const shotCatchUp = 4

// maxVisible is the most shots, and the most impacts, that are kept. No real round reaches it.
const maxVisible = 2 * bikes.MaxShots

// visibleShot is a shot on screen.
type visibleShot struct {
	bikes.Shot
	drawnTick, endTick tick.Count // where on its path it is drawn, and where that ends
	frames             tick.Count // how long it has been on screen
	hit                bool       // the server has said so, and endTick is about where
}

func (p *predictor) addShot(shot bikes.Shot) {
	visible := visibleShot{Shot: shot, drawnTick: shot.Fired, endTick: shot.WallHitTick(p.view.Arena)}
	p.shots = appendLatest(p.shots, maxVisible, visible)
}

// applyEvents applies the snapshot's new events in order, unless some before them are missing.
func (p *predictor) applyEvents(s *wire.Snapshot) {
	if p.eventsReceived < s.FirstEvent {
		return
	}
	for i := p.eventsReceived - s.FirstEvent; i < s.EventCount; i++ {
		event := s.Events[i]
		if event.Hit {
			p.applyHit(event, s.Events[i+1:s.EventCount])
		} else if !p.wasPredicted(event.Shot) {
			p.addShot(event.Shot)
		}
		p.eventsReceived++
	}
}

// dropPastEffects follows a first snapshot, whose events happened before the player was looking.
func (p *predictor) dropPastEffects(now tick.Count) {
	p.view.Impacts = p.view.Impacts[:0]
	p.shots = slices.DeleteFunc(p.shots, func(s visibleShot) bool { return s.hit || s.endTick <= now })
}

func (p *predictor) wasPredicted(shot bikes.Shot) bool {
	predicted := p.at(shot.Fired)
	return shot.Seat == p.view.Seat && predicted.tick == shot.Fired && predicted.fired
}

// applyHit shows a hit. later are the events that follow it in its snapshot.
func (p *predictor) applyHit(hit bikes.Event, later []bikes.Event) {
	victim := p.view.Bikes[hit.Victim]
	hitAgain := slices.ContainsFunc(later, func(e bikes.Event) bool { return e.Hit && e.Victim == hit.Victim })
	kind := Hit
	if victim.Health == 0 && !hitAgain {
		kind = Wreck
	}
	p.addImpact(kind, victim.Pos, hit.Victim, hit.Shot)
	for i := range p.shots {
		if shot := &p.shots[i]; shot.Seat == hit.Seat && shot.Fired == hit.Fired {
			travelTicks := tick.Count(victim.Pos.Sub(shot.From).Len() / bikes.ShotSpeed)
			shot.hit = true
			shot.endTick = min(shot.endTick, shot.Fired+travelTicks)
		}
	}
	if kind == Wreck && hit.Victim == p.view.Seat {
		neverPlayed := func(s visibleShot) bool { return s.Seat == hit.Victim && s.Fired > p.serverBikeTick }
		p.shots = slices.DeleteFunc(p.shots, neverPlayed)
	}
}

func (p *predictor) addImpact(kind ImpactKind, pos fixed.Vec, victim bikes.Seat, by bikes.Shot) {
	impact := Impact{Kind: kind, Pos: pos, Victim: victim, Shooter: by.Seat, Fired: by.Fired}
	p.view.Impacts = appendLatest(p.view.Impacts, maxVisible, impact)
}

// expireImpacts adds a tick to the age of each impact, and drops those that have reached ImpactTicks.
func (p *predictor) expireImpacts() {
	for i := range p.view.Impacts {
		p.view.Impacts[i].Age++
	}
	p.view.Impacts = slices.DeleteFunc(p.view.Impacts, func(i Impact) bool { return i.Age >= ImpactTicks })
}

// updateShotViews moves the shots by a frame. Every one is on screen for at least one.
func (p *predictor) updateShotViews() {
	v := p.view
	v.Shots = v.Shots[:0]
	remaining := p.shots[:0]
	for _, shot := range p.shots {
		if shot.frames == 0 || p.advanceShot(&shot) {
			v.Shots = append(v.Shots, bikes.ShotView{Shot: shot.Shot, Pos: shot.At(shot.drawnTick), Shown: shot.frames})
			shot.frames++
			remaining = append(remaining, shot)
		}
	}
	p.shots = remaining
}

// advanceShot moves shot through one frame, and reports whether it is still in the air.
func (p *predictor) advanceShot(shot *visibleShot) bool {
	v := p.view
	due := v.Now
	if shot.Seat != v.Seat && p.hasBike() {
		// The own bike reaches the server late, so what can hit it is further on than the server's present.
		due += min(p.snapshotTick-p.serverBikeTick, bikes.MaxRewind)
	}
	for range max(1, min(shotCatchUp, due-shot.drawnTick)) {
		shot.drawnTick++
		if shot.drawnTick >= shot.endTick {
			if !shot.hit {
				p.addImpact(Miss, shot.At(shot.drawnTick-1), bikes.Nobody, shot.Shot)
			}
			return false
		}
		if victim := p.touchedBike(shot); victim != bikes.Nobody {
			p.addImpact(Touch, shot.At(shot.drawnTick), victim, shot.Shot)
			return false
		}
	}
	return true
}

// touchedBike returns the bike that shot meets on screen, or Nobody. Between two other players that
// is left to the server, as a wrong guess would hide a shot that can still hit this one.
func (p *predictor) touchedBike(shot *visibleShot) bikes.Seat {
	v := p.view
	if shot.hit || v.Phase != bikes.Playing {
		return bikes.Nobody
	}
	for seat := range bikes.Seat(bikes.MaxSeats) {
		bike := &v.Bikes[seat]
		involvesPlayer := (shot.Seat == v.Seat) != (seat == v.Seat)
		if involvesPlayer && bike.Health > 0 && bikes.ShotHits(shot.At(shot.drawnTick), bike.Pos) {
			return seat
		}
	}
	return bikes.Nobody
}
