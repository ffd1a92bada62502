package server

import (
	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// pilot plays a client's inputs on its bike. It never guesses one, so the client's own
// prediction is never wrong: a bike with no input waits, and catches up later.
type pilot struct {
	inputs [wire.InputWindow]struct { // by tick, as a ring
		tick tick.Count
		bikes.Input
	}
	starved tick.Count // how long the bike has waited

	// Inputs come in bursts, so some are in hand at most ticks. Those that were in hand
	// for a whole second only add lag, and are played off as surplus.
	leastInHand, surplus tick.Count
}

// store keeps the inputs that follow the tick played. The first copy of each wins.
func (p *pilot) store(m *wire.Inputs, played tick.Count) {
	for t := max(m.From, played+1); t < m.From+m.Count && t <= played+wire.InputWindow; t++ {
		if slot := &p.inputs[t%wire.InputWindow]; slot.tick != t {
			slot.tick, slot.Input = t, m.Ticks[t-m.From]
		}
	}
}

// drive plays one tick of the round.
func (p *pilot) drive(round *bikes.Round, seat bikes.Seat) {
	clock := &round.Clocks[seat]
	*clock = max(*clock, round.Now-wire.MaxInputLag)
	inHand := tick.Count(0)
	for t := *clock + 1; t <= round.Now && p.inputs[t%wire.InputWindow].tick == t; t++ {
		inHand++
	}
	spend := min(inHand, max(1, min(maxSpend, inHand-maxCushion)))
	if p.surplus > 0 && spend == 1 && inHand > 1 {
		p.surplus--
		spend++
	}
	for range spend {
		round.Drive(seat, p.inputs[(*clock+1)%wire.InputWindow].Input)
	}
	if p.starved++; spend > 0 {
		p.starved = 0
	}
	round.Riders[seat].Stalled = p.starved > stallTicks
	if p.leastInHand = min(p.leastInHand, inHand-spend); round.Now%tick.Second == 0 {
		p.surplus, p.leastInHand = p.leastInHand, maxCushion
	}
}
