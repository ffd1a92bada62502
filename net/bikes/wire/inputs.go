package wire

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
)

// Inputs is a client's inputs and its acknowledgement of events. It depends on no other message,
// so copies may arrive over TCP or UDP, in any order:
//
//	version 1, token 8, round 1, flags 1, events 2, from 2, then runs of (input 1, ticks 1)
type Inputs struct {
	Token   Token
	RoundID uint8
	WantTCP bool // snapshots are not arriving by UDP
	Events  int  // how many of the round's events the client has
	From    tick.Count
	Count   tick.Count               // of Ticks in use
	Ticks   [InputWindow]bikes.Input // Ticks[0] is the input of the tick From
}

// Append returns b with m encoded after it.
func (m *Inputs) Append(b []byte) []byte {
	b = append(b, Version)
	b = append(b, m.Token[:]...)
	b = append(b, m.RoundID, bit(m.WantTCP))
	b = appendU16(b, m.Events)
	b = appendU16(b, m.From)
	for i, in := range m.Ticks[:m.Count] {
		if i == 0 || in != m.Ticks[i-1] {
			b = append(b, inputBits(in), 0)
		}
		b[len(b)-1]++
	}
	return b
}

// Decode sets m from a whole message.
func (m *Inputs) Decode(b []byte) error {
	r := reader{rest: b}
	r.require(r.u8() == Version)
	r.fill(m.Token[:])
	m.RoundID = r.u8()
	m.WantTCP = r.u8()&1 == 1
	m.Events = r.u16()
	m.From = r.tick()
	m.Count = 0
	for r.more() {
		in := r.input(r.u8())
		run := tick.Count(r.u8())
		r.require(run > 0 && m.Count+run <= InputWindow)
		for ; run > 0 && !r.bad; run-- {
			m.Ticks[m.Count] = in
			m.Count++
		}
	}
	return r.err()
}
