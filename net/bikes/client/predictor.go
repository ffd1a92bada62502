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
	// maxExtrapolation is how far past a snapshot the other bikes are extrapolated.
	maxExtrapolation = tick.Second / 2
	// Each tick, a drawn bike closes smoothingShare of the gap to its extrapolated position, by at most maxSmoothing.
	smoothingShare = fixed.One / 2
	maxSmoothing   = 2 * bikes.TopSpeed
)

// predictor turns one round's snapshots and the player's input into the Scene of a View.
type predictor struct {
	view           *View
	synced         bool // a snapshot of this round has come
	clock          clock
	eventsReceived int // how many have come

	// From the newest snapshot:
	snapshotTick   tick.Count
	serverBikeTick tick.Count // how far the server has played the own bike

	// That snapshot's bikes, extrapolated to a later tick:
	extrapolatedTo tick.Count
	bikes          [bikes.MaxSeats]bikes.BikeState
	velocities     [bikes.MaxSeats]fixed.Vec

	history [historyTicks]predictedTick // by tick, as a ring
	shots   []visibleShot
}

// predictedTick is the own bike after one tick.
type predictedTick struct {
	tick  tick.Count
	input bikes.Input
	bike  bikes.Bike
	fired bool
}

func (p *predictor) at(t tick.Count) *predictedTick { return &p.history[t%historyTicks] }

func (p *predictor) reset() { *p = predictor{view: p.view, shots: p.shots[:0]} }

// hasBike reports whether the player has a bike with health left.
func (p *predictor) hasBike() bool {
	return p.view.Seat != bikes.Nobody && p.bikes[p.view.Seat].Health > 0
}

// applySnapshot ignores a snapshot of another round, and takes only the events of one older than the newest.
func (p *predictor) applySnapshot(s *wire.Snapshot, arrived time.Time) {
	v := p.view
	if s.RoundID != v.RoundID || !v.Phase.Live() {
		return
	}
	if !v.Paused {
		p.clock.observe(s.Tick, arrived)
	}
	first := !p.synced
	if first {
		p.syncTo(s)
	}
	if s.Tick >= p.snapshotTick {
		p.snapshotTick = s.Tick
		p.serverBikeTick = s.Played
		p.bikes = s.Bikes
		p.extrapolatedTo = s.Tick
		for seat, bike := range s.Bikes {
			v.Bikes[seat].Health = bike.Health
		}
		if p.hasBike() {
			p.reconcile(s)
		}
	}
	p.applyEvents(s)
	if first {
		p.dropPastEffects(s.Tick)
	}
}

// syncTo shows the round as a snapshot has it. It is the only time that bikes jump.
func (p *predictor) syncTo(s *wire.Snapshot) {
	v := p.view
	p.synced = true
	p.eventsReceived = s.FirstEvent
	v.Now = s.Played
	v.Shots = v.Shots[:0]
	v.Impacts = v.Impacts[:0]
	for seat, state := range s.Bikes {
		v.Bikes[seat] = bikes.BikeView{Bike: state.Bike}
	}
	if v.Seat != bikes.Nobody {
		*p.at(s.Played) = predictedTick{tick: s.Played, bike: ownBike(s, v.Seat)}
	}
}

func ownBike(s *wire.Snapshot, seat bikes.Seat) bikes.Bike {
	bike := s.Bikes[seat].Bike
	bike.Reload = s.Reload
	return bike
}

// reconcile checks the prediction against a snapshot, and if it was wrong replays the inputs since.
func (p *predictor) reconcile(s *wire.Snapshot) {
	v := p.view
	bike := ownBike(s, v.Seat)
	predicted := p.at(s.Played)
	tooOld := s.Played <= v.Now-historyTicks
	correct := predicted.tick == s.Played && predicted.bike == bike
	if tooOld || correct {
		return
	}
	if bike != p.at(min(s.Played, v.Now)).bike {
		v.Corrections++
	}
	predicted.tick = s.Played
	predicted.bike = bike
	v.Now = max(v.Now, s.Played)
	for t := s.Played + 1; t <= v.Now; t++ {
		bike.Step(v.Arena, t, p.at(t).input)
		p.at(t).bike = bike
	}
}

// tick plays one frame. That is one tick of the round, unless the clock needs correcting.
func (p *predictor) tick(in bikes.Input) {
	v := p.view
	repeatable := in.Turn == 0 && in.Fire == p.at(v.Now).input.Fire
	steadyInput := repeatable || !p.hasBike()
	steps := p.clock.steps(v.Now, p.snapshotTick, v.Ping, steadyInput)
	for ; steps > 0 && v.Now < math.MaxUint16; steps-- {
		v.Now++
		if steps > 1 { // an extra tick repeats no turn and no new shot
			p.predictOwnBike(bikes.Input{Drive: in.Drive, Fire: in.Fire && steadyInput})
		} else {
			p.predictOwnBike(in)
		}
	}
	p.extrapolateBikes()
	p.updateBikeViews()
	p.updateShotViews()
}

func (p *predictor) predictOwnBike(in bikes.Input) {
	if !p.hasBike() {
		return
	}
	v := p.view
	now := p.at(v.Now)
	*now = predictedTick{tick: v.Now, input: in, bike: p.at(v.Now - 1).bike}
	now.fired = now.bike.Step(v.Arena, v.Now, in)
	if now.fired && v.Phase == bikes.Playing {
		p.addShot(bikes.Shot{Seat: v.Seat, Fired: v.Now, From: now.bike.Pos, Heading: now.bike.Heading})
	}
}

// extrapolateBikes moves the newest snapshot's bikes on to the present. Past maxExtrapolation they stand still.
func (p *predictor) extrapolateBikes() {
	v := p.view
	limit := p.snapshotTick + maxExtrapolation
	if v.Now > limit {
		p.velocities = [bikes.MaxSeats]fixed.Vec{}
	}
	for ; p.extrapolatedTo < min(v.Now, limit); p.extrapolatedTo++ {
		for seat := range p.bikes {
			bike := &p.bikes[seat]
			before := bike.Pos
			bike.Extrapolate(v.Arena, p.extrapolatedTo+1)
			p.velocities[seat] = bike.Pos.Sub(before)
		}
	}
}

// updateBikeViews shows the own bike as predicted, and moves the others smoothly towards their extrapolation.
func (p *predictor) updateBikeViews() {
	v := p.view
	for seat, state := range p.bikes {
		drawn := &v.Bikes[seat]
		if bikes.Seat(seat) == v.Seat && p.hasBike() {
			own := p.at(v.Now).bike
			drawn.Velocity = own.Pos.Sub(drawn.Pos)
			drawn.Bike = own
			continue
		}
		pos := drawn.Pos.Add(p.velocities[seat])
		drawn.Bike = state.Bike
		drawn.Pos = pos.Add(smoothingStep(state.Pos.Sub(pos)))
		drawn.Reload = 0
		drawn.Velocity = p.velocities[seat]
	}
}

// smoothingStep returns how much of a gap to close in one tick.
func smoothingStep(gap fixed.Vec) fixed.Vec {
	size := gap.Len()
	if size <= bikes.TopSpeed {
		return gap
	}
	return gap.Scale(min(smoothingShare, maxSmoothing.Div(size)))
}
