package play

import (
	"slices"
	"time"

	"flipfire/game/gravity"
	"flipfire/ui/widget"
)

// LevelList is a list of choices whose files are read in the background, to find their records.
// Reading goes on only while Poll is called, so there is nothing to close.
type LevelList struct {
	Choices []LevelChoice

	console Console
	next    int                // the first choice that has not been read
	batch   chan []LevelChoice // receives the choices from next on; nil while none is being read
}

// NewLevelList returns a list with a copy of choices. It wakes the console whenever there is something to Poll.
func NewLevelList(c Console, choices []LevelChoice) *LevelList {
	l := &LevelList{Choices: slices.Clone(choices), console: c}
	l.startBatch()
	return l
}

// Poll updates Choices with what has been read, without blocking, and reports whether there was any.
func (l *LevelList) Poll() (changed bool) {
	select {
	case read := <-l.batch:
		l.applyBatch(read)
		return true
	default:
		return false
	}
}

// Await is Poll that waits, up to a timeout.
func (l *LevelList) Await(timeout time.Duration) {
	if l.batch == nil {
		return
	}
	select {
	case read := <-l.batch:
		l.applyBatch(read)
	case <-time.After(timeout):
	}
}

func (l *LevelList) applyBatch(read []LevelChoice) {
	l.next += copy(l.Choices[l.next:], read)
	l.startBatch()
}

// startBatch reads the next files in the background: as many as take batchTime, and at least one.
func (l *LevelList) startBatch() {
	const batchTime = 50 * time.Millisecond
	l.batch = nil
	if !slices.ContainsFunc(l.Choices[l.next:], func(c LevelChoice) bool { return c.OnDisk }) {
		return
	}
	unread := slices.Clone(l.Choices[l.next:])
	batch := make(chan []LevelChoice, 1)
	l.batch = batch
	l.console.Go(func() {
		n := 0
		start := time.Now()
		for ; n < len(unread) && time.Since(start) < batchTime; n++ {
			if unread[n].OnDisk {
				_, _ = unread[n].load() // an error is shown if the level is chosen
			}
		}
		batch <- unread[:n]
		l.console.Wake()
	})
}

// Open opens a choice, which may read a file, and brings its entry up to date.
func (l *LevelList) Open(index int) (gravity.Level, error) { return l.Choices[index].load() }

// Entries returns the list's lines in a menu.
func (l *LevelList) Entries() []widget.Entry {
	entries := make([]widget.Entry, len(l.Choices))
	for i, choice := range l.Choices {
		entries[i] = levelEntry(choice, &l.console.Store.Profile)
	}
	return entries
}
