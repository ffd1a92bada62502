package play_test

import (
	"context"
	"image"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// The screen tests run a Console's real loop on an emulated terminal, in virtual time.

const (
	keyEnter  = "\r"
	keyTab    = "\t"
	keyEscape = "\x1b"
	keyUp     = "\x1b[A"
	keyDown   = "\x1b[B"
	keyRight  = "\x1b[C"
	keyLeft   = "\x1b[D"
	keyF1     = "\x1bOP"
)

// settleTime outlasts every key guard, and the delay within which a second press may count as an auto-repeat.
const settleTime = time.Second

// frameTime is long enough for a key or a change of the game to be on screen.
const frameTime = 150 * time.Millisecond

var (
	smallSize    = image.Pt(60, 18)
	standardSize = image.Pt(80, 24)
	largeSize    = image.Pt(200, 50)
)

// hostileName tries to clear the screen, start a line, set a tview colour and reverse the text.
const hostileName = "\x1b[2J\n[red]\u202e\u009b5m"

// hostileNameShown matches the start of hostileName on a screen.
const hostileNameShown = `\?\[2J.\[red\]`

// window is a Console on an emulated terminal without key releases.
type window struct {
	*termtest.Device
	t      *testing.T
	store  *profile.Store // to be read only after leave
	result chan error     // receives what the game returned
}

// windowOptions sets up a window. The zero value is 80x24, with a new profile that is saved nowhere.
type windowOptions struct {
	size     image.Point
	store    *profile.Store
	playtest bool
}

// openWindow starts run, and returns when it has drawn and its first key guard has expired.
func openWindow(t *testing.T, options windowOptions, run func(context.Context, play.Console) error) *window {
	if options.size == (image.Point{}) {
		options.size = standardSize
	}
	if options.store == nil {
		options.store = new(profile.Store)
	}
	w := &window{
		Device: termtest.NewDevice(t, options.size.X, options.size.Y),
		t:      t,
		store:  options.store,
		result: make(chan error, 1),
	}
	closed := make(chan struct{})
	t.Cleanup(func() { <-closed })
	go func() {
		defer close(closed)
		w.result <- term.Run(t.Context(), w.Device, nil, func(ctx context.Context, terminal *term.Terminal) error {
			return run(ctx, play.Console{Terminal: terminal, Store: options.store, Playtest: options.playtest})
		})
	}()
	time.Sleep(settleTime)
	return w
}

// inVirtualTime runs a subtest with a clock of its own.
func inVirtualTime(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// press types each of keys as a separate press, and lets it take effect.
func (w *window) press(keys ...string) {
	w.t.Helper()
	for _, key := range keys {
		w.Type(key)
		time.Sleep(settleTime)
	}
}

// expect fails unless the screen matches all the patterns now.
func (w *window) expect(patterns ...string) {
	w.t.Helper()
	synctest.Wait()
	screen := w.String()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(screen) {
			w.t.Fatalf("the screen does not match %q:\n%s", pattern, screen)
		}
	}
}

// expectNo fails if the screen matches pattern now.
func (w *window) expectNo(pattern string) {
	w.t.Helper()
	synctest.Wait()
	if screen := w.String(); regexp.MustCompile(pattern).MatchString(screen) {
		w.t.Fatalf("the screen matches %q:\n%s", pattern, screen)
	}
}

// row returns one line of the screen.
func (w *window) row(y int) string {
	synctest.Wait()
	return strings.Split(w.String(), "\n")[y]
}

// expectRow fails unless one line of the screen matches pattern now.
func (w *window) expectRow(y int, pattern string) {
	w.t.Helper()
	if !regexp.MustCompile(pattern).MatchString(w.row(y)) {
		w.t.Fatalf("row %d does not match %q:\n%s", y, pattern, w)
	}
}

// expectNoInjection fails if any of hostileName's codes has reached the terminal.
func (w *window) expectNoInjection() {
	w.t.Helper()
	received := w.Received()
	if strings.Contains(received, "\x1b[2J\n") || strings.ContainsAny(received, "\u202e\u009b") {
		w.t.Fatalf("a control code was passed on, for:\n%s", w)
	}
}

// menuEntries returns the labels of the open menu.
func (w *window) menuEntries() (labels []string) {
	w.t.Helper()
	w.expect("Resume", "Leave")
	rows := strings.Split(w.String(), "\n")
	left := -1
	for _, row := range rows {
		if left < 0 {
			left = strings.Index(row, "Resume")
		}
		if left < 0 {
			continue
		}
		label, _, _ := strings.Cut(row[left:], "|")
		labels = append(labels, strings.TrimSpace(label))
		if labels[len(labels)-1] == "Leave" {
			break
		}
	}
	return labels
}

// selectEntry opens the menu, and moves to the entry with a label.
func (w *window) selectEntry(label string) {
	w.t.Helper()
	w.press(keyEscape)
	for i, entry := range w.menuEntries() {
		if entry == label {
			w.Type(strings.Repeat(keyDown, i))
			time.Sleep(frameTime)
			return
		}
	}
	w.t.Fatalf("the menu has no %q:\n%s", label, w)
}

// choose opens the menu, and chooses the entry with a label.
func (w *window) choose(label string) {
	w.t.Helper()
	w.selectEntry(label)
	w.press(keyEnter)
}

// expectRunning fails if the game has returned.
func (w *window) expectRunning() {
	w.t.Helper()
	time.Sleep(settleTime)
	select {
	case err := <-w.result:
		w.t.Fatalf("the game returned %v", err)
	default:
	}
}

// awaitReturn returns what the game returned, and fails if it goes on.
func (w *window) awaitReturn() error {
	w.t.Helper()
	select {
	case err := <-w.result:
		return err
	case <-time.After(5 * time.Second):
		w.t.Fatalf("the game goes on:\n%s", w)
		return nil
	}
}

// expectCleanReturn fails unless the game returns nil.
func (w *window) expectCleanReturn() {
	w.t.Helper()
	if err := w.awaitReturn(); err != nil {
		w.t.Fatalf("the game returned %v", err)
	}
}

// leave ends the game through the menu.
func (w *window) leave() {
	w.t.Helper()
	w.choose("Leave")
	w.expectCleanReturn()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
