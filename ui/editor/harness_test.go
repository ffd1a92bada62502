package editor

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/term"
)

const header = "format: 1\ngame: gravity\nmap:\n"

const room = `; my first level
format: 1
game: gravity
map:
########################
##PP                gg##   ; the ceiling is safe
##                  gg##
; a note between rows
##                  gg##
##pp                gg##
########################
`

// harness drives an editor with key and mouse events, and draws a frame after each.
type harness struct {
	*editor
	t      testing.TB
	screen canvas.Canvas
}

// newHome gives the test a folder for settings, and returns an empty one for its files.
func newHome(t testing.TB) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	return t.TempDir()
}

func createFile(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantFile(t testing.TB, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

// edit opens an editor on a new file with content.
func edit(t testing.TB, content string) *harness {
	return openAs(t, createFile(t, filepath.Join(newHome(t), "level.txt"), content), levels.Gravity)
}

func openAs(t testing.TB, path string, game levels.Game) *harness {
	t.Helper()
	e, err := open(t.Context(), path, game, func() {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.close() })
	e.useMouse = func(bool) {}
	h := &harness{editor: e, t: t, screen: canvas.New(80, 24)}
	h.send(term.Event{})
	return h
}

func (h *harness) send(event term.Event) {
	h.handleEvent(event)
	h.screen.Clear()
	h.draw(h.screen)
}

// press presses the named keys, such as "x", "space" or "shift-left".
func (h *harness) press(names string) {
	for name := range strings.FieldsSeq(names) {
		name, shifted := strings.CutPrefix(name, "shift-")
		key := tcell.KeyRune
		for special, known := range tcell.KeyNames {
			if len(name) > 1 && strings.EqualFold(known, name) {
				key = special
			}
		}
		if name == "space" {
			name = " "
		}
		modifiers := tcell.ModNone
		if shifted {
			modifiers = tcell.ModShift
		}
		h.send(term.Event{Key: tcell.NewEventKey(key, []rune(name)[0], modifiers)})
	}
}

// submitText replaces the text of a dialog's field, and presses Enter.
func (h *harness) submitText(text string) {
	h.press("ctrl-u")
	for _, r := range text {
		h.send(term.Event{Key: tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone)})
	}
	h.press("enter")
}

func (h *harness) goTo(x, y int) {
	offset := image.Pt(x, y).Sub(h.cursor)
	presses := map[string]int{"right ": offset.X, "left ": -offset.X, "down ": offset.Y, "up ": -offset.Y}
	for key, steps := range presses {
		h.press(strings.Repeat(key, max(0, steps)))
	}
}

func (h *harness) mouse(at image.Point, buttons tcell.ButtonMask) {
	h.send(term.Event{Mouse: tcell.NewEventMouse(at.X, at.Y, buttons, tcell.ModNone)})
}

// dragCells presses a button on the first cell of the map, and releases it on the last.
func (h *harness) dragCells(buttons tcell.ButtonMask, cells ...image.Point) {
	var at image.Point
	for _, cell := range cells {
		at = cell.Sub(h.view.origin).Mul(h.view.zoom).Add(h.view.frame.Min)
		h.mouse(at, buttons)
	}
	h.mouse(at, tcell.ButtonNone)
}

// clickOn clicks the last occurrence of text on the screen.
func (h *harness) clickOn(text string) {
	h.t.Helper()
	h.wantOnScreen(text)
	before := h.screen.String()[:strings.LastIndex(h.screen.String(), text)]
	at := image.Pt(len(before)-1-strings.LastIndex(before, "\n"), strings.Count(before, "\n"))
	h.mouse(at, tcell.ButtonPrimary)
	h.mouse(at, tcell.ButtonNone)
}

func (h *harness) wantOnScreen(text string) {
	h.t.Helper()
	if !strings.Contains(h.screen.String(), text) {
		h.t.Fatalf("%q is not on the screen:\n%s", text, h.screen)
	}
}

// wantText checks that the file, if saved, would hold each piece of text.
func (h *harness) wantText(pieces ...string) {
	h.t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(string(h.content), piece) {
			h.t.Fatalf("no %q in:\n%s", piece, h.content)
		}
	}
}

func (h *harness) wantObject(x, y int, spec string) {
	h.t.Helper()
	o, _, found := h.objectAt(image.Pt(x, y))
	if !found || levels.FormatObjectSpec(o) != spec {
		h.t.Fatalf("at %d,%d is %q (%v), want %q in:\n%s", x, y, levels.FormatObjectSpec(o), found, spec, h.content)
	}
}
