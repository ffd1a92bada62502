package peer

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/gravity/transport"
)

// applyPacket takes in the objects and the report of a packet that has the token.
// It reports whether the packet was the newest report of this epoch.
func (s *session) applyPacket(r *received) bool {
	if r.Epoch != s.epoch.number || s.epoch.number == 0 {
		return false
	}
	player, ok := s.transfer.receive(r, s.view.Me.Other())
	if !ok {
		s.socket.CountDropped(1)
		return false
	}
	if !r.isReport() || r.PacketID <= s.epoch.partnerReportID {
		return false
	}
	s.applyReport(r, player)
	return true
}

// applyReport takes in the partner's newest report. Player is nil if the report has no body.
func (s *session) applyReport(r *received, player *transport.Object) {
	s.epoch.partnerReportID = r.PacketID
	s.epoch.partnerStage = r.Stage
	s.view.Partner().Ready = r.Ready
	s.view.PartnerOnResult = false
	s.pairing.rtt.reportReceived(r)
	s.view.Ping = s.pairing.rtt.average
	if s.transfer.out != nil {
		s.transfer.out.acknowledge(r.AckedCount, r.AckBits)
	}
	if r.Stage == stagePlaying && s.transfer.world != nil {
		s.mergePlay(r, player)
	}
}

// mergePlay takes in the report of a partner who is playing, and starts an attempt if there is none.
func (s *session) mergePlay(r *received, player *transport.Object) {
	starting := s.attempt == nil
	if starting {
		s.startAttempt()
	}
	a := s.attempt
	partner := s.view.Me.Other()
	a.mergeFlipsAndSharedState(r, partner)
	a.partnerResuming = r.Resume != nil
	s.mergeClock(r.Now, starting)
	if starting && r.Resume != nil {
		a.restoreOwnBody(r.Resume, s.view.Me)
	}
	a.partnerLost = false // only now, since mergeClock must see the pause that this report ends
	if player != nil {
		a.updatePartnerBody(r, player.Box.Centre(), partner)
	}
	if r.bothArrived() {
		s.view.Confirmed = true
		s.view.PartnerConfirmed = !r.Unconfirmed
	}
	s.updateMarkAndSignal(r)
}

// mergeFlipsAndSharedState merges the partner's flips, switches, gems, glass and arrivals into ours.
// Each only advances, so two flips made at once count as one: see gravity.Shared.Merge.
func (a *attempt) mergeFlipsAndSharedState(r *received, partner gravity.Launcher) {
	reported := gravity.Shared{
		Flips:   r.flipCount(),
		Levers:  r.Levers,
		Gems:    parseBitset(r.Gems),
		Broken:  parseBitset(r.Broken),
		Arrived: r.Arrived,
	}
	effects := &reported.Effects[partner]
	effects.Version = r.EffectsVersion
	effects.Plates = r.Plates
	for i, step := range r.Crumbles {
		effects.Crumbles[i] = gravity.CrumbleStep{ID: step[0], At: tick.Count(step[1])}
	}
	a.state.Merge(reported)
}

// mergeClock lets the level's clock catch up with the partner's, and never sets it back.
// In steady play it gains one tick at a time, so that moving objects do not jump.
func (s *session) mergeClock(partnerNow tick.Count, starting bool) {
	const (
		toleratedLag = 2.5 // ticks
		smoothing    = 8   // reports
	)
	a := s.attempt
	lag := partnerNow + tick.In(s.pairing.rtt.oneWay()) - a.state.Now
	switch {
	case s.complete() || a.paused(): // the partner's clock has stopped, so the report's delay is not added
		a.state.Now = max(a.state.Now, partnerNow)
	case starting:
		a.state.Now += max(0, lag)
	case lag > tick.Second: // this process was stalled, and the report may have been queued since then
		a.state.Now = max(a.state.Now, partnerNow)
	default:
		a.clockLag += (float64(lag) - a.clockLag) / smoothing
		if a.clockLag > toleratedLag {
			a.state.Now++
			a.clockLag--
		}
	}
}

// restoreOwnBody gives a restarted process the checkpoint and deaths that its partner remembers.
func (a *attempt) restoreOwnBody(saved *resumeReport, me gravity.Launcher) {
	a.state.Bodies[me].Deaths = saved.Deaths
	a.state.Effects[me].Version = saved.EffectsVersion + 1 // or the partner would keep those of the old process
	a.state.Place(me, toVec(saved.Checkpoint))
}

func (a *attempt) updatePartnerBody(r *received, pos fixed.Vec, partner gravity.Launcher) {
	body := &a.state.Bodies[partner]
	body.Pos = pos
	body.Vel = toVec(r.Body.Velocity)
	body.Checkpoint = toVec(r.Body.Checkpoint)
	body.Deaths = r.Body.Deaths
	body.RespawnTicks = r.Body.RespawnTicks
	body.Riding = min(r.Body.Riding, int32(len(a.world.Objects())))
	body.Grounded = !r.Body.Airborne
	body.Waiting = r.Body.Waiting
	if r.flipCount() != a.predictor.state.Flips {
		body.FlippedAt = a.state.Now
	}
	a.predictor.correct(partner, body, r)
}

func (s *session) updateMarkAndSignal(r *received) {
	partner := s.view.Partner()
	mark := model.Mark{At: toVec(r.Mark), Shown: r.Mark != [2]float64{}}
	if mark.At != partner.Mark.At || mark.Shown != partner.Mark.Shown { // an unchanged mark keeps its age
		partner.Mark = mark
	}
	// A flip that the partner has yet to receive has already lowered its signal.
	partner.Signal = r.Signal && r.flipCount() == s.attempt.state.Flips
}
