package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"flipfire/ui/canvas"
)

// screen is a tcell.Screen that draws on a canvas. Every method is safe for a widget to call.
type screen struct{ canvas canvas.Canvas }

var _ tcell.Screen = screen{}

func (s screen) Size() (width, height int) { return s.canvas.Width, s.canvas.Height }

func (s screen) SetContent(x, y int, r rune, marks []rune, style tcell.Style) {
	if r == escapedBracket {
		r = '['
	}
	if len(marks) == 0 {
		s.canvas.Set(x, y, r, canvasStyle(style))
	} else {
		s.canvas.Text(x, y, string(r)+string(marks), canvasStyle(style))
	}
}

func (s screen) SetCell(x, y int, style tcell.Style, runes ...rune) {
	if len(runes) == 0 {
		runes = []rune{' '}
	}
	s.SetContent(x, y, runes[0], runes[1:], style)
}

func (s screen) Put(x, y int, text string, style tcell.Style) (rest string, width int) {
	if text == "" {
		return "", 0
	}
	grapheme, rest, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	s.SetCell(x, y, style, []rune(grapheme)...)
	return rest, canvas.Width(grapheme)
}

func (s screen) PutStr(x, y int, text string) { s.PutStrStyled(x, y, text, tcell.StyleDefault) }

func (s screen) PutStrStyled(x, y int, text string, style tcell.Style) {
	for text != "" {
		var width int
		text, width = s.Put(x, y, text, style)
		x += width
	}
}

func (s screen) Fill(r rune, style tcell.Style) {
	s.canvas.Fill(s.canvas.Bounds(), r, canvasStyle(style))
}

func (s screen) Clear() { s.canvas.Clear() }

func (s screen) Get(x, y int) (grapheme string, style tcell.Style, width int) {
	cell := s.canvas.At(x, y)
	if cell.IsRightHalf() {
		cell = cell.Blank()
	}
	grapheme = s.canvas.Grapheme(cell)
	return grapheme, Style(cell.Style()), canvas.Width(grapheme)
}

func (s screen) GetContent(x, y int) (r rune, marks []rune, style tcell.Style, width int) {
	grapheme, style, width := s.Get(x, y)
	runes := []rune(grapheme)
	return runes[0], runes[1:], style, width
}

// ShowCursor highlights a cell, since the terminal's own cursor stays hidden.
func (s screen) ShowCursor(x, y int) { s.canvas.Restyle(x, y, canvas.Selected) }

// A canvas takes any text and colour, and reduces them to what the terminal can show.

func (screen) CanDisplay(rune, bool) bool { return true }
func (screen) CharacterSet() string       { return "UTF-8" }
func (screen) Colors() int                { return 256 }

// Input reaches widgets through Host, so the screen has no events and accepts none.

func (screen) HasKey(tcell.Key) bool       { return true }
func (screen) HasMouse() bool              { return false }
func (screen) HasPendingEvent() bool       { return false }
func (screen) PollEvent() tcell.Event      { return nil }
func (screen) PostEvent(tcell.Event) error { return tcell.ErrEventQFull }
func (screen) PostEventWait(tcell.Event)   {}

func (screen) ChannelEvents(events chan<- tcell.Event, _ <-chan struct{}) { close(events) }

// The terminal belongs to package term, so a widget's requests to control it are ignored.

func (screen) Init() error                                      { return nil }
func (screen) Fini()                                            {}
func (screen) Suspend() error                                   { return nil }
func (screen) Resume() error                                    { return nil }
func (screen) Tty() (tcell.Tty, bool)                           { return nil, false }
func (screen) Show()                                            {}
func (screen) Sync()                                            {}
func (screen) Beep() error                                      { return nil }
func (screen) HideCursor()                                      {}
func (screen) SetCursorStyle(tcell.CursorStyle, ...tcell.Color) {}
func (screen) SetStyle(tcell.Style)                             {}
func (screen) SetSize(_, _ int)                                 {}
func (screen) Resize(_, _, _, _ int)                            {}
func (screen) LockRegion(_, _, _, _ int, _ bool)                {}
func (screen) SetTitle(string)                                  {}
func (screen) SetClipboard([]byte)                              {}
func (screen) GetClipboard()                                    {}
func (screen) EnableMouse(...tcell.MouseFlags)                  {}
func (screen) DisableMouse()                                    {}
func (screen) EnablePaste()                                     {}
func (screen) DisablePaste()                                    {}
func (screen) EnableFocus()                                     {}
func (screen) DisableFocus()                                    {}
func (screen) RegisterRuneFallback(rune, string)                {}
func (screen) UnregisterRuneFallback(rune)                      {}
