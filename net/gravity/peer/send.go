package peer

import (
	"cmp"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/gravity/transport"
)

// sender is the state of the stream of packets to the partner. A report goes out every heartbeatInterval,
// and sooner when the urgentState changes, as long as that keeps within maxBytesPerSecond.
type sender struct {
	builder      packetBuilder
	lastPacketID int64
	budget       int // bytes that may be sent: a token bucket, which a heartbeat may overdraw

	lastReportAt tick.Count
	lastReported urgentState

	lastPos      fixed.Vec  // of our body
	lastChangeAt tick.Count // when it last moved, or the urgentState changed
	lastBodyAt   tick.Count // when a report last had it

	// Buffers for the slices of a report, so that steady play allocates nothing.
	got, gems, broken []byte
	crumbles          [][2]int32
}

// urgentState is what the partner cannot predict, so that a change in it should be reported at once.
type urgentState struct {
	epoch           uint32
	stage           stage
	request         model.GuestRequest
	ready, signal   bool
	objectsReceived int
	mark            fixed.Vec
	shared          gravity.Shared
	steer           gravity.Steer
	dead, waiting   bool
	partnerLost     bool
	confirmed       bool
}

func (s *session) stage() stage {
	switch {
	case s.transfer.world == nil:
		return stageReceiving
	case s.attempt == nil:
		return stageLoaded
	default:
		return stagePlaying
	}
}

func (s *session) urgentState() urgentState {
	self := s.view.Self()
	u := urgentState{
		epoch:   s.epoch.number,
		stage:   s.stage(),
		request: s.epoch.request,
		ready:   self.Ready,
		signal:  self.Signal,
		mark:    self.Mark.At,
	}
	if in := s.transfer.in; in != nil {
		u.objectsReceived = in.count
	}
	if a := s.attempt; a != nil {
		u.shared = a.state.Shared
		u.steer = a.steer
		u.dead = self.Body.RespawnTicks > 0
		u.waiting = self.Body.Waiting
		u.partnerLost = a.partnerLost
		u.confirmed = s.view.Confirmed
	}
	return u
}

// sendDue sends the report and the objects that are due. Call it once a tick.
func (s *session) sendDue() {
	s.sender.budget = min(MaxDatagram, s.sender.budget+maxBytesPerSecond/int(tick.Second))
	if body := &s.view.Self().Body; body.Pos != s.sender.lastPos || body.RespawnTicks > 0 {
		s.sender.lastPos = body.Pos
		s.sender.lastChangeAt = s.clock
	}
	if s.reportDue() {
		s.sendReport(false)
	}
	out := s.transfer.out
	if out == nil {
		return
	}
	if out.allAcked() {
		out.scheduleRefreshes()
	} else if s.silence() < lostAfter {
		s.sendObjects()
	}
}

func (s *session) reportDue() bool {
	elapsed := s.clock - s.sender.lastReportAt
	if elapsed >= heartbeatInterval {
		return true
	}
	withinBudget := s.sender.budget > 0 || s.attempt == nil // only play is limited
	return elapsed >= minReportInterval && withinBudget && s.urgentState() != s.sender.lastReported
}

// nextHeader returns the fields that every packet of a pairing has, with a new packet id.
func (s *session) nextHeader() message {
	s.sender.lastPacketID++
	m := message{Token: s.pairing.token, Epoch: s.epoch.number}
	m.PacketID = s.sender.lastPacketID
	if out := s.transfer.out; out != nil {
		m.IDs = transport.PlayerNumber + len(out.objects)
	}
	if s.attempt != nil {
		m.GravityDirection = int32(s.attempt.state.Flips)
	}
	return m
}

// sendMessage sends a message that has no objects, padded to at least minSize bytes.
func (s *session) sendMessage(m message, minSize int) {
	s.socket.Send(s.sender.builder.HeaderOnly(m, minSize), s.partnerAddr)
}

func (s *session) sendBye() {
	for range byeCopies {
		s.sendReport(true)
	}
}

func (s *session) sendReport(bye bool) {
	urgent := s.urgentState()
	if urgent != s.sender.lastReported {
		s.sender.lastChangeAt = s.clock
	}
	m := s.nextHeader()
	m.Bye = bye
	m.Stage = urgent.stage
	m.Request = urgent.request
	m.Ready = urgent.ready
	m.Echo = s.pairing.rtt.reportSent(m.PacketID)
	s.reportTransfer(&m.report)
	playing := m.Stage == stagePlaying
	if playing {
		s.reportAttempt(&m.report)
	}
	withBody := playing && s.bodyDue()
	if withBody {
		m.Body = s.attempt.bodyReport(s.view.Me)
		s.sender.lastBodyAt = s.clock
	}

	builder := &s.sender.builder
	builder.Begin(m, MaxDatagram)
	if withBody {
		builder.AddPlayer(s.view.Me, &s.attempt.state.Bodies[s.view.Me])
	}
	// Refreshes leave half of the budget for urgent reports.
	if out := s.transfer.out; out != nil && s.sender.budget > MaxDatagram/2 {
		out.addRefreshes(builder, s.view.Me)
	}
	datagram := builder.Finish()
	s.socket.Send(datagram, s.partnerAddr)
	s.sender.lastReportAt = s.clock
	s.sender.lastReported = urgent
	s.sender.budget = max(-MaxDatagram, s.sender.budget-len(datagram))
}

// bodyDue reports whether our body goes in this report.
func (s *session) bodyDue() bool {
	changedLately := s.clock-s.sender.lastChangeAt <= bodyRefresh
	refreshDue := s.clock-s.sender.lastBodyAt >= bodyRefresh
	return changedLately || refreshDue || s.complete() // any report may be the one that confirms a result
}

// reportTransfer fills in which of the partner's objects have arrived.
func (s *session) reportTransfer(r *report) {
	in := s.transfer.in
	if in == nil {
		r.SendsOwnPart = s.transfer.bringsOwnPart
		return
	}
	s.sender.got = in.appendGotBits(s.sender.got[:0])
	r.AckedCount = in.have
	r.AckBits = s.sender.got
}

// reportAttempt fills in the state of play, apart from our body. It is the counterpart of mergePlay.
func (s *session) reportAttempt(r *report) {
	state := &s.attempt.state
	effects := &state.Effects[s.view.Me]
	s.sender.gems = appendBitset(s.sender.gems[:0], state.Gems)
	s.sender.broken = appendBitset(s.sender.broken[:0], state.Broken)
	s.sender.crumbles = s.sender.crumbles[:0]
	for _, step := range effects.Crumbles {
		if step.ID != 0 {
			s.sender.crumbles = append(s.sender.crumbles, [2]int32{step.ID, int32(step.At)})
		}
	}
	r.Now = state.Now
	r.Levers = state.Levers
	r.Gems = s.sender.gems
	r.Broken = s.sender.broken
	r.Arrived = state.Arrived
	r.EffectsVersion = effects.Version
	r.Plates = effects.Plates
	r.Crumbles = s.sender.crumbles
	r.Unconfirmed = s.complete() && !s.view.Confirmed

	self := s.view.Self()
	r.Signal = self.Signal
	if self.Mark.Shown {
		r.Mark = packet.Metres(self.Mark.At)
	}
	if s.attempt.partnerLost {
		partner := s.view.Me.Other()
		r.Resume = &resumeReport{
			Checkpoint:     packet.Metres(state.Bodies[partner].Checkpoint),
			Deaths:         state.Bodies[partner].Deaths,
			EffectsVersion: state.Effects[partner].Version,
		}
	}
}

func (a *attempt) bodyReport(me gravity.Launcher) bodyReport {
	body := &a.state.Bodies[me]
	return bodyReport{
		Velocity:     packet.Metres(body.Vel),
		Steer:        a.steer,
		Checkpoint:   packet.Metres(body.Checkpoint),
		Deaths:       body.Deaths,
		RespawnTicks: body.RespawnTicks,
		Airborne:     !body.Grounded,
		Waiting:      body.Waiting,
		Riding:       body.Riding,
	}
}

// sendObjects sends a burst of the objects that have not been sent yet, or not acknowledged in time.
func (s *session) sendObjects() {
	const assumedPing = 300 * time.Millisecond // until it has been measured
	ping := cmp.Or(s.view.Ping, assumedPing)
	resendAt := s.clock + tick.In(ping*5/4) + 2*heartbeatInterval

	out := s.transfer.out
	builder := &s.sender.builder
	i, due := out.nextDue(0, s.clock)
	for sent := 0; due && sent < transferBurst; sent++ {
		builder.Begin(s.nextHeader(), MaxDatagram)
		for due && builder.AddObject(s.view.Me, out.objects, i) {
			out.dueAt[i] = resendAt
			i, due = out.nextDue(i, s.clock)
		}
		s.socket.Send(builder.Finish(), s.partnerAddr)
	}
}
