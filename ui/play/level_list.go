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
	batch   chan []LevelChoice // brings the choices from next on; nil while none is being read
}

// NewLevelList returns a list with a copy of choices. It wakes the console when Poll has news.
func NewLevelList(c Console, choices []LevelChoice) *LevelList {
	l := &LevelList{Choices: slices.Clone(choices), console: c}
	l.readMore()
	return l
}

// Poll takes up what has been read, without blocking, and reports whether there was any.
func (l *LevelList) Poll() (changed bool) {
	select {
	case read := <-l.batch:
		l.take(read)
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
		l.take(read)
	case <-time.After(timeout):
	}
}

func (l *LevelList) take(read []LevelChoice) {
	l.next += copy(l.Choices[l.next:], read)
	l.readMore()
}

// readMore starts the next batch: as many files as can be read in batchTime, and at least one.
func (l *LevelList) readMore() {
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
		for start := time.Now(); n < len(unread) && time.Since(start) < batchTime; n++ {
			if unread[n].OnDisk {
				_, _ = unread[n].read() // a fault is shown if the level is chosen
			}
		}
		batch <- unread[:n]
		l.console.Wake()
	})
}

// Open opens a choice, which may read a file, and brings its entry up to date.
func (l *LevelList) Open(index int) (gravity.Level, error) { return l.Choices[index].read() }

// Entries returns the list's lines in a menu.
func (l *LevelList) Entries() []widget.Entry {
	entries := make([]widget.Entry, len(l.Choices))
	for i, choice := range l.Choices {
		entries[i] = levelEntry(choice, &l.console.Store.Profile)
	}
	return entries
}
