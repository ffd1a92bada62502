package editor

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"

	"flipfire/ui/safefile"
)

// drafts keeps one editor's spare copy of unsaved work. It writes in the background after
// every change, so that even a killed process leaves one. No other editor writes to the same copy.
type drafts struct {
	path string // of the edited file, as canonical gives it
	// places are tried in order: the user's own folder, and then beside the file.
	places []string
	failed func()

	writer  sync.WaitGroup
	mu      sync.Mutex
	next    []byte // what is still to be written; empty to remove the copy
	waiting bool   // next is set
	writing bool
	err     error
}

func newDrafts(path string, failed func()) *drafts {
	d := &drafts{path: canonical(path), failed: failed}
	name := newDraftName(d.path)
	if dir, err := draftsDir(); err == nil {
		d.places = append(d.places, filepath.Join(dir, name))
	}
	d.places = append(d.places, filepath.Join(filepath.Dir(d.path), "."+name))
	return d
}

// keep makes content the spare copy, soon. Empty content removes it.
func (d *drafts) keep(content []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.next = content
	d.waiting = true
	if !d.writing {
		d.writing = true
		d.writer.Go(d.catchUp)
	}
}

func (d *drafts) catchUp() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for d.waiting {
		content := d.next
		d.waiting = false
		d.mu.Unlock()
		err := d.write(content)
		d.mu.Lock()
		d.err = err
		if err != nil {
			d.failed()
		}
	}
	d.writing = false
}

func (d *drafts) write(content []byte) (firstErr error) {
	for _, place := range d.places {
		if len(content) == 0 {
			_ = os.Remove(place) // most are not there
			continue
		}
		err := os.MkdirAll(filepath.Dir(place), 0o700)
		if err == nil {
			err = safefile.Write(place, encodeDraft(d.path, content), 0o600)
		}
		if err == nil {
			return nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

// failure returns why the last copy could not be written, or nil.
func (d *drafts) failure() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.err
}

// flush waits for the writing to end.
func (d *drafts) flush() error {
	d.writer.Wait()
	return d.failure()
}
