package controls

import (
	"slices"

	"flipfire/game/tick"
	"flipfire/ui/term"
)

// maxRepeatGap is the slowest auto-repeat that can be told from tapping: 120 ms.
const maxRepeatGap tick.Count = 7

// direction is -1, 0 or 1 along an axis.
type direction int8

// horizontal gives the direction of each action that steers.
var horizontal = map[Action]direction{Left: -1, Right: 1, NudgeLeft: -1, NudgeRight: 1}

// Pad is the state of one player's keys. In each tick, give it that tick's strokes and then call
// Gravity or Bikes once. The zero value is a pad for a terminal without key releases.
//
// Without releases, a press latches its key until the opposite key or the stop key is pressed.
// Auto-repeats show that a key is really down, so their end counts as its release.
type Pad struct {
	// Releases says that the terminal reports key releases.
	Releases bool

	now     tick.Count
	pressed []press       // in this tick
	held    []press       // with releases: the keys that are down, in the order pressed
	repeats repeatTracker // without releases
	latched Action        // without releases: the run or drive that continues

	// A timed move is a nudge, or the turn that one press makes without releases.
	moveDirection direction
	moveTicksLeft tick.Count

	fireTicksLeft tick.Count
	flipCountdown tick.Count // a delayed flip happens in the tick when this is 1
}

type press struct {
	term.Stroke
	action Action
}

// repeatTracker measures how fast the latest key is being pressed.
type repeatTracker struct {
	action Action
	lastAt tick.Count
	gap    tick.Count // between the last two presses
	count  int        // presses in a row that came within maxRepeatGap of the one before
}

func (r *repeatTracker) add(action Action, now tick.Count) {
	r.gap = now - r.lastAt
	r.lastAt = now
	if action == r.action && r.gap <= maxRepeatGap {
		r.count++
	} else {
		r.action = action
		r.count = 0
	}
}

func (r *repeatTracker) isRepeating() bool { return r.count >= 2 }

// Stroke takes a press or a release of a key that is bound to action, or to None.
func (p *Pad) Stroke(stroke term.Stroke, action Action) {
	heldIndex := slices.IndexFunc(p.held, func(key press) bool { return key.USKey == stroke.USKey })
	isHeld := heldIndex >= 0
	if stroke.Release {
		if isHeld {
			p.release(heldIndex, action)
		}
		return
	}
	key := press{Stroke: stroke, action: action}
	switch {
	case !p.Releases:
		p.repeats.add(action, p.now)
		p.pressed = append(p.pressed, key)
	case isHeld:
		p.flipCountdown = 0 // this is a repeat, so a delayed flip's press was one too
	case action != None && len(p.held) < 2*len(Actions):
		p.pressed = append(p.pressed, key)
		if !stroke.Unpaired {
			p.held = append(p.held, key)
		}
	}
}

func (p *Pad) release(heldIndex int, action Action) {
	p.held = slices.Delete(p.held, heldIndex, heldIndex+1)
	if !p.Releases {
		// This release has just shown that the terminal's are synthetic, so replay its press as a tap.
		// It is marked as a repeat, so that it does not flip a second time.
		p.pressed = append(p.pressed, press{Stroke: term.Stroke{Repeat: true}, action: action})
	}
}

// ResetRepeats says that a key of another pad was pressed. That stops this pad's auto-repeats,
// which must not count as a release.
func (p *Pad) ResetRepeats() { p.repeats = repeatTracker{} }

// Clear releases every key.
func (p *Pad) Clear() { *p = Pad{Releases: p.Releases} }

// axis returns the direction that two opposite actions give. The later of their keys wins,
// and one that was pressed and released within this tick still counts.
func (p *Pad) axis(negative, positive Action) (result direction) {
	apply := func(action Action) {
		switch action {
		case negative:
			result = -1
		case positive:
			result = 1
		}
	}
	if !p.Releases {
		apply(p.latched)
		return result
	}
	for _, key := range p.pressed {
		apply(key.action)
	}
	for _, key := range p.held {
		apply(key.action)
	}
	return result
}

// addTimedMove starts a timed move, or lengthens one in the same direction.
func (p *Pad) addTimedMove(d direction, ticks tick.Count) {
	if d != p.moveDirection {
		p.moveDirection = d
		p.moveTicksLeft = 0
	}
	p.moveTicksLeft += ticks
}

// steering returns the horizontal input: from the keys, or else from a timed move.
func (p *Pad) steering() direction {
	d := p.axis(Left, Right)
	if d == 0 && p.moveTicksLeft > 0 {
		return p.moveDirection
	}
	return d
}

// unlatchIfRepeatsEnded releases the latched key if it was repeating and has stopped.
func (p *Pad) unlatchIfRepeatsEnded() {
	wasRepeating := p.repeats.isRepeating() && p.repeats.action == p.latched
	timeout := max(2*p.repeats.gap, maxRepeatGap)
	if wasRepeating && p.now-p.repeats.lastAt > timeout {
		p.latched = None
	}
}

// endTick advances the pad's clock and forgets this tick's presses.
func (p *Pad) endTick() {
	p.now++
	p.pressed = p.pressed[:0]
	if p.moveTicksLeft > 0 {
		p.moveTicksLeft--
	}
}
