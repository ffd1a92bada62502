package bikes

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// The times of the safe zone, in ticks from the start of a round.
const (
	// ZoneCloses is when the zone starts to shrink.
	ZoneCloses = Countdown + 30*tick.Second
	// ZoneGone is when nothing is left of it.
	ZoneGone = Countdown + 52*tick.Second
)

// zoneDamageTicks is the time outside the zone that costs one hit.
const zoneDamageTicks = tick.Second * 3 / 2

// Zone returns the part of a that is safe at the tick now.
func (a *Arena) Zone(now tick.Count) fixed.Box {
	ticksLeft := max(0, ZoneGone-max(now, ZoneCloses))
	scale := fixed.Num(ticksLeft).Div(fixed.Num(ZoneGone - ZoneCloses))
	return fixed.BoxAt(a.Bounds().Centre(), a.Bounds().Size().Scale(scale))
}

// InZone reports whether a bike at pos is safe in zone.
func InZone(zone fixed.Box, pos fixed.Vec) bool {
	offset := pos.Sub(zone.Centre())
	size := zone.Size()
	return 2*offset.X.Abs() < size.X && 2*offset.Y.Abs() < size.Y
}

func (r *Round) applyZoneDamage() {
	zone := r.Arena.Zone(r.Now)
	for seat, bike := range r.Bikes {
		if bike.Health == 0 || InZone(zone, bike.Pos) {
			continue
		}
		r.ticksOutsideZone[seat]++
		if r.ticksOutsideZone[seat]%zoneDamageTicks == 0 {
			r.damage(Seat(seat), Shot{Seat: Nobody, Fired: r.Now})
		}
	}
}
