package term

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"

	"flipfire/ui/canvas"
)

// renderer turns canvases into the bytes that change one into the next.
//
// tcell keeps 192 bytes a cell and visits every cell in every frame, so it gets a screen
// one row high, which is pointed at each changed row in turn. Its cells are locked, which
// keeps them from being drawn, except for those that differ.
type renderer struct {
	strip   tcell.Screen
	codes   *terminfo.Terminfo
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
		AttrOff: "\x1b[m", Bold: "\x1b[1m", Reverse: "\x1b[7m",
		SetFg: "\x1b[38;5;%p1%dm", SetBg: "\x1b[48;5;%p1%dm", SetFgBg: "\x1b[38;5;%p1%d;48;5;%p2%dm",
		HideCursor: "$<0>", // no bytes: left empty, tcell would park the cursor twice a row
	}
	if p == basic {
		info.SetFg = "\x1b[%?%p1%{8}%<%t3%p1%d%e9%p1%{8}%-%d%;m"
		info.SetBg = "\x1b[%?%p1%{8}%<%t4%p1%d%e10%p1%{8}%-%d%;m"
		info.SetFgBg = ""
	}
	return info
}

// rowAddresses are the terminfo strings that move the cursor to a column of each row.
var rowAddresses = func() (addresses [MaxHeight]string) {
	for y := range addresses {
		addresses[y] = "\x1b[" + strconv.Itoa(y+1) + ";%i%p2%dH"
	}
	return addresses
}()

func newRenderer(p palette) (*renderer, error) {
	isolate()
	r := &renderer{codes: ansiTerminal(p), sink: new(sink), palette: p}
	var err error
	if r.strip, err = tcell.NewTerminfoScreenFromTtyTerminfo(r.sink, r.codes); err != nil {
		return nil, err
	}
	return r, r.strip.Init()
}

// forget makes the next frame a whole one.
func (r *renderer) forget() { r.shown = canvas.Canvas{} }

// render returns the bytes that show frame, valid until the next call.
func (r *renderer) render(frame canvas.Canvas) []byte {
	r.sink.Reset()
	if frame.Bounds() != r.shown.Bounds() {
		r.shown, r.sink.width = canvas.New(frame.Width, frame.Height), frame.Width
		r.strip.Show() // takes the new width
		r.strip.LockRegion(0, 0, frame.Width, 1, true)
		r.sink.Reset()
		r.sink.WriteString(ansi.ResetStyle + ansi.EraseEntireScreen)
	}
	for y := range frame.Height {
		if now, before := frame.Row(y), r.shown.Row(y); !slices.Equal(now, before) {
			r.codes.SetCursor = rowAddresses[y]
			r.renderRow(frame, now, before)
			copy(before, now)
		}
	}
	return r.sink.Bytes()
}

func (r *renderer) renderRow(frame canvas.Canvas, now, before []canvas.Cell) {
	var (
		hasWide bool
		cursor  = -maxBridge - 1 // the column after the last cell drawn
		pen     canvas.Style
		spill   int // the column up to which a cluster may have been drawn
	)
	for x, cell := range now {
		// A wide character is drawn again when either of its halves changes.
		isWide := x+1 < len(now) && now[x+1].Rune() == 0
		wasWide := x+1 < len(now) && before[x+1].Rune() == 0
		halfChanged := (isWide || wasWide) && now[x+1] != before[x+1]
		if cell == before[x] && !halfChanged && x >= spill {
			continue
		}
		if x-cursor <= maxBridge && canBridge(now[cursor:x], pen) {
			for ; cursor < x; cursor++ {
				r.put(frame, cursor, now[cursor], pen)
			}
		}
		// A blank takes any ink. That of the thing it erases, which has usually moved one cell, saves a colour code.
		switch {
		case cursor == x && shows(cell, pen):
		case shows(cell, before[x].Style()):
			pen = before[x].Style()
		default:
			pen = cell.Style()
		}
		if r.put(frame, x, cell, pen) > 1 && !isWide {
			r.put(frame, x, cell.Blank(), pen) // its right half was drawn over
		}
		if cell.IsCluster() {
			// Terminals disagree on the width of a cluster, and some draw its runes side by side.
			// So what follows it is drawn again, from an absolute position.
			r.flush()
			spill = max(spill, x+widthByRune(frame.Grapheme(cell)))
		}
		cursor, hasWide = x+1, hasWide || isWide
	}
	r.flush()
	if hasWide {
		r.strip.Clear() // or it would hide its neighbour in the next row
	}
}

// flush has tcell draw the cells that were put, and forget where the cursor is.
func (r *renderer) flush() {
	r.strip.Show()
	r.strip.LockRegion(0, 0, r.sink.width, 1, true)
}

func widthByRune(cluster string) (columns int) {
	for _, r := range cluster {
		columns += canvas.Width(string(r))
		if unicode.Is(unicode.Sk, r) {
			columns += 2 // a skin tone, which has no width of its own by the standard
		}
	}
	return columns
}

// put has tcell draw a cell at the next Show, and returns its width.
func (r *renderer) put(frame canvas.Canvas, x int, cell canvas.Cell, pen canvas.Style) int {
	var text string
	if cell.IsCluster() {
		text = frame.Grapheme(cell)
	} else {
		text = glyph(r.palette.character(cell))
	}
	_, width := r.strip.Put(x, 0, text, r.palette.style(pen))
	r.strip.LockRegion(x, 0, 1, 1, false)
	return width
}

// maxBridge is how many unchanged cells are cheaper to write again than to jump over.
const maxBridge = 6

func canBridge(cells []canvas.Cell, pen canvas.Style) bool {
	return !slices.ContainsFunc(cells, func(c canvas.Cell) bool { return c.Rune() == 0 || c.Rune() >= utf8.RuneSelf || !shows(c, pen) })
}

// shows reports whether cell looks right when it is written in pen.
func shows(cell canvas.Cell, pen canvas.Style) bool {
	_, paper, _ := pen.Parts()
	return cell.Style() == pen || cell.Rune() == ' ' && cell.Style() == 0 && paper == canvas.Plain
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
	width int
}

func (*sink) Start() error             { return nil }
func (*sink) Stop() error              { return nil }
func (*sink) Drain() error             { return nil }
func (*sink) Close() error             { return nil }
func (*sink) NotifyResize(func())      {}
func (*sink) Read([]byte) (int, error) { return 0, io.EOF }

func (s *sink) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: s.width, Height: 1}, nil
}
