package controls

import (
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/ui/term"
)

const (
	// repeatGap is the slowest auto-repeat that is told from tapping: 120 ms.
	repeatGap tick.Count = 7
	// fireBuffer keeps a tap alive across the end of a reload, and across the gap between repeats.
	fireBuffer = repeatGap + 1
	// tapTurn is how far one steering press turns where releases are unknown: a sixteenth of a circle.
	tapTurn = 2 * bikes.TurnTicks
	// nudgeTicks of steering move either launcher by one column.
	nudgeTicks tick.Count = 4
	// flipWait is how long a flip waits if its press may be the first repeat of a held key.
	flipWait = tick.Count(term.RepeatWait / tick.Interval)
)

// way is -1, 0 or 1 along an axis.
type way int8

// Pad is one player's keys. Give it the strokes of a tick, then take one input from it.
// The zero value is a pad on a terminal without releases.
//
// There, a press holds its key until the opposite or the stop key. A stream of auto-repeats
// shows that the key is really down, so the end of the stream is its release.
type Pad struct {
	// Releases says that the terminal reports them.
	Releases bool

	now    tick.Count
	held   []press // with releases, in the order pressed
	fresh  []press // of this tick
	stream stream

	latched   Action // without releases, the run or drive that goes on
	stepWay   way
	stepTicks tick.Count // left of a nudge, or of a turn made by a press
	fireTicks tick.Count
	flipIn    tick.Count // left until a flip that waits
}

type press struct {
	term.Stroke
	action Action
}

// stream is the last key pressed, and how fast it has been coming.
type stream struct {
	action  Action
	at, gap tick.Count
	repeats int // presses in a row that came within repeatGap of the one before
}

func (s stream) repeating() bool { return s.repeats >= 2 }

// Stroke takes a key that is bound to action, or to None.
func (p *Pad) Stroke(stroke term.Stroke, action Action) {
	down := slices.IndexFunc(p.held, func(k press) bool { return k.Place == stroke.Place })
	switch {
	case stroke.Release && down >= 0:
		if !p.Releases {
			// This release showed that the terminal makes them up, so its press was a tap.
			p.fresh = append(p.fresh, press{term.Stroke{Repeat: true}, action})
		}
		p.held = slices.Delete(p.held, down, down+1)
	case stroke.Release:
	case down >= 0 && p.Releases:
		p.flipIn = 0 // the press that waits, if any, was a repeat too
	case !p.Releases:
		p.stream.gap, p.stream.at = p.now-p.stream.at, p.now
		if p.stream.repeats++; action != p.stream.action || p.stream.gap > repeatGap {
			p.stream.action, p.stream.repeats = action, 0
		}
		p.fresh = append(p.fresh, press{stroke, action})
	case action != None && len(p.held) < 2*len(Actions):
		p.fresh = append(p.fresh, press{stroke, action})
		if !stroke.Unpaired {
			p.held = append(p.held, press{stroke, action})
		}
	}
}

// Interrupt notes a key that went to another pad: it ends this one's repeats without being a release.
func (p *Pad) Interrupt() { p.stream = stream{} }

// Clear lets go of every key.
func (p *Pad) Clear() { *p = Pad{Releases: p.Releases} }

// axis returns the way of the latest of two keys that is down, or was in this tick.
func (p *Pad) axis(negative, positive Action) (w way) {
	see := func(action Action) {
		switch action {
		case negative:
			w = -1
		case positive:
			w = 1
		}
	}
	if !p.Releases {
		see(p.latched)
		return w
	}
	for _, key := range p.fresh {
		see(key.action)
	}
	for _, key := range p.held {
		see(key.action)
	}
	return w
}

// step starts or lengthens a move that ends by itself.
func (p *Pad) step(w way, ticks tick.Count) {
	if w != p.stepWay {
		p.stepWay, p.stepTicks = w, 0
	}
	p.stepTicks += ticks
}

// steer returns the sideways input, and ends the tick.
func (p *Pad) steer() way {
	w := p.axis(Left, Right)
	if p.stepTicks > 0 {
		if p.stepTicks--; w == 0 {
			w = p.stepWay
		}
	}
	p.now++
	p.fresh = p.fresh[:0]
	return w
}

// releaseEndedStream lets go of the latched key if its repeats have stopped.
func (p *Pad) releaseEndedStream() {
	if s := p.stream; s.repeating() && s.action == p.latched && p.now-s.at > max(2*s.gap, repeatGap) {
		p.latched = None
	}
}

var sideways = map[Action]way{Left: -1, Right: 1, NudgeLeft: -1, NudgeRight: 1}

// Gravity returns the input for this tick.
func (p *Pad) Gravity() (in gravity.Input) {
	p.releaseEndedStream()
	for _, key := range p.fresh {
		switch action := key.action; action {
		case Left, Right:
			p.latched = action
		case Down, Stop:
			p.latched = None
		case NudgeLeft, NudgeRight:
			p.latched = None
			p.step(sideways[action], nudgeTicks)
		case Fire, Up:
			in.Flip = p.pressFlip(key) || in.Flip
		case Respawn:
			in.Respawn, p.latched = true, None
		}
	}
	in.Flip = in.Flip || p.flipIn == 1
	p.flipIn = max(0, p.flipIn-1)
	in.Steer = gravity.Steer(p.steer())
	return in
}

// pressFlip reports whether a press flips at once. One that may be a first repeat
// flips after flipWait, unless the second has come by then.
func (p *Pad) pressFlip(key press) bool {
	switch {
	case key.Repeat, p.stream.repeating() && p.stream.action == key.action:
		p.flipIn = 0
	case key.MayRepeat:
		p.flipIn = flipWait + 1
	default:
		return true
	}
	return false
}

// Bikes returns the input for this tick.
func (p *Pad) Bikes() (in bikes.Input) {
	p.releaseEndedStream()
	for _, key := range p.fresh {
		switch action := key.action; {
		case action == Stop, action == Down && p.latched == Up:
			p.latched = None
		case action == Up, action == Down:
			p.latched = action
		case action == Fire:
			p.fireTicks = fireBuffer
		case action == NudgeLeft, action == NudgeRight:
			p.step(sideways[action], bikes.TurnTicks)
		case sideways[action] != 0 && !p.Releases:
			if p.step(sideways[action], tapTurn); p.stream.repeating() {
				p.stepTicks = max(p.stream.gap+1, bikes.TurnTicks) // only as far as the next repeat
			}
		}
	}
	in.Fire = p.fireTicks > 0 || slices.ContainsFunc(p.held, func(k press) bool { return k.action == Fire })
	p.fireTicks = max(0, p.fireTicks-1)
	in.Drive = bikes.Drive(p.axis(Down, Up))
	in.Turn = bikes.Turn(p.steer())
	return in
}
