package term

import (
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"flipfire/game/tick"
	"flipfire/ui/canvas"
	"flipfire/ui/term/termtest"
)

func TestTheScreenMatchesTheCanvas(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r, err := newRenderer(balanced)
		if err != nil {
			rt.Fatal(err)
		}
		defer r.close()
		screen := termtest.NewScreen(t, 12, 3, io.Discard)
		frame := canvas.New(12, 3)
		styles := []canvas.Style{0, canvas.Blue.Style(), canvas.Selected}
		rows := rapid.SliceOfN(rapid.SampledFrom(strings.Split(" , ,a,b,█,玩,家,วั,ดี,👩\u200d🚀", ",")), 0, 5)
		frame.Unicode = true
		_, _ = screen.Write([]byte(enterModes))
		for range 8 {
			frame.Clear()
			for y := range frame.Height {
				row := strings.Join(rows.Draw(rt, "row"), "")
				frame.Text(rapid.IntRange(0, 2).Draw(rt, "x"), y, row, rapid.SampledFrom(styles).Draw(rt, "style"))
			}
			_, _ = screen.Write(r.render(frame))
			got := strings.TrimRight(screen.String(), "\n")
			want := strings.TrimRight(frame.String(), "\n")
			if got != want {
				rt.Fatalf("the screen shows\n%s\nfor\n%s", got, want)
			}
			for cell := range frame.Width * frame.Height {
				x, y := cell%frame.Width, cell/frame.Width
				drawn := frame.At(x, y)
				wantBackground := drawn.Style() == canvas.Selected
				if !drawn.IsRightHalf() && screen.HasBackground(x, y) != wantBackground {
					rt.Fatalf("the background at %d,%d is wrong in\n%s", x, y, frame)
				}
			}
			if again := r.render(frame); len(again) > 0 {
				rt.Fatalf("an unchanged frame sent %q", again)
			}
		}
	})
}

func TestClustersAreDrawnWholeAfterTheTableFills(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDevice(80, 24)
		screen := d.attachScreen(t, 0)
		d.mustRun(t, nil, func(terminal *Terminal) {
			terminal.Unicode = true
			for mark := range rune(100) {
				var line string
				for letter := range rune(30) {
					line += string([]rune{'а' + letter, 0x300 + mark%50, 0x300 + mark/50})
				}
				for range 2 { // the frame that fills the table may lack marks
					drawAndWait(terminal, func(c canvas.Canvas) { c.Text(0, 0, line, 0) })
				}
				if got := strings.TrimSpace(screen.String()); got != line {
					t.Fatalf("the screen shows %q, want %q", got, line)
				}
			}
		})
	})
}

func TestASlowTerminalGetsFewerFramesAndNoBacklog(t *testing.T) {
	for perByte, wantEveryFrame := range map[time.Duration]bool{0: true, time.Second / 5000: false} {
		synctest.Test(t, func(t *testing.T) {
			d := newDevice(80, 24)
			screen := d.attachScreen(t, perByte)
			d.mustRun(t, nil, func(terminal *Terminal) {
				const frames = 10 * tick.Second
				var drawn tick.Count
				for frame := range frames {
					drawAndWait(terminal, func(c canvas.Canvas) {
						c.Fill(c.Rows(0, 5).Bounds(), 'a'+rune(frame%26), 0)
						c.Text(0, 0, fmt.Sprint(frame, " "), 0)
						drawn++
					})
					time.Sleep(tick.Interval)
				}
				shown, _ := strconv.Atoi(screen.Await(`^\d+`))
				behind := frames - tick.Count(shown)
				drewEveryFrame := drawn == frames
				if behind > tick.Second/2 || drewEveryFrame != wantEveryFrame || drawn < frames/10 {
					t.Errorf("at %v a byte: %d of %d frames, and %d ticks behind", perByte, drawn, frames, behind)
				}
			})
		})
	}
}

func TestAnyWindowSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDevice(0, 0)
		screen := d.attachScreen(t, 0)
		d.mustRun(t, nil, func(terminal *Terminal) {
			drawAtSize := func(width, height int) (painted canvas.Canvas) {
				d.width, d.height = width, height
				drawAndWait(terminal, func(c canvas.Canvas) {
					painted = c
					c.Text(0, 0, "playing", 0)
				})
				return painted
			}
			for _, step := range []struct{ reported, want image.Point }{
				{image.Pt(0, 0), image.Pt(80, 24)},
				{image.Pt(90, 0), image.Pt(90, 24)},
				{image.Pt(0, 30), image.Pt(90, 30)},
			} {
				if got := drawAtSize(step.reported.X, step.reported.Y).Bounds().Max; got != step.want {
					t.Errorf("a size of %v gave %v, want %v", step.reported, got, step.want)
				}
			}
			if drawAtSize(1, 1).Width+drawAtSize(-1, 99).Width+drawAtSize(MinWidth-1, 24).Width != 0 {
				t.Error("a screen was drawn with too little room")
			}
			screen.Await("too small")
			if c := drawAtSize(math.MaxInt32, math.MaxInt32); c.Width != MaxWidth || c.Height != MaxHeight {
				t.Errorf("a huge window got %v", c.Bounds())
			}
			drawAtSize(80, 24)
			screen.Await(`^playing\s*$`)
		})
	})
}
