package term

// Each test here checks one behaviour of tcell that this package needs and that tcell does not
// document. If one fails after an upgrade, its message names the code to change.

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
)

// newTestRow returns a rowScreen of 10 columns that draws on the top row.
func newTestRow(t *testing.T, p palette) *rowScreen {
	t.Helper()
	row, err := newRowScreen(p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(row.close)
	row.setWidth(10)
	row.selectRow(0)
	return row
}

// flushed flushes row and returns what tcell wrote.
func flushed(row *rowScreen) string {
	row.tty.Reset()
	row.flush()
	return row.tty.String()
}

func TestTcellReadsTheTerminfoAtEveryShow(t *testing.T) {
	row := newTestRow(t, balanced)
	row.put(0, "a", tcell.StyleDefault)
	row.flush()
	row.selectRow(6)
	row.put(2, "b", tcell.StyleDefault)
	if got := flushed(row); !strings.HasPrefix(got, "\x1b[7;3H") {
		t.Errorf("selectRow needs tcell to use a changed Terminfo.SetCursor, but for row 7 it wrote %q", got)
	}
}

func TestTcellWritesNothingForZeroPadding(t *testing.T) {
	if got := flushed(newTestRow(t, balanced)); got != "" {
		t.Errorf("ansiTerminfo needs a HideCursor of $<0> to make an idle Show silent, but tcell wrote %q", got)
	}
}

func TestTcellSkipsLockedCells(t *testing.T) {
	row := newTestRow(t, balanced)
	row.screen.Fill('x', tcell.StyleDefault)
	if got := flushed(row); strings.Contains(got, "x") {
		t.Errorf("flush needs a cell to stay locked when its content changes, but tcell wrote %q", got)
	}
}

func TestTcellRedrawsAnUnlockedCellThatHasNotChanged(t *testing.T) {
	row := newTestRow(t, balanced)
	for y := range 2 {
		row.selectRow(y)
		row.put(0, "a", tcell.StyleDefault)
		if got := flushed(row); !strings.HasSuffix(got, "a") {
			t.Errorf("put needs unlocking to force a cell to be drawn, but on row %d tcell wrote %q", y, got)
		}
	}
}

func TestTcellForgetsTheCursorAndStyleBetweenShows(t *testing.T) {
	row := newTestRow(t, balanced)
	bold := tcell.StyleDefault.Bold(true)
	row.put(0, "a", bold)
	row.flush()
	row.put(1, "b", bold)
	if got := flushed(row); got != "\x1b[1;2H\x1b[m\x1b[1mb" {
		t.Errorf("flush needs each Show to start with a position and a style, but tcell wrote %q", got)
	}
}

func TestTcellWritesItsLastCellLikeAnyOther(t *testing.T) {
	row := newTestRow(t, balanced)
	row.put(9, "a", tcell.StyleDefault)
	if got := flushed(row); got != "\x1b[1;10H\x1b[ma" {
		t.Errorf("rowScreen needs no special handling of the bottom right corner, but tcell wrote %q", got)
	}
}

func TestTcellReadsTheSizeAtEveryShow(t *testing.T) {
	row := newTestRow(t, balanced)
	row.setWidth(30)
	if width, height := row.screen.Size(); width != 30 || height != 1 {
		t.Errorf("setWidth needs Show to resize the screen without a notification, but it is %dx%d", width, height)
	}
}

func TestTcellClearRemovesWideCharactersAndKeepsLocks(t *testing.T) {
	row := newTestRow(t, balanced)
	if width := row.put(0, "玩", tcell.StyleDefault); width != 2 {
		t.Errorf("renderRow needs Put to return 2 for a wide character, but got %d", width)
	}
	row.flush()
	row.clearWideCells()
	row.put(1, "a", tcell.StyleDefault)
	if got := flushed(row); got != "\x1b[1;2H\x1b[ma" {
		t.Errorf("clearWideCells needs Clear to uncover the next cell and draw nothing, but tcell wrote %q", got)
	}
}

func TestTcellPassesPaletteIndicesToTheTerminfo(t *testing.T) {
	for p, want := range map[palette]string{balanced: "\x1b[38;5;33;48;5;34m", basic: "\x1b[94m\x1b[42m"} {
		row := newTestRow(t, p)
		row.put(0, "a", p.style(canvas.Blue.On(canvas.Green)))
		if got := flushed(row); !strings.Contains(got, want) {
			t.Errorf("palette.style needs tcell to keep colour indices as in %q, but it wrote %q", want, got)
		}
	}
}

// tcell posts an event for each resize from a new goroutine, which blocks for good if the queue is full.
func TestTcellEventsDoNotPileUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		row := newTestRow(t, balanced)
		for width := range 20 {
			row.setWidth(width)
			synctest.Wait()
		}
		pending := 0
		for row.screen.HasPendingEvent() {
			row.screen.PollEvent()
			pending++
			synctest.Wait()
		}
		if pending > 1 {
			t.Errorf("setWidth needs to discard tcell's events, but %d were left", pending)
		}
	})
}

func TestTcellKeepsDrawingAfterItsInputEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		row := newTestRow(t, balanced)
		synctest.Wait() // tcell has read EOF
		row.put(0, "a", tcell.StyleDefault)
		if got := flushed(row); !strings.HasSuffix(got, "a") {
			t.Errorf("bufferTTY.Read returns EOF, which must not stop the screen, but tcell wrote %q", got)
		}
	})
}

func TestTcellTurnsCtrlAndALetterIntoAControlKey(t *testing.T) {
	events := pressEvents(uv.Key{Code: 'c', Mod: uv.ModCtrl}, Stroke{Name: "c", USKey: "c"})
	if !events[0].Is(tcell.KeyCtrlC) {
		t.Errorf("pressEvents needs NewEventKey to make KeyCtrlC from Ctrl and c, but got %s", events[0].Key.Name())
	}
}

func TestTcellStampsAKeyEventWhenItIsMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		made := time.Now()
		events := pressEvents(uv.Key{Code: 'a', Text: "a"}, Stroke{})
		time.Sleep(time.Second)
		if got := events[0].Key.When(); !got.Equal(made) {
			t.Errorf("keyFilter needs When to be the time of NewEventKey, %v, but it is %v", made, got)
		}
	})
}

func TestTcellKeyNamesMatchSavedBindings(t *testing.T) {
	var names []string
	for _, code := range []rune{
		uv.KeyUp, uv.KeyDown, uv.KeyLeft, uv.KeyRight, uv.KeyEnter, uv.KeyEscape, uv.KeyTab, uv.KeyBackspace,
		uv.KeyDelete, uv.KeyInsert, uv.KeyHome, uv.KeyEnd, uv.KeyPgUp, uv.KeyPgDown, uv.KeyF1,
	} {
		names = append(names, string(keyName(code)))
	}
	const want = "up down left right enter esc tab backspace delete insert home end pgup pgdn f1"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("keyName needs tcell.KeyNames to match players' settings:\n got %s\nwant %s", got, want)
	}
}

func TestTcellStillReadsNoColorWhileDrawing(t *testing.T) {
	row := newTestRow(t, basic)
	t.Setenv("NO_COLOR", "1")
	row.put(0, "a", basic.style(canvas.Selected))
	if strings.Contains(flushed(row), "\x1b[30m\x1b[46m") {
		t.Error("tcell ignores NO_COLOR after Init now, so initIgnoringEnv need not remove it for good")
	}
}

func TestTcellStillAllocatesByLinesAndColumns(t *testing.T) {
	t.Setenv("LINES", "-1")
	t.Setenv("COLUMNS", "80")
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(new(bufferTTY), ansiTerminfo(balanced))
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if recover() == nil {
			screen.Fini()
			t.Error("tcell's Init survives a negative LINES now, so initIgnoringEnv may not need to remove it")
		}
	}()
	_ = screen.Init()
}
