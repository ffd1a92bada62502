package client

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// reporter tells the server of the player's input: over TCP when it changes, and over UDP
// at a steady rate with all that the server has yet to play. TCP alone is complete.
type reporter struct {
	// As last sent over TCP:
	roundID uint8
	reached tick.Count
	input   bikes.Input
	wantTCP bool

	wait    tick.Count // until the next steady report
	message wire.Inputs
	encoded []byte
}

func (p *reporter) report(conn *connection, r *round) {
	v := r.view
	if p.roundID != v.RoundID {
		p.roundID, p.reached, p.input = v.RoundID, 0, bikes.Input{}
	}
	p.wait--
	changed := r.riding() && r.at(v.Now).input != p.input
	if changed || p.wantTCP != v.UDPBlocked || p.wait <= 0 && v.UDPBlocked {
		conn.stream.Send(p.encode(conn, r, max(p.reached, r.played)))
		p.reached, p.input, p.wantTCP = v.Now, r.at(v.Now).input, v.UDPBlocked
	}
	if p.wait <= 0 {
		p.wait = wire.SendTicks
		_, _ = conn.socket.WriteToUDPAddrPort(p.encode(conn, r, r.played), conn.remote) // a failure is a lost packet
	}
}

// encode returns a message with the inputs after a tick.
func (p *reporter) encode(conn *connection, r *round, after tick.Count) []byte {
	v, m := r.view, &p.message
	m.Token, m.RoundID, m.WantTCP, m.Events = conn.Token, v.RoundID, v.UDPBlocked, r.events
	m.From, m.Count = max(after, v.Now-historyTicks)+1, 0
	for ; r.riding() && m.From+m.Count <= v.Now; m.Count++ {
		m.Ticks[m.Count] = r.at(m.From + m.Count).input
	}
	p.encoded = m.Append(p.encoded[:0])
	return p.encoded
}
