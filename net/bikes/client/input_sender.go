package client

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// inputSender sends the player's input: over TCP when it changes, and over UDP at a steady
// rate with all that the server has yet to play. What goes over TCP is complete by itself.
type inputSender struct {
	// As last sent over TCP:
	roundID   uint8
	lastTick  tick.Count
	lastInput bikes.Input
	wantTCP   bool

	sendIn  tick.Count // until the next periodic message
	message wire.Inputs
	encoded []byte
}

// sendDue is called once a tick, after prediction.
func (s *inputSender) sendDue(conn *connection, p *predictor) {
	v := p.view
	if s.roundID != v.RoundID {
		s.roundID = v.RoundID
		s.lastTick = 0
		s.lastInput = bikes.Input{}
	}
	s.sendIn--
	periodic := s.sendIn <= 0
	input := p.at(v.Now).input
	changed := p.hasBike() && input != s.lastInput || s.wantTCP != v.UDPBlocked
	if changed || periodic && v.UDPBlocked {
		conn.stream.Send(s.encode(conn, p, max(s.lastTick, p.serverBikeTick)))
		s.lastTick = v.Now
		s.lastInput = input
		s.wantTCP = v.UDPBlocked
	}
	if periodic {
		s.sendIn = wire.SendTicks
		datagram := s.encode(conn, p, p.serverBikeTick)
		_, _ = conn.socket.WriteToUDPAddrPort(datagram, conn.remote) // a failure is a lost packet
	}
}

// encode returns a message with the inputs after a tick. It is valid until the next call.
func (s *inputSender) encode(conn *connection, p *predictor, after tick.Count) []byte {
	v := p.view
	m := &s.message
	m.Token = conn.Token
	m.RoundID = v.RoundID
	m.WantTCP = v.UDPBlocked
	m.Events = p.eventsReceived
	m.From = max(after, v.Now-historyTicks) + 1
	for m.Count = 0; p.hasBike() && m.From+m.Count <= v.Now; m.Count++ {
		m.Ticks[m.Count] = p.at(m.From + m.Count).input
	}
	s.encoded = m.Append(s.encoded[:0])
	return s.encoded
}
