package term

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

// Without releases, a held key looks like a press, a delay, and then presses at a steady rate.
const (
	minRepeatDelay = 200 * time.Millisecond
	maxRepeatDelay = 700 * time.Millisecond
	// Presses closer than minRepeatGap were typed ahead and came in one read.
	minRepeatGap = 5 * time.Millisecond
	maxRepeatGap = 100 * time.Millisecond
	// RepeatWait is how long a press that may be the first repeat waits, during play, for the second.
	RepeatWait = 50 * time.Millisecond
	// fastPresses in a row, each within fastGap of the last, are repeats whatever the delay before them.
	fastPresses = 4
	fastGap     = 35 * time.Millisecond
	// maxRepeatJitter is the longest gap that does not end a run of repeats.
	maxRepeatJitter = 150 * time.Millisecond
)

// After IgnoreKeys, presses are dropped for reactionTime, and then until none has come for quietTime.
const (
	reactionTime = 750 * time.Millisecond
	quietTime    = 300 * time.Millisecond
)

// keyFilter marks auto-repeats, and drops the presses that were meant for an earlier screen.
// Events go in by add and come out by next, in order. The zero value is ready to use.
type keyFilter struct {
	last   Stroke // the latest press, until its release
	lastAt time.Time
	fast   int  // presses in a row at the rate of repeats
	once   bool // the repeats of last are dropped

	ignoreUntil time.Time
	ready       []Event
	// heldUntil, unless zero, is when the last of ready is let out if no repeat has followed it.
	heldUntil time.Time
}

// add takes an event. releases says whether the terminal's are real.
func (f *keyFilter) add(event Event, playing, releases bool) {
	if event.Key == nil {
		isLast := event.Stroke.Name == f.last.Name || event.Stroke.Place == f.last.Place
		if event.LostKeys || releases && event.Stroke.Release && isLast {
			f.last = Stroke{}
		}
		f.pass(event)
		return
	}
	at := event.Key.When()
	event.Stroke = f.classify(event.Stroke, at)
	if !event.Stroke.Repeat && !event.Stroke.MayRepeat {
		f.once = false
	}
	// Enter and Esc lead from screen to screen, so holding one must not.
	f.once = f.once || event.Is(tcell.KeyEscape) || event.Is(tcell.KeyEnter) && !playing
	switch {
	case at.Before(f.ignoreUntil):
		f.once = true
		if quiet := at.Add(quietTime); quiet.After(f.ignoreUntil) {
			f.ignoreUntil = quiet
		}
	case f.once && event.Stroke.Repeat:
		if !f.heldUntil.IsZero() {
			f.ready = f.ready[:len(f.ready)-1]
			f.heldUntil = time.Time{}
		}
	case f.once && event.Stroke.MayRepeat:
		event.Stroke.MayRepeat = false // it is let out only if it was none
		f.pass(event)
		f.heldUntil = at.Add(maxRepeatGap)
		if playing {
			f.heldUntil = at.Add(RepeatWait)
		}
	default:
		f.pass(event)
	}
}

func (f *keyFilter) pass(event Event) {
	f.ready = append(f.ready, event)
	f.heldUntil = time.Time{}
}

// classify returns a press with Repeat and MayRepeat set, and remembers it.
func (f *keyFilter) classify(press Stroke, at time.Time) Stroke {
	gap := at.Sub(f.lastAt)
	sameKey := press.Name != "" && press.Name == f.last.Name
	f.fast++
	if !sameKey || gap < minRepeatGap || gap > fastGap {
		f.fast = 0
	}
	switch {
	case press.Repeat, !sameKey:
	case !press.Unpaired && !f.last.Unpaired:
		press.Repeat = true // its release has not come
	case f.last.Repeat && gap <= maxRepeatJitter, f.fast >= fastPresses:
		press.Repeat = true
	case f.last.MayRepeat && gap >= minRepeatGap && gap < maxRepeatGap:
		press.Repeat = true
	default:
		press.MayRepeat = gap >= minRepeatDelay && gap <= maxRepeatDelay
	}
	f.last = press
	f.lastAt = at
	return press
}

// next returns the oldest event, unless that is still held back.
func (f *keyFilter) next(now time.Time) (Event, bool) {
	if len(f.ready) == 0 || len(f.ready) == 1 && now.Before(f.heldUntil) {
		return Event{}, false
	}
	event := f.ready[0]
	f.ready = append(f.ready[:0], f.ready[1:]...)
	if len(f.ready) == 0 && !f.heldUntil.IsZero() {
		f.heldUntil = time.Time{}
		f.once = false // it was a new press
	}
	return event, true
}

// IgnoreRepeats makes the key that was just pressed act once, however long it is held.
func (t *Terminal) IgnoreRepeats() { t.filter.once = true }

// IgnoreKeys drops key presses until the player has had time to see a new screen and has stopped
// pressing. Call it when a screen ends under a player who is busy with the keys.
func (t *Terminal) IgnoreKeys() {
	t.filter.ready = nil
	t.filter.heldUntil = time.Time{}
	t.filter.ignoreUntil = time.Now().Add(reactionTime)
}
