// Package widget hosts tview's widgets on a canvas. It replaces tview.Application, which would
// own the terminal and redraw all of it for every key. What it needs from tview beyond the
// documented API is tested in tview_test.go.
package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/game/text"
	"flipfire/ui/canvas"
)

// Host passes input to one tree of widgets, tracks its focus, and draws it.
type Host struct {
	root, focused tview.Primitive
	pasteRefused  bool // shown until the next key or paste
}

// NewHost returns a host whose root has the focus.
func NewHost(root tview.Primitive) *Host {
	h := &Host{root: root}
	h.Focus(root)
	return h
}

// Focus moves the focus to p.
func (h *Host) Focus(p tview.Primitive) {
	if h.focused != nil {
		h.focused.Blur()
	}
	h.focused = p
	p.Focus(h.Focus)
}

// Press passes a key to the focused widget.
func (h *Host) Press(key *tcell.EventKey) {
	h.pasteRefused = false
	h.root.InputHandler()(key, h.Focus)
}

// Paste inserts text, as one printable line, in the focused field. Text that does not
// fit whole is refused, and Draw says so. Other widgets ignore it.
func (h *Host) Paste(text string) {
	field, isField := h.focused.(*tview.InputField)
	line := printableLine(text)
	if !isField || line == "" {
		return
	}
	before := field.GetText()
	field.PasteHandler()(line, h.Focus)
	h.pasteRefused = field.GetText() == before
}

// printableLine joins the lines of pasted text with spaces.
func printableLine(pasted string) string {
	lines := strings.FieldsFunc(pasted, func(r rune) bool { return r == '\r' || r == '\n' })
	return text.Printable(strings.Join(lines, " "))
}

// Draw lays the widgets out over the whole of c.
func (h *Host) Draw(c canvas.Canvas) {
	h.root.SetRect(0, 0, c.Width, c.Height)
	h.root.Draw(screen{canvas: c})
	if h.pasteRefused {
		c.Right(0, " too long to paste", canvas.Red.Bold())
	}
}
