// Package widget hosts tview's widgets on a canvas. It stands in for tview.Application,
// which would own the terminal and redraw all of it for every key.
package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/ui/canvas"
)

func init() {
	tview.Styles = tview.Theme{} // the terminal's own colours, for every terminal
}

// Host gives one tree of widgets its keys and its place on screen.
type Host struct{ root, focused tview.Primitive }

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
func (h *Host) Press(key *tcell.EventKey) { h.root.InputHandler()(key, h.Focus) }

// Draw lays the widgets out over the whole of c.
func (h *Host) Draw(c canvas.Canvas) {
	h.root.SetRect(0, 0, c.Width, c.Height)
	h.root.Draw(screen{canvas: c})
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
		SetAcceptanceFunc(tview.InputFieldMaxLength(limit))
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

func (s screen) SetContent(x, y int, r rune, _ []rune, style tcell.Style) {
	if r == bracket {
		r = '['
	}
	ink, paper, attributes := style.Decompose()
	look := inkOf(ink).On(inkOf(paper))
	if attributes&tcell.AttrBold != 0 {
		look = look.Bold()
	}
	s.canvas.Set(x, y, r, look)
}

func inkOf(colour tcell.Color) canvas.Ink {
	if colour >= tcell.Color(canvas.InkCount) {
		return canvas.Plain
	}
	return canvas.Ink(colour)
}

func (s screen) GetContent(x, y int) (rune, []rune, tcell.Style, int) {
	cell := s.canvas.At(x, y)
	return cell.Rune(), nil, Style(cell.Style()), 1
}

func (s screen) ShowCursor(x, y int) { s.canvas.Set(x, y, s.canvas.At(x, y).Rune(), canvas.Selected) }

func (screen) HideCursor() {}
