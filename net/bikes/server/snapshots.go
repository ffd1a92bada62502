package server

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

const (
	// udpTimeout is how long snapshots keep going to an address from which no datagram comes.
	udpTimeout = tick.Second * 2 / 5
	// eventRepeats is how many snapshots in a row carry a new event. After that, one in
	// eventRepeats+1 does until it is acknowledged, which keeps a long round trip cheap.
	eventRepeats = 3
	// joinHistory is how old a shot may be and still be sent to someone who joins during a round.
	joinHistory = 2 * tick.Second
)

// firstRecentEvent returns the index of the first event to send to a new connection.
func firstRecentEvent(round *bikes.Round) int {
	first := len(round.Events)
	for first > 0 && round.Events[first-1].Fired > round.Now-joinHistory {
		first--
	}
	return first
}

// publishTick follows each tick of a round. It calls Config.OnTick, and sends snapshots when they are due.
func (r *room) publishTick() {
	if onTick := r.server.config.OnTick; onTick != nil {
		onTick(r.code, &r.match.Round)
	}
	r.ticksToSnapshot--
	if r.ticksToSnapshot > 0 {
		return
	}
	r.ticksToSnapshot = wire.SendTicks
	for _, m := range r.members {
		if m.conn == nil {
			continue
		}
		if m.conn.udpTicksLeft > 0 {
			r.sendSnapshotByUDP(m)
		}
		if m.conn.wantTCP {
			r.sendSnapshotsByTCP(m)
		}
	}
	copy(r.eventsSent[:], r.eventsSent[1:])
	r.eventsSent[eventRepeats-1] = len(r.match.Round.Events)
}

func (r *room) sendSnapshotByUDP(m *member) {
	c := m.conn
	c.udpTicksLeft -= wire.SendTicks
	firstEvent := c.eventsAcked
	repeatAll := r.match.Round.Now/wire.SendTicks%(eventRepeats+1) == 0
	if !repeatAll {
		firstEvent = max(firstEvent, r.eventsSent[0])
	}
	// A failed send is a lost packet.
	size, _ := c.listener.udp.WriteToUDPAddrPort(r.encodeSnapshot(m, firstEvent), c.udpAddr)
	r.server.stats.BytesSent += uint64(size)
}

// sendSnapshotsByTCP sends one snapshot, or several if the events need them.
// What goes by TCP counts as acknowledged.
func (r *room) sendSnapshotsByTCP(m *member) {
	c := m.conn
	events := len(r.match.Round.Events)
	for {
		c.send(r.encodeSnapshot(m, c.eventsAcked))
		c.eventsAcked = min(c.eventsAcked+wire.MaxEvents, events)
		if c.eventsAcked == events {
			return
		}
	}
}

// encodeSnapshot returns bytes that are valid until it is next called, in any room.
func (r *room) encodeSnapshot(m *member, firstEvent int) []byte {
	round := &r.match.Round
	s := &r.server.snapshot
	s.Tag = m.token.Tag()
	s.RoundID = r.roundID()
	s.Tick = round.Now
	s.Bikes = round.Bikes
	s.Played = round.Now
	s.Reload = 0
	if seat := m.bike(); seat != bikes.Nobody {
		s.Played = round.BikeTicks[seat]
		s.Reload = round.Bikes[seat].Reload
	}
	s.FirstEvent = firstEvent
	s.EventCount = copy(s.Events[:], round.Events[firstEvent:])
	return s.Append(r.server.encoded)
}
