package editor

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/natefinch/atomic"

	"flipfire/ui/profile"
)

// drafts keeps a spare copy of one file's unsaved work. It writes in the background after
// every change, so that even a killed process leaves one.
type drafts struct {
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
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	folder, name := filepath.Split(path)
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		folder, name = filepath.Split(linked)
	} else if linked, err := filepath.EvalSymlinks(folder); err == nil {
		folder = linked
	}
	d := &drafts{failed: failed}
	if home, err := profile.Dir(); err == nil {
		id := sha256.Sum256([]byte(filepath.Join(folder, name)))
		d.places = append(d.places, filepath.Join(home, "drafts", fmt.Sprintf("%x-%.40s.draft", id[:6], name)))
	}
	d.places = append(d.places, filepath.Join(folder, "."+name+".draft"))
	return d
}

// find returns the copy that an earlier run left, if any, and when it was written.
func (d *drafts) find() (content []byte, written time.Time) {
	for _, place := range d.places {
		if info, err := os.Stat(place); err == nil && info.ModTime().After(written) {
			if found, err := readFile(place); err == nil {
				content, written = found, info.ModTime()
			}
		}
	}
	return content, written
}

// keep makes content the spare copy, soon. Empty content removes it.
func (d *drafts) keep(content []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.next, d.waiting = content, true; !d.writing {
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
		if d.err = err; err != nil {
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
			err = atomic.WriteFile(place, bytes.NewReader(content))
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
