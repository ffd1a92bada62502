package controls

import (
	"slices"

	"flipfire/game/bikes"
)

const (
	// fireTicks is how long one press holds Fire. It spans the gap between repeats, and lets a tap
	// just before the end of a reload count.
	fireTicks = maxRepeatGap + 1
	// tapTurnTicks is how long one steering press turns without releases: a sixteenth of a circle.
	tapTurnTicks = 2 * bikes.TurnTicks
)

// Bikes returns the input for this tick, and starts the next.
func (p *Pad) Bikes() (in bikes.Input) {
	p.unlatchIfRepeatsEnded()
	for _, key := range p.pressed {
		p.pressInBikes(key.action)
	}
	fireHeld := slices.ContainsFunc(p.held, func(key press) bool { return key.action == Fire })
	in.Fire = fireHeld || p.fireTicksLeft > 0
	if p.fireTicksLeft > 0 {
		p.fireTicksLeft--
	}
	in.Drive = bikes.Drive(p.axis(Down, Up))
	in.Turn = bikes.Turn(p.steering())
	p.endTick()
	return in
}

func (p *Pad) pressInBikes(action Action) {
	switch action {
	case Stop:
		p.latched = None
	case Up:
		p.latched = Up
	case Down:
		if p.latched == Up {
			p.latched = None // the first press brakes, and the second reverses
		} else {
			p.latched = Down
		}
	case Fire:
		p.fireTicksLeft = fireTicks
	case NudgeLeft, NudgeRight:
		p.addTimedMove(horizontal[action], bikes.TurnTicks)
	case Left, Right:
		if p.Releases {
			return // the turn lasts while the key is held
		}
		p.addTimedMove(horizontal[action], tapTurnTicks)
		if p.repeats.isRepeating() {
			p.moveTicksLeft = max(p.repeats.gap+1, bikes.TurnTicks) // only until the next repeat is due
		}
	}
}
