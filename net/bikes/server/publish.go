package server

import (
	"flipfire/game/bikes"
	"flipfire/net/bikes/wire"
)

// announceMatch tells everyone the state of play over TCP, with every event that they lack,
// so that none is lost with the end of a round. A match that nobody is playing is paused.
func (r *room) announceMatch() {
	r.server.listed = nil
	present := r.find(func(m *member) bool { return m.Seat != bikes.Nobody && m.conn != nil })
	r.pauseAsked = r.pauseAsked && len(r.members) == 1
	r.match.Paused = r.match.Phase != wire.Waiting && (present == nil || r.pauseAsked)
	r.broadcast(wire.Notice{Match: &r.match})
	for _, m := range r.members {
		if m.conn != nil && r.match.Phase.Live() {
			r.streamSnapshots(m)
		}
	}
	if r.running() {
		r.server.wake()
	}
}

func (r *room) sendSnapshots() {
	repeatAll := r.round.Now/wire.SendTicks%(eagerRepeats+1) == 0
	for _, m := range r.members {
		c := m.conn
		if c == nil {
			continue
		}
		if c.udpTicks > 0 {
			c.udpTicks -= wire.SendTicks
			first := c.events
			if !repeatAll {
				first = max(first, r.eventsSent[0])
			}
			// A failed send is a lost packet.
			size, _ := c.door.socket.WriteToUDPAddrPort(r.encodeSnapshot(m, first), c.udp)
			r.server.stats.BytesSent += uint64(size)
		}
		if c.wantTCP {
			r.streamSnapshots(m)
		}
	}
	copy(r.eventsSent[:], r.eventsSent[1:])
	r.eventsSent[eagerRepeats-1] = len(r.round.Events)
}

// streamSnapshots sends a snapshot over TCP, or several if the events need them.
// What goes by TCP needs no acknowledgement.
func (r *room) streamSnapshots(m *member) {
	for c, more := m.conn, true; more; more = c.events < len(r.round.Events) {
		c.send(r.encodeSnapshot(m, c.events))
		c.events = min(c.events+wire.MaxEvents, len(r.round.Events))
	}
}

// encodeSnapshot returns bytes that are valid until it is next called, in any room.
func (r *room) encodeSnapshot(m *member, firstEvent int) []byte {
	s := &r.server.snapshot
	s.Tag, s.RoundID, s.Tick, s.Riders = m.token.Tag(), r.match.RoundID, r.round.Now, r.round.Riders
	s.Played, s.Reload = r.round.Now, 0
	if m.riding() {
		s.Played, s.Reload = r.round.Clocks[m.Seat], r.round.Riders[m.Seat].Reload
	}
	s.FirstEvent, s.EventCount = firstEvent, copy(s.Events[:], r.round.Events[firstEvent:])
	return s.Append(r.server.encoded)
}
