package term

import (
	"bytes"
	"io"
	"strconv"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
)

// rowScreen is a tcell screen that is one row high and draws into a buffer. It encodes any row
// of the real terminal, and only the cells that were put since the last flush.
//
// A full-size tcell screen would keep 192 bytes a cell and visit every cell in every frame.
// What this type needs from tcell beyond its documented API is tested in tcell_test.go.
type rowScreen struct {
	screen tcell.Screen
	info   *terminfo.Terminfo // shared with screen
	tty    *bufferTTY
}

// newRowScreen returns a screen of width 0. The caller must close it.
func newRowScreen(p palette) (*rowScreen, error) {
	info := ansiTerminfo(p)
	tty := new(bufferTTY)
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(tty, info)
	if err != nil {
		return nil, err
	}
	if err := initIgnoringEnv(screen); err != nil {
		return nil, err
	}
	return &rowScreen{screen: screen, info: info, tty: tty}, nil
}

func (s *rowScreen) close() { s.screen.Fini() }

// setWidth resizes the screen, and discards all output so far.
func (s *rowScreen) setWidth(width int) {
	s.tty.width = width
	s.flush() // Show reads the new size
	s.tty.Reset()
	// tcell posts an event for each resize from a new goroutine, which would leak if the queue filled up.
	for s.screen.HasPendingEvent() {
		s.screen.PollEvent()
	}
}

// selectRow chooses the row of the terminal that the next flush draws on.
func (s *rowScreen) selectRow(y int) { s.info.SetCursor = setCursorByRow[y] }

// put sets a cell for the next flush to draw, and returns the grapheme's width.
func (s *rowScreen) put(x int, grapheme string, style tcell.Style) int {
	_, width := s.screen.Put(x, 0, grapheme, style)
	s.screen.LockRegion(x, 0, 1, 1, false)
	return width
}

// flush appends the cells that were put to tty, starting with an absolute cursor position and a
// full style. It then locks every cell, so that what is left from this row is not drawn on another.
func (s *rowScreen) flush() {
	s.screen.Show()
	s.screen.LockRegion(0, 0, s.tty.width, 1, true)
}

// clearWideCells must follow a row with wide characters. tcell skips the cell after a wide
// character even if that character is locked, which would leave a gap in the next row.
func (s *rowScreen) clearWideCells() { s.screen.Clear() }

// ansiTerminfo describes the codes that every terminal in use shares, in their shortest
// form, so that a client's TERM is never looked up. Terminal sets the modes itself.
func ansiTerminfo(p palette) *terminfo.Terminfo {
	info := &terminfo.Terminfo{
		Name:    "ansi",
		Colors:  256,
		AttrOff: "\x1b[m",
		Bold:    "\x1b[1m",
		Reverse: "\x1b[7m",
		SetFg:   "\x1b[38;5;%p1%dm",
		SetBg:   "\x1b[48;5;%p1%dm",
		SetFgBg: "\x1b[38;5;%p1%d;48;5;%p2%dm",
		// A delay of 0 ms, which sends no bytes. If this were empty, tcell would move the
		// cursor to a corner before and after every row.
		HideCursor: "$<0>",
	}
	if p == basic {
		info.SetFg = "\x1b[%?%p1%{8}%<%t3%p1%d%e9%p1%{8}%-%d%;m"  // 30 to 37, and 90 to 97
		info.SetBg = "\x1b[%?%p1%{8}%<%t4%p1%d%e10%p1%{8}%-%d%;m" // 40 to 47, and 100 to 107
		info.SetFgBg = ""
	}
	return info
}

// setCursorByRow holds, for each row, a terminfo string that moves the cursor to the
// given column of that row. The row parameter is ignored.
var setCursorByRow = func() (codes [MaxHeight]string) {
	for y := range codes {
		codes[y] = "\x1b[" + strconv.Itoa(y+1) + ";%i%p2%dH"
	}
	return codes
}()

// bufferTTY is a tcell.Tty that collects output, so that a frame leaves in one write and
// tcell never blocks. It gives tcell no input, since tcell drops key releases.
type bufferTTY struct {
	bytes.Buffer
	width int
}

func (*bufferTTY) Start() error             { return nil }
func (*bufferTTY) Stop() error              { return nil }
func (*bufferTTY) Drain() error             { return nil }
func (*bufferTTY) Close() error             { return nil }
func (*bufferTTY) NotifyResize(func())      {}
func (*bufferTTY) Read([]byte) (int, error) { return 0, io.EOF }

func (b *bufferTTY) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: b.width, Height: 1}, nil
}
