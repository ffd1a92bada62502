package term

import (
	"bytes"
	"image"
	"io"
	"os"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"

	"flipfire/ui/canvas"
)

// renderer turns canvases into the bytes that change one into the next. tcell is handed
// only the cells that differ, and is not called at all for a still frame.
type renderer struct {
	screen  tcell.Screen
	sink    *sink
	palette palette
	shown   canvas.Canvas
}

// isolate hides the variables by which tcell would let this process's environment
// decide what every terminal sees.
var isolate = sync.OnceFunc(func() {
	_ = os.Setenv("LC_ALL", "C.UTF-8")
	for _, name := range []string{"NO_COLOR", "LINES", "COLUMNS"} {
		_ = os.Unsetenv(name)
	}
	uniseg.EastAsianAmbiguousWidth = 1
})

// ansiTerminal describes the codes that every terminal in use shares, in their shortest
// form, so TERM is never looked up. Modes are left to Terminal.
func ansiTerminal(p palette) *terminfo.Terminfo {
	info := &terminfo.Terminfo{
		Name: "ansi", Colors: 256,
		Clear: "\x1b[H\x1b[2J", SetCursor: "\x1b[%i%p1%d;%p2%dH",
		AttrOff: "\x1b[m", Bold: "\x1b[1m", Reverse: "\x1b[7m",
		SetFg: "\x1b[38;5;%p1%dm", SetBg: "\x1b[48;5;%p1%dm", SetFgBg: "\x1b[38;5;%p1%d;48;5;%p2%dm",
		HideCursor: "$<0>", // no bytes: left empty, tcell would park the cursor twice a frame
	}
	if p == basic {
		info.SetFg = "\x1b[%?%p1%{8}%<%t3%p1%d%e9%p1%{8}%-%d%;m"
		info.SetBg = "\x1b[%?%p1%{8}%<%t4%p1%d%e10%p1%{8}%-%d%;m"
		info.SetFgBg = ""
	}
	return info
}

func newRenderer(p palette) (*renderer, error) {
	isolate()
	r := &renderer{sink: new(sink), palette: p}
	var err error
	if r.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(r.sink, ansiTerminal(p)); err != nil {
		return nil, err
	}
	return r, r.screen.Init()
}

// forget makes the next frame a whole one.
func (r *renderer) forget() { r.shown = canvas.Canvas{} }

// render returns the bytes that show frame, valid until the next call.
func (r *renderer) render(frame canvas.Canvas) []byte {
	r.sink.Reset()
	if frame.Bounds() != r.shown.Bounds() {
		// Clear the terminal, and let tcell believe that it has drawn the blanks.
		r.shown, r.sink.size = canvas.New(frame.Width, frame.Height), frame.Bounds().Max
		r.screen.Clear()
		r.screen.Sync()
		r.sink.Reset()
		r.sink.WriteString("\x1b[m\x1b[2J")
	}
	changed := false
	for y := range frame.Height {
		now, before := frame.Row(y), r.shown.Row(y)
		if slices.Equal(now, before) {
			continue
		}
		for x, cell := range now {
			if cell != before[x] {
				r.screen.Put(x, y, glyph(cell.Rune()), r.palette.style(cheapestStyle(cell, before[x])))
			}
		}
		copy(before, now)
		changed = true
	}
	if changed {
		r.screen.Show()
	}
	return r.sink.Bytes()
}

// cheapestStyle lets a blank keep the ink of what it erases. The thing has usually moved
// one cell, so erasing and drawing it then share one colour code.
func cheapestStyle(cell, erased canvas.Cell) canvas.Style {
	if _, paper, _ := erased.Style().Parts(); cell.Rune() == ' ' && cell.Style() == 0 && paper == canvas.Plain {
		return erased.Style()
	}
	return cell.Style()
}

// asciiGlyphs spares an allocation a cell.
var asciiGlyphs = func() (glyphs [utf8.RuneSelf]string) {
	for r := range glyphs {
		glyphs[r] = string(max(' ', rune(r)))
	}
	return glyphs
}()

func glyph(r rune) string {
	if r < utf8.RuneSelf {
		return asciiGlyphs[r]
	}
	return string(r)
}

// sink is the tcell.Tty that tcell draws into: a buffer, so that a frame leaves in one
// write and tcell never blocks. It has no input, since tcell drops key releases.
type sink struct {
	bytes.Buffer
	size image.Point
}

func (*sink) Start() error             { return nil }
func (*sink) Stop() error              { return nil }
func (*sink) Drain() error             { return nil }
func (*sink) Close() error             { return nil }
func (*sink) NotifyResize(func())      {}
func (*sink) Read([]byte) (int, error) { return 0, io.EOF }

func (s *sink) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: s.size.X, Height: s.size.Y}, nil
}
