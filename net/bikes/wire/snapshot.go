package wire

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
)

// Snapshot is a round at one tick, for one client. The bikes are sent in full, because
// four of them cost less than the bookkeeping of a delta would:
//
//	version 1, tag 4, round 1, tick 2, played 2, reload 1, first event 2
//	four of: health, stalled and input 1, x 2, y 2, heading 1, gear 1
//	any of:  kind and seats 1, fired 2, and for a shot x 2, y 2, heading 1
type Snapshot struct {
	Tag     [4]byte
	RoundID uint8
	Tick    tick.Count
	// Played and Reload are the clock and the reload of the client's own bike. Bikes carry no Reload.
	Played, Reload tick.Count
	Bikes          [bikes.MaxSeats]bikes.BikeState

	FirstEvent int // the place of Events[0] among the round's events
	EventCount int
	Events     [MaxEvents]bikes.Event
}

// Append returns b with s encoded after it.
func (s *Snapshot) Append(b []byte) []byte {
	b = append(b, Version)
	b = append(b, s.Tag[:]...)
	b = append(b, s.RoundID)
	b = appendU16(b, s.Tick)
	b = appendU16(b, s.Played)
	b = append(b, byte(s.Reload))
	b = appendU16(b, s.FirstEvent)
	for _, bike := range s.Bikes {
		b = append(b, byte(bike.Health)<<6|bit(bike.Stalled)<<5|inputBits(bike.Input))
		b = appendPos(b, bike.Pos)
		b = append(b, bit(bike.Clockwise)<<7|byte(bike.Heading), byte(bike.Gear))
	}
	for _, event := range s.Events[:s.EventCount] {
		b = append(b, bit(event.Hit)<<7|byte(event.Victim)<<3|byte(event.Seat+1))
		b = appendU16(b, event.Fired)
		if !event.Hit {
			b = appendPos(b, event.From)
			b = append(b, byte(event.Heading))
		}
	}
	return b
}

// Decode sets s from a whole message.
func (s *Snapshot) Decode(b []byte) error {
	r := reader{rest: b}
	r.require(r.u8() == Version)
	r.fill(s.Tag[:])
	s.RoundID = r.u8()
	s.Tick = r.tick()
	s.Played = r.tick()
	s.Reload = tick.Count(r.u8())
	s.FirstEvent = r.u16()
	r.require(s.Played <= s.Tick)
	for seat := range s.Bikes {
		s.Bikes[seat] = r.bike()
	}
	for s.EventCount = 0; r.more() && s.EventCount < MaxEvents; s.EventCount++ {
		s.Events[s.EventCount] = r.event()
	}
	r.require(len(r.rest) == 0)
	return r.err()
}

func (r *reader) bike() (b bikes.BikeState) {
	status := r.u8()
	b.Health = int8(status >> 6)
	b.Stalled = status>>5&1 == 1
	b.Input = r.input(status)
	b.Pos = r.pos()
	heading := r.u8()
	b.Clockwise = heading>>7 == 1
	b.Heading = r.heading(heading & 0x7f)
	b.Gear = bikes.Gear(r.u8())
	r.require(b.Gear >= bikes.ReverseGear && b.Gear <= bikes.TopGear)
	return b
}

func (r *reader) event() (e bikes.Event) {
	kind := r.u8()
	e.Hit = kind>>7 == 1
	e.Victim = bikes.Seat(kind >> 3 & 3)
	e.Seat = bikes.Seat(kind&7) - 1
	e.Fired = r.tick()
	r.require(e.Seat < bikes.MaxSeats && (e.Hit || e.Seat != bikes.Nobody))
	if !e.Hit {
		e.From = r.pos()
		e.Heading = r.heading(r.u8())
	}
	return e
}
