package peer

import (
	"cmp"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels/packet"
)

// pacing decides when to send. A report goes out every heartbeat, and at once when there is
// news, as long as that keeps within steadyBytes.
type pacing struct {
	lastID   int64
	roomAt   tick.Count // when a host next repeats its room
	reportAt tick.Count // when the last was sent
	told     news
	credit   int // bytes

	pos             fixed.Vec
	movedAt, bodyAt tick.Count

	got, gems, broken []byte
	crumbles          [][2]int32
}

// news is what the partner cannot guess, and should hear of at once.
type news struct {
	epoch         uint32
	stage         stage
	ask           model.GuestRequest
	ready, signal bool
	arrived       int // objects
	mark          fixed.Vec
	shared        gravity.Shared
	steer         gravity.Steer
	dead, waiting bool
	interrupted   bool
	confirmed     bool
}

func (s *session) stage() stage {
	switch {
	case s.world == nil:
		return stageReceiving
	case s.run == nil:
		return stageLoaded
	}
	return stagePlaying
}

func (s *session) news() news {
	me := s.view.Self()
	n := news{epoch: s.epoch, stage: s.stage(), ask: s.ask, ready: me.Ready, signal: me.Signal, mark: me.Mark.At}
	if s.in != nil {
		n.arrived = s.in.count
	}
	if s.run != nil {
		n.interrupted = s.run.interrupted
		n.confirmed = s.view.Confirmed
		n.shared, n.steer, n.dead, n.waiting = s.run.state.Shared, s.run.steer, me.Body.Dead > 0, me.Body.Waiting
	}
	return n
}

// speak sends what is due in this tick.
func (s *session) speak() {
	p := &s.pacing
	p.credit = min(MaxDatagram, p.credit+steadyBytes/int(tick.Second))
	if body := &s.view.Self().Body; body.Pos != p.pos || body.Dead > 0 {
		p.pos, p.movedAt = body.Pos, s.clock
	}
	since := s.clock - p.reportAt
	if since >= heartbeat || since >= minGap && (p.credit > 0 || s.run == nil) && s.news() != p.told {
		s.sendReport(false)
	}
	switch {
	case s.out == nil:
	case s.out.done():
		s.out.accrue()
	case s.silence() < lostAfter:
		s.sendObjects()
	}
}

func (s *session) header() message {
	s.pacing.lastID++
	m := message{Token: s.token, Epoch: s.epoch}
	m.PacketID = s.pacing.lastID
	if s.out != nil {
		m.IDs = playerNumber + len(s.out.objects)
	}
	if s.run != nil {
		m.GravityDirection = int32(s.run.state.Flips)
	}
	return m
}

func (s *session) sendReport(bye bool) {
	p, me, now := &s.pacing, s.view.Self(), s.news()
	if now != p.told {
		p.movedAt = s.clock
	}
	m := s.header()
	m.Bye, m.Stage, m.Ask, m.Ready, m.Echo = bye, now.stage, s.ask, me.Ready, s.trips.speak(m.PacketID)
	m.Brings = s.brings && s.in == nil
	m.Gems, m.Broken, m.Crumbles = p.gems[:0], p.broken[:0], p.crumbles[:0]
	if s.in != nil {
		p.got = s.in.appendGot(p.got[:0])
		m.Have, m.Got = s.in.have, p.got
	}
	withBody := false
	if m.Stage == stagePlaying {
		s.run.tell(&m, s.view.Me)
		m.Unconfirmed = s.complete() && !s.view.Confirmed
		if m.Signal = me.Signal; me.Mark.Shown {
			m.Mark = packet.Metres(me.Mark.At)
		}
		withBody = s.complete() || s.clock-p.movedAt <= bodyRefresh || s.clock-p.bodyAt >= bodyRefresh
	}
	if withBody {
		m.Body, p.bodyAt = s.run.tellBody(s.view.Me), s.clock
	}
	s.draft.begin(m, MaxDatagram)
	if withBody {
		s.draft.addPlayer(s.view.Me, &s.run.state.Bodies[s.view.Me])
	}
	if s.out != nil && p.credit > MaxDatagram/2 { // news comes first
		s.out.refresh(&s.draft, s.view.Me)
	}
	datagram := s.draft.finish()
	s.sock.send(datagram, s.to)
	p.reportAt, p.told, p.credit = s.clock, now, max(-MaxDatagram, p.credit-len(datagram))
	p.gems, p.broken, p.crumbles = m.Gems, m.Broken, m.Crumbles
}

// sendObjects sends a burst of those that have not been acknowledged in good time.
func (s *session) sendObjects() {
	const unmeasuredTrip = 300 * time.Millisecond
	again := s.clock + tick.In(cmp.Or(s.view.Ping, unmeasuredTrip)*5/4) + 2*heartbeat
	i, due := s.out.nextDue(0, s.clock)
	for sent := 0; due && sent < transferBurst; sent++ {
		s.draft.begin(s.header(), MaxDatagram)
		for due && s.out.add(&s.draft, i, s.view.Me) {
			s.out.due[i] = again
			i, due = s.out.nextDue(i, s.clock)
		}
		s.sock.send(s.draft.finish(), s.to)
	}
}

// roundTrips measures the ping from the echoes in reports.
type roundTrips struct {
	sent     [64]stamp // our latest reports
	next     int
	heard    stamp // the partner's latest
	average  time.Duration
	shortest time.Duration
}

// oneWay returns how long a report takes to arrive. Reports that waited for a stalled process
// raise the average for a while, and must not put the level's clock forward.
func (t *roundTrips) oneWay() time.Duration {
	return min(t.average, t.shortest+clockAllowance) / 2
}

type stamp struct {
	id int64
	at time.Time
}

// speak notes a report that is being sent, and returns its echo.
func (t *roundTrips) speak(id int64) [2]int64 {
	now := time.Now()
	t.sent[t.next], t.next = stamp{id, now}, (t.next+1)%len(t.sent)
	if t.heard.at.IsZero() {
		return [2]int64{}
	}
	return [2]int64{t.heard.id, now.Sub(t.heard.at).Milliseconds()}
}

// hear notes a report that has arrived, and returns the ping.
func (t *roundTrips) hear(r *received) time.Duration {
	t.heard = stamp{r.PacketID, r.at}
	for _, sent := range &t.sent {
		if sent.id == r.Echo[0] && sent.id != 0 {
			whole := r.at.Sub(sent.at)
			held := time.Duration(max(0, min(r.Echo[1], whole.Milliseconds()))) * time.Millisecond
			trip := max(time.Microsecond, whole-held)
			if trip > maxRoundTrip {
				break
			}
			t.shortest = min(cmp.Or(t.shortest, trip), trip)
			t.average = cmp.Or(t.average, trip)
			t.average += (trip - t.average) / 8
		}
	}
	return t.average
}
