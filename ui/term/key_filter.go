package term

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

// Without releases, a held key looks like a press, a delay, and then presses at a steady rate.
const (
	// The delay before the first repeat.
	minRepeatDelay = 200 * time.Millisecond
	maxRepeatDelay = 700 * time.Millisecond
	// The gap between repeats. Presses closer than minRepeatGap were typed ahead and came in one read.
	minRepeatGap = 5 * time.Millisecond
	maxRepeatGap = 100 * time.Millisecond
	// RepeatWait is how long, during play, a press that may be the first repeat waits for the second.
	RepeatWait = 50 * time.Millisecond
	// After minFastPresses in a row, each within maxFastGap of the last, presses are repeats whatever the delay was.
	minFastPresses = 4
	maxFastGap     = 35 * time.Millisecond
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
	last        Stroke // the latest press, until its release
	lastAt      time.Time
	fastPresses int  // presses of last in a row at the rate of repeats
	dropRepeats bool // of last

	ignoreUntil time.Time
	queue       []Event
	// delayUntil, unless zero, says that the newest event in queue is a press that may be a first
	// repeat. It is dropped if a second repeat follows, and otherwise delivered at this time.
	delayUntil time.Time
}

// IgnoreRepeats makes the key that was just pressed act once, however long it is held.
func (t *Terminal) IgnoreRepeats() { t.filter.dropRepeats = true }

// IgnoreKeys drops key presses until the player has had time to see a new screen and has stopped
// pressing. Call it when a screen ends by itself while the player may still be pressing keys.
func (t *Terminal) IgnoreKeys() {
	t.filter.queue = nil
	t.filter.delayUntil = time.Time{}
	t.filter.ignoreUntil = time.Now().Add(reactionTime)
}

// add takes an event. realReleases says whether the terminal's releases can be trusted.
func (f *keyFilter) add(event Event, playing, realReleases bool) {
	if event.Key != nil {
		f.addPress(event, playing)
		return
	}
	isLastKey := event.Stroke.Name == f.last.Name || event.Stroke.USKey == f.last.USKey
	releasesLast := realReleases && event.Stroke.Release && isLastKey
	if event.LostKeys || releasesLast {
		f.last = Stroke{}
	}
	f.enqueue(event)
}

func (f *keyFilter) addPress(event Event, playing bool) {
	at := event.Key.When()
	event.Stroke = f.classify(event.Stroke, at)
	if !event.Stroke.Repeat && !event.Stroke.MayRepeat {
		f.dropRepeats = false
	}
	// Holding Enter or Esc must not run through several screens.
	if event.Is(tcell.KeyEscape) || event.Is(tcell.KeyEnter) && !playing {
		f.dropRepeats = true
	}
	switch {
	case at.Before(f.ignoreUntil):
		f.dropRepeats = true
		if quietAt := at.Add(quietTime); quietAt.After(f.ignoreUntil) {
			f.ignoreUntil = quietAt
		}
	case f.dropRepeats && event.Stroke.Repeat:
		if f.isDelaying() { // the delayed press was a repeat too
			f.queue = f.queue[:len(f.queue)-1]
			f.delayUntil = time.Time{}
		}
	case f.dropRepeats && event.Stroke.MayRepeat:
		event.Stroke.MayRepeat = false // it is delivered only if it proves to be a new press
		f.enqueue(event)
		f.delayUntil = at.Add(maxRepeatGap)
		if playing {
			f.delayUntil = at.Add(RepeatWait)
		}
	default:
		f.enqueue(event)
	}
}

// enqueue adds an event to the queue, which ends the delay of the one before it.
func (f *keyFilter) enqueue(event Event) {
	f.queue = append(f.queue, event)
	f.delayUntil = time.Time{}
}

func (f *keyFilter) isDelaying() bool { return !f.delayUntil.IsZero() }

// classify returns a press with Repeat and MayRepeat set, and records it as the latest.
func (f *keyFilter) classify(press Stroke, at time.Time) Stroke {
	gap := at.Sub(f.lastAt)
	sameKey := press.Name != "" && press.Name == f.last.Name
	if sameKey && gap >= minRepeatGap && gap <= maxFastGap {
		f.fastPresses++
	} else {
		f.fastPresses = 0
	}
	if sameKey && !press.Repeat {
		stillDown := !press.Unpaired && !f.last.Unpaired // a release would have cleared last
		continuesRun := f.last.Repeat && gap <= maxRepeatJitter
		isSecondRepeat := f.last.MayRepeat && gap >= minRepeatGap && gap < maxRepeatGap
		if stillDown || continuesRun || isSecondRepeat || f.fastPresses >= minFastPresses {
			press.Repeat = true
		} else {
			press.MayRepeat = gap >= minRepeatDelay && gap <= maxRepeatDelay
		}
	}
	f.last = press
	f.lastAt = at
	return press
}

// next returns the oldest event, unless there is none or it is still delayed.
func (f *keyFilter) next(now time.Time) (Event, bool) {
	oldestIsDelayed := len(f.queue) == 1 && now.Before(f.delayUntil)
	if len(f.queue) == 0 || oldestIsDelayed {
		return Event{}, false
	}
	event := f.queue[0]
	f.queue = append(f.queue[:0], f.queue[1:]...)
	if len(f.queue) == 0 && f.isDelaying() {
		f.delayUntil = time.Time{}
		f.dropRepeats = false // no repeat followed, so it was a new press
	}
	return event, true
}
