// Package termtest is an emulated terminal for tests. It can be attached to a pty,
// an SSH session or a term.Device.
package termtest

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// Screen shows what is written to it, and answers queries as a terminal without key releases does.
// It is safe for concurrent use, and works in virtual time.
type Screen struct {
	t       testing.TB
	replies sync.WaitGroup

	mu       sync.Mutex
	emulator *vt.Emulator
	keyboard io.Writer
	received bytes.Buffer
}

// NewScreen returns a screen whose keys and replies go to keyboard.
func NewScreen(t testing.TB, width, height int, keyboard io.Writer) *Screen {
	s := &Screen{t: t, emulator: vt.NewEmulator(width, height), keyboard: keyboard}
	replies := s.emulator.InputPipe().(io.Closer)
	s.replies.Go(func() { _, _ = io.Copy(ignoreErrors{keyboard}, s.emulator) })
	t.Cleanup(func() {
		_ = replies.Close()
		s.replies.Wait()
	})
	return s
}

// ignoreErrors is a writer that never fails. The emulator would block on its replies if they
// were no longer read after the program exits.
type ignoreErrors struct{ io.Writer }

func (w ignoreErrors) Write(b []byte) (int, error) {
	_, _ = w.Writer.Write(b)
	return len(b), nil
}

// Write takes output from the program.
func (s *Screen) Write(b []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received.Write(b)
	return s.emulator.Write(b)
}

// Resize resizes only the emulator. The caller must notify the program.
func (s *Screen) Resize(width, height int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(width, height)
}

// String returns the text on screen.
func (s *Screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// HasBackground reports whether a cell has a background colour.
func (s *Screen) HasBackground(x, y int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.CellAt(x, y).Style.Bg != nil
}

// Received returns every byte written so far.
func (s *Screen) Received() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.received.String()
}

// Type sends keys in one write.
func (s *Screen) Type(keys string) {
	s.t.Helper()
	if _, err := io.WriteString(s.keyboard, keys); err != nil {
		s.t.Fatalf("typing %q: %v", keys, err)
	}
}

// Await waits until the screen matches a regular expression, and returns the last group of the match.
func (s *Screen) Await(pattern string) (found string) {
	s.t.Helper()
	expression := regexp.MustCompile(pattern)
	s.Until(pattern, func() bool {
		match := expression.FindStringSubmatch(s.String())
		if match != nil {
			found = match[len(match)-1]
		}
		return match != nil
	})
	return found
}

// Until waits for a condition, and after a timeout fails the test with the screen's text.
func (s *Screen) Until(what string, condition func() bool) {
	s.t.Helper()
	const (
		timeout      = 90 * time.Second
		pollInterval = 25 * time.Millisecond
	)
	for start := time.Now(); !condition(); time.Sleep(pollInterval) {
		if time.Since(start) > timeout {
			s.t.Fatalf("timed out waiting for %s; the screen shows:\n%s", what, s)
		}
	}
}

// Unrestored returns the modes that the program switched and did not switch back.
func (s *Screen) Unrestored() (modes []string) {
	received := s.Received()
	for _, mode := range []struct{ enter, leave string }{
		{"?1049h", "?1049l"}, // alternate screen
		{"?25l", "?25h"},     // hidden cursor
		{"?7l", "?7h"},       // no line wrapping
		{"?1004h", "?1004l"}, // focus events
		{"?1002h", "?1002l"}, // mouse events
		{"?1006h", "?1006l"}, // SGR mouse reports
		{"?9001h", "?9001l"}, // win32-input-mode
		{">15u", "<u"},       // kitty keyboard protocol
		{"?2004h", "?2004l"}, // bracketed paste
	} {
		if strings.LastIndex(received, "\x1b["+mode.enter) > strings.LastIndex(received, "\x1b["+mode.leave) {
			modes = append(modes, mode.enter)
		}
	}
	return modes
}
