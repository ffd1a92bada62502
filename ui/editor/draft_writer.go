package editor

import (
	"os"
	"path/filepath"
	"sync"

	"flipfire/ui/safefile"
)

// draftWriter maintains one editor's draft. It writes in the background after every change, so that
// the work survives even if the process is killed. No other editor writes to the same draft.
type draftWriter struct {
	levelPath string // canonical
	// paths are tried in order until a write succeeds: in draftsDir, then hidden beside the level.
	paths   []string
	onError func() // called on the background goroutine

	background sync.WaitGroup

	mu         sync.Mutex
	pending    []byte // the next content to write; empty to remove the draft
	hasPending bool
	running    bool  // writePending is active
	err        error // of the last write
}

func newDraftWriter(levelPath string, onError func()) *draftWriter {
	w := &draftWriter{levelPath: canonicalPath(levelPath), onError: onError}
	name := newDraftName(w.levelPath)
	if dir, err := draftsDir(); err == nil {
		w.paths = append(w.paths, filepath.Join(dir, name))
	}
	w.paths = append(w.paths, filepath.Join(filepath.Dir(w.levelPath), "."+name))
	return w
}

// update schedules content to be written, in place of any that is still pending. It does not block.
func (w *draftWriter) update(content []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = content
	w.hasPending = true
	if !w.running {
		w.running = true
		w.background.Go(w.writePending)
	}
}

// remove schedules the draft to be deleted.
func (w *draftWriter) remove() { w.update(nil) }

// writePending runs until nothing is pending. It releases the lock while it writes.
func (w *draftWriter) writePending() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.hasPending {
		content := w.pending
		w.hasPending = false
		w.mu.Unlock()
		err := w.write(content)
		w.mu.Lock()
		w.err = err
		if err != nil {
			w.onError()
		}
	}
	w.running = false
}

// write returns the first error if no path can be written.
func (w *draftWriter) write(content []byte) error {
	if len(content) == 0 {
		for _, path := range w.paths {
			_ = os.Remove(path) // usually only one exists
		}
		return nil
	}
	var firstErr error
	for _, path := range w.paths {
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			err = safefile.Write(path, encodeDraft(w.levelPath, content), 0o600)
		}
		if err == nil {
			return nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return firstErr
}

// lastError returns the error of the last completed write, or nil.
func (w *draftWriter) lastError() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// flush waits until nothing is pending, and returns lastError.
func (w *draftWriter) flush() error {
	w.background.Wait()
	return w.lastError()
}
