package editor

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity"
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

// user works an editor through its keys and mouse, and looks at its screen after each.
type user struct {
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

func put(t testing.TB, path, content string) string {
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

func edit(t testing.TB, content string) *user {
	return openAs(t, put(t, filepath.Join(newHome(t), "level.txt"), content), levels.Gravity)
}

func openAs(t testing.TB, path string, game levels.Game) *user {
	t.Helper()
	e, err := open(t.Context(), path, game, func() {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.close() })
	e.useMouse = func(bool) {}
	u := &user{e, t, canvas.New(80, 24)}
	u.do(term.Event{})
	return u
}

func (u *user) do(event term.Event) {
	u.handle(event)
	u.screen.Clear()
	u.draw(u.screen)
}

// keys presses the named keys, such as "x", "space" or "shift-left".
func (u *user) keys(names string) {
	for name := range strings.FieldsSeq(names) {
		name, shifted := strings.CutPrefix(name, "shift-")
		key, modifiers := tcell.KeyRune, tcell.ModNone
		for special, known := range tcell.KeyNames {
			if len(name) > 1 && strings.EqualFold(known, name) {
				key = special
			}
		}
		if name == "space" {
			name = " "
		}
		if shifted {
			modifiers = tcell.ModShift
		}
		u.do(term.Event{Key: tcell.NewEventKey(key, []rune(name)[0], modifiers)})
	}
}

// enter replaces the text of a dialog's field.
func (u *user) enter(text string) {
	u.keys("ctrl-u")
	for _, r := range text {
		u.do(term.Event{Key: tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone)})
	}
	u.keys("enter")
}

func (u *user) goTo(x, y int) {
	way := image.Pt(x, y).Sub(u.cursor)
	for key, steps := range map[string]int{"right ": way.X, "left ": -way.X, "down ": way.Y, "up ": -way.Y} {
		u.keys(strings.Repeat(key, max(0, steps)))
	}
}

func (u *user) mouse(at image.Point, buttons tcell.ButtonMask) {
	u.do(term.Event{Mouse: tcell.NewEventMouse(at.X, at.Y, buttons, tcell.ModNone)})
}

// dragCells presses a button on the first cell of the map, and lets go on the last.
func (u *user) dragCells(buttons tcell.ButtonMask, cells ...image.Point) {
	var at image.Point
	for _, cell := range cells {
		at = cell.Sub(u.view.corner).Mul(u.view.zoom).Add(u.view.frame.Min)
		u.mouse(at, buttons)
	}
	u.mouse(at, tcell.ButtonNone)
}

// clickOn clicks where the screen last shows some text.
func (u *user) clickOn(text string) {
	u.t.Helper()
	u.sees(text)
	before := u.screen.String()[:strings.LastIndex(u.screen.String(), text)]
	at := image.Pt(len(before)-1-strings.LastIndex(before, "\n"), strings.Count(before, "\n"))
	u.mouse(at, tcell.ButtonPrimary)
	u.mouse(at, tcell.ButtonNone)
}

func (u *user) sees(text string) {
	u.t.Helper()
	if !strings.Contains(u.screen.String(), text) {
		u.t.Fatalf("%q is not on the screen:\n%s", text, u.screen)
	}
}

// wantText checks that the file, if saved, would hold each piece of text.
func (u *user) wantText(pieces ...string) {
	u.t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(string(u.content), piece) {
			u.t.Fatalf("no %q in:\n%s", piece, u.content)
		}
	}
}

func (u *user) wantObject(x, y int, phrase string) gravity.Object {
	u.t.Helper()
	o, _, found := u.objectAt(image.Pt(x, y))
	if !found || levels.FormatObjectSpec(o) != phrase {
		u.t.Fatalf("at %d,%d is %q (%v), want %q in:\n%s", x, y, levels.FormatObjectSpec(o), found, phrase, u.content)
	}
	return o
}
