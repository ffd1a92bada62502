package wire

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
)

// Snapshot is a round at one tick, for one client. The bikes are whole and exact, because
// four of them cost less than the bookkeeping of a delta would:
//
//	version 1, tag 4, round 1, tick 2, played 2, reload 1, first event 2
//	four of: health, stalled and input 1, x 2, y 2, heading 1, gear 1
//	any of:  kind and seats 1, fired 2, and for a shot x 2, y 2, heading 1
type Snapshot struct {
	Tag     [4]byte
	RoundID uint8
	Tick    tick.Count
	// Played and Reload are the clock and the reload of the client's own bike. Riders carry no Reload.
	Played, Reload tick.Count
	Bikes          [bikes.MaxSeats]bikes.BikeState

	FirstEvent int // the place of Events[0] among the round's events
	EventCount int
	Events     [MaxEvents]bikes.Event
}

// Append returns b with s encoded after it.
func (s *Snapshot) Append(b []byte) []byte {
	b = append(append(append(b, Version), s.Tag[:]...), s.RoundID)
	b = appendU16(appendU16(b, s.Tick), s.Played)
	b = appendU16(append(b, byte(s.Reload)), s.FirstEvent)
	for _, rider := range s.Bikes {
		b = append(b, byte(rider.Health)<<6|bit(rider.Stalled)<<5|inputBits(rider.Input))
		b = append(appendPos(b, rider.Pos), bit(rider.Clockwise)<<7|byte(rider.Heading), byte(rider.Gear))
	}
	for _, event := range s.Events[:s.EventCount] {
		b = appendU16(append(b, bit(event.Hit)<<7|byte(event.Victim)<<3|byte(event.Seat+1)), event.Fired)
		if !event.Hit {
			b = append(appendPos(b, event.From), byte(event.Heading))
		}
	}
	return b
}

// Decode sets s from a whole message.
func (s *Snapshot) Decode(b []byte) error {
	r := reader{rest: b}
	r.require(r.u8() == Version)
	r.fill(s.Tag[:])
	s.RoundID, s.Tick, s.Played, s.Reload, s.FirstEvent = r.u8(), r.tick(), r.tick(), tick.Count(r.u8()), r.u16()
	r.require(s.Played <= s.Tick)
	for seat := range s.Bikes {
		s.Bikes[seat] = r.rider()
	}
	for s.EventCount = 0; r.more() && s.EventCount < MaxEvents; s.EventCount++ {
		s.Events[s.EventCount] = r.event()
	}
	r.require(len(r.rest) == 0)
	return r.err()
}

func (r *reader) rider() bikes.BikeState {
	status, pos, heading, gear := r.u8(), r.pos(), r.u8(), bikes.Gear(r.u8())
	r.require(gear >= bikes.ReverseGear && gear <= bikes.TopGear)
	return bikes.BikeState{
		Bike:  bikes.Bike{Pos: pos, Heading: r.heading(heading & 0x7f), Clockwise: heading>>7 == 1, Gear: gear},
		Input: r.input(status), Health: int8(status >> 6), Stalled: status>>5&1 == 1,
	}
}

func (r *reader) event() (e bikes.Event) {
	kind := r.u8()
	e.Hit, e.Victim, e.Seat, e.Fired = kind>>7 == 1, bikes.Seat(kind>>3&3), bikes.Seat(kind&7)-1, r.tick()
	r.require(e.Seat < bikes.MaxSeats && (e.Hit || e.Seat != bikes.Nobody))
	if !e.Hit {
		e.From, e.Heading = r.pos(), r.heading(r.u8())
	}
	return e
}
