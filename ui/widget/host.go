// Package widget hosts tview's widgets on a canvas. It stands in for tview.Application,
// which would own the terminal and redraw all of it for every key.
package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/game/text"
	"flipfire/ui/canvas"
)

func init() {
	tview.Styles = tview.Theme{} // the terminal's own colours, for every terminal
}

// Host gives one tree of widgets its keys and its place on screen.
type Host struct {
	root, focused tview.Primitive
	refusedPaste  bool // shown until the next key or paste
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

// Press hands a key to the widget in focus.
func (h *Host) Press(key *tcell.EventKey) {
	h.refusedPaste = false
	h.root.InputHandler()(key, h.Focus)
}

// Paste inserts text, as one printable line, in the field in focus. Text that does not
// fit whole is refused, and Draw says so. Other widgets ignore it.
func (h *Host) Paste(text string) {
	field, isField := h.focused.(*tview.InputField)
	line := printableLine(text)
	if !isField || line == "" {
		return
	}
	before := field.GetText()
	field.PasteHandler()(line, h.Focus)
	h.refusedPaste = field.GetText() == before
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
	if h.refusedPaste {
		c.Right(0, " too long to paste", canvas.Red.Bold())
	}
}

// bracket stands for '[' inside tview, where it could open a tag. tview.Escape misses some.
const bracket = '\uE000'

// Literal returns text in a form that tview shows unchanged.
func Literal(text string) string { return strings.ReplaceAll(text, "[", string(bracket)) }

// Style returns s in the form that widgets take.
func Style(s canvas.Style) tcell.Style {
	ink, paper, bold := s.Parts()
	return tcell.StyleDefault.Foreground(tcell.Color(ink)).Background(tcell.Color(paper)).Bold(bold)
}

// NewField returns a one-line text field that takes up to limit characters.
func NewField(label, value string, limit int) *tview.InputField {
	return tview.NewInputField().SetLabel(Literal(label)).SetText(value).
		SetLabelStyle(Style(canvas.Dim.Style())).SetFieldStyle(Style(canvas.Plain.Bold())).
		SetPlaceholderStyle(Style(canvas.Dim.Style())).
		SetAcceptanceFunc(func(line string, _ rune) bool { return text.Fits(line, limit) })
}

// NewList returns a list of one line an item.
func NewList() *tview.List {
	return tview.NewList().ShowSecondaryText(false).SetHighlightFullLine(true).
		SetMainTextStyle(Style(canvas.Plain.Style())).SetSelectedStyle(Style(canvas.Selected.Bold()))
}

// screen is the part of tcell.Screen that widgets draw with.
type screen struct {
	tcell.Screen
	canvas canvas.Canvas
}

func (s screen) Size() (int, int) { return s.canvas.Width, s.canvas.Height }

func (s screen) SetContent(x, y int, r rune, marks []rune, style tcell.Style) {
	if r == bracket {
		r = '['
	}
	ink, paper, attributes := style.Decompose()
	look := inkOf(ink).On(inkOf(paper))
	if attributes&tcell.AttrBold != 0 {
		look = look.Bold()
	}
	if len(marks) == 0 {
		s.canvas.Set(x, y, r, look)
	} else {
		s.canvas.Text(x, y, string(r)+string(marks), look)
	}
}

func inkOf(colour tcell.Color) canvas.Colour {
	if colour >= tcell.Color(canvas.ColourCount) {
		return canvas.Plain
	}
	return canvas.Colour(colour)
}

func (s screen) GetContent(x, y int) (rune, []rune, tcell.Style, int) {
	cell := s.canvas.At(x, y)
	runes := []rune(s.canvas.Grapheme(cell))
	return runes[0], runes[1:], Style(cell.Style()), 1
}

func (s screen) ShowCursor(x, y int) { s.canvas.Restyle(x, y, canvas.Selected) }

func (screen) HideCursor() {}
