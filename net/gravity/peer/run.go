package peer

import (
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels/packet"
)

// run is one attempt at a level. Each peer steps only its own body.
type run struct {
	world *gravity.World
	state gravity.State
	steer gravity.Steer
	ghost ghost
	// A run stands still when it has lost the partner, and while the partner has lost it.
	interrupted, awaited bool
	behind               float64 // ticks by which this clock trails the partner's, smoothed
}

func (r *run) paused() bool { return r.interrupted || r.awaited }

func (s *session) begin() {
	s.run, s.played = &run{world: s.world, state: s.world.Start()}, true
	s.run.ghost.state = s.run.state
	s.view.Self().Ready, s.ask = true, "" // a swap that came too late would be granted over the results
	s.view.StartAttempt(s.world, &s.run.state)
}

// join takes in the report of a partner who is playing, and starts to play if need be.
func (s *session) join(r *received, player *thing) {
	me, fresh := s.view.Me, s.run == nil
	if fresh {
		s.begin()
	}
	state := &s.run.state
	state.Merge(sharedOf(r, me.Other()))
	s.run.awaited = r.Resume != nil
	s.keepTime(r.Now, fresh)
	if fresh && r.Resume != nil {
		state.Bodies[me].Deaths, state.Effects[me].Version = r.Resume.Deaths, r.Resume.Hold+1
		state.Place(me, vec(r.Resume.Checkpoint))
	}
	s.run.interrupted = false
	if player != nil {
		s.hearBody(r, player)
	}
	if r.Arrived == [2]bool{true, true} {
		s.view.Confirmed = true
		s.view.PartnerConfirmed = !r.Unconfirmed
	}

	p := s.view.Partner()
	if at, shown := vec(r.Mark), r.Mark != [2]float64{}; at != p.Mark.At || shown != p.Mark.Shown {
		p.Mark = model.Mark{At: at, Shown: shown}
	}
	p.Signal = r.Signal && uint32(r.GravityDirection) == state.Flips
}

// keepTime lets the clock that is behind catch up, a tick at a time unless play is only starting.
func (s *session) keepTime(theirs tick.Count, starting bool) {
	const tolerance, smoothing = 2.5, 8
	now := &s.run.state.Now
	gap := theirs + tick.In(s.trips.oneWay()) - *now
	switch {
	case s.complete() || s.run.paused(): // a stopped clock gains nothing on the way here
		*now = max(*now, theirs)
	case starting:
		*now += max(0, gap)
	case gap > tick.Second: // this process was stalled, and the report may have waited here since
		*now = max(*now, theirs)
	default:
		if s.run.behind += (float64(gap) - s.run.behind) / smoothing; s.run.behind > tolerance {
			*now++
			s.run.behind--
		}
	}
}

func (s *session) hearBody(r *received, player *thing) {
	l := s.view.Me.Other()
	b := &s.run.state.Bodies[l]
	b.Pos, b.Vel, b.Checkpoint = player.Box.Centre(), vec(r.Body.Velocity), vec(r.Body.Checkpoint)
	b.Deaths, b.Dead = r.Body.Deaths, r.Body.Dead
	b.Riding = min(r.Body.Riding, int32(len(s.run.world.Objects())))
	b.Grounded, b.Waiting = !r.Body.Airborne, r.Body.Waiting
	if uint32(r.GravityDirection) != s.run.ghost.state.Flips {
		b.FlippedAt = s.run.state.Now
	}
	s.run.ghost.correct(l, b, r)
}

func (s *session) play(in gravity.Input) {
	r, me := s.run, s.view.Me
	r.interrupted = r.interrupted || s.silence() >= lostAfter
	if !r.paused() && !s.complete() {
		r.steer = in.Steer
		r.world.Step(&r.state, me, in)
		r.state.Now++
		r.ghost.step(r.world, &r.state, me.Other())
	}
	s.view.Self().Body = r.state.Bodies[me]
	s.view.Partner().Body = r.ghost.glide(r.world, &r.state, me.Other())
}

func sharedOf(r *received, sender gravity.Launcher) gravity.Shared {
	shared := gravity.Shared{
		Flips: uint32(r.GravityDirection), Levers: r.Levers, Arrived: r.Arrived,
		Gems: marksOf(r.Gems), Broken: marksOf(r.Broken),
	}
	hold := &shared.Effects[sender]
	hold.Version, hold.Plates = r.Hold, r.Plates
	for i, tread := range r.Crumbles {
		hold.Crumbles[i] = gravity.CrumbleStep{ID: tread[0], At: tick.Count(tread[1])}
	}
	return shared
}

// tell adds the run to a report, whose slices it reuses.
func (r *run) tell(m *message, me gravity.Launcher) {
	state, hold := &r.state, &r.state.Effects[me]
	m.GravityDirection, m.Now, m.Levers, m.Arrived = int32(state.Flips), state.Now, state.Levers, state.Arrived
	m.Gems, m.Broken = appendMarks(m.Gems, state.Gems), appendMarks(m.Broken, state.Broken)
	m.Hold, m.Plates = hold.Version, hold.Plates
	for _, tread := range hold.Crumbles {
		if tread.ID != 0 {
			m.Crumbles = append(m.Crumbles, [2]int32{tread.ID, int32(tread.At)})
		}
	}
	if theirs := &state.Bodies[me.Other()]; r.interrupted {
		m.Resume = &resumption{packet.Metres(theirs.Checkpoint), theirs.Deaths, state.Effects[me.Other()].Version}
	}
}

func (r *run) tellBody(me gravity.Launcher) bodyReport {
	b := &r.state.Bodies[me]
	return bodyReport{
		Velocity: packet.Metres(b.Vel), Steer: r.steer, Checkpoint: packet.Metres(b.Checkpoint),
		Deaths: b.Deaths, Dead: b.Dead, Airborne: !b.Grounded, Waiting: b.Waiting, Riding: b.Riding,
	}
}
