package controls

import (
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/ui/term"
)

const (
	// nudgeTicks is how long either launcher must steer to move by one column.
	nudgeTicks tick.Count = 4
	// flipDelay is how long a flip waits if its press may be the first repeat of a held key.
	flipDelay = tick.Count(term.RepeatWait / tick.Interval)
)

// Gravity returns the input for this tick, and starts the next.
func (p *Pad) Gravity() (in gravity.Input) {
	p.unlatchIfRepeatsEnded()
	for _, key := range p.pressed {
		switch key.action {
		case Left, Right:
			p.latched = key.action
		case Down, Stop:
			p.latched = None
		case NudgeLeft, NudgeRight:
			p.latched = None
			p.addTimedMove(horizontal[key.action], nudgeTicks)
		case Fire, Up:
			if p.pressFlip(key) {
				in.Flip = true
			}
		case Respawn:
			in.Respawn = true
			p.latched = None
		}
	}
	if p.flipCountdown == 1 {
		in.Flip = true
	}
	if p.flipCountdown > 0 {
		p.flipCountdown--
	}
	in.Steer = gravity.Steer(p.steering())
	p.endTick()
	return in
}

// pressFlip reports whether a press flips at once. A repeat never flips. A press that may be
// the first repeat flips after flipDelay, unless the second has come by then.
func (p *Pad) pressFlip(key press) bool {
	isRepeat := key.Repeat || p.repeats.isRepeating() && p.repeats.action == key.action
	if isRepeat {
		p.flipCountdown = 0
		return false
	}
	if key.MayRepeat {
		p.flipCountdown = flipDelay + 1
		return false
	}
	return true
}
