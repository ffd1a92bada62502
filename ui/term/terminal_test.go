package term

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"pgregory.net/rapid"

	"flipfire/game/tick"
	"flipfire/ui/canvas"
	"flipfire/ui/term/termtest"
)

// device is a Device whose writes never block, as SSH's do not for 2 MiB.
type device struct {
	io.Reader
	keyboard      *io.PipeWriter
	output        chan []byte
	width, height int
}

func newDevice(width, height int) *device {
	d := &device{output: make(chan []byte, 1<<14), width: width, height: height}
	d.Reader, d.keyboard = io.Pipe()
	return d
}

func (d *device) Size() (int, int)  { return d.width, d.height }
func (*device) NotifyResize(func()) {}

func (d *device) Write(b []byte) (int, error) {
	d.output <- append([]byte(nil), b...)
	return len(b), nil
}

// watch shows the device's output on a screen that takes so long for each byte.
func (d *device) watch(t *testing.T, perByte time.Duration) *termtest.Screen {
	screen := termtest.NewScreen(t, 80, 24, d.keyboard)
	var reading sync.WaitGroup
	reading.Go(func() {
		for {
			select {
			case chunk := <-d.output:
				time.Sleep(perByte * time.Duration(len(chunk)))
				_, _ = screen.Write(chunk)
			case <-t.Context().Done():
				return
			}
		}
	})
	t.Cleanup(reading.Wait)
	return screen
}

func (d *device) run(t *testing.T, env []string, use func(context.Context, *Terminal) error) error {
	defer d.Reader.(io.Closer).Close()
	return Run(t.Context(), d, env, use)
}

func onDevice(t *testing.T, d *device, env []string, use func(*device, *Terminal)) {
	if err := d.run(t, env, func(_ context.Context, terminal *Terminal) error { use(d, terminal); return nil }); err != nil {
		t.Fatal(err)
	}
}

func show(terminal *Terminal, paint func(canvas.Canvas)) {
	synctest.Wait()
	terminal.Draw(paint)
	synctest.Wait()
}

func TestTheScreenFollowsTheCanvas(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r, err := newRenderer(balanced)
		if err != nil {
			rt.Fatal(err)
		}
		defer r.strip.Fini()
		screen, frame := termtest.NewScreen(t, 12, 3, io.Discard), canvas.New(12, 3)
		pens := []canvas.Style{0, canvas.Blue.Style(), canvas.Selected}
		rows := rapid.SliceOfN(rapid.SampledFrom(strings.Split(" , ,a,b,█,玩,家,วั,ดี,👩\u200d🚀", ",")), 0, 5)
		frame.Unicode = true
		_, _ = screen.Write([]byte(enterModes))
		for range 8 {
			frame.Clear()
			for y := range frame.Height {
				row := strings.Join(rows.Draw(rt, "row"), "")
				frame.Text(rapid.IntRange(0, 2).Draw(rt, "x"), y, row, rapid.SampledFrom(pens).Draw(rt, "style"))
			}
			_, _ = screen.Write(r.render(frame))
			if got, want := strings.TrimRight(screen.String(), "\n"), strings.TrimRight(frame.String(), "\n"); got != want {
				rt.Fatalf("the screen shows\n%s\nfor\n%s", got, want)
			}
			for cell := range frame.Width * frame.Height {
				x, y := cell%frame.Width, cell/frame.Width
				if want := frame.At(x, y); want.Rune() != 0 && screen.HasBackground(x, y) != (want.Style() == canvas.Selected) {
					rt.Fatalf("the paper at %d,%d is wrong in\n%s", x, y, frame)
				}
			}
			if again := r.render(frame); len(again) > 0 {
				rt.Fatalf("a still frame sent %q", again)
			}
		}
	})
}

func TestEndlessNewClustersAreStillDrawnWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDevice(80, 24)
		screen := d.watch(t, 0)
		onDevice(t, d, nil, func(_ *device, terminal *Terminal) {
			terminal.Unicode = true
			for mark := range rune(100) {
				var line string
				for letter := range rune(30) {
					line += string([]rune{'а' + letter, 0x300 + mark%50, 0x300 + mark/50})
				}
				for range 2 { // the frame that fills the table may lack marks
					show(terminal, func(c canvas.Canvas) { c.Text(0, 0, line, 0) })
				}
				if got := strings.TrimSpace(screen.String()); got != line {
					t.Fatalf("the screen shows %q, want %q", got, line)
				}
			}
		})
	})
}

func TestColoursSuitTheTerminalAndNotTheProcess(t *testing.T) {
	t.Setenv("COLORTERM", "truecolor")
	for env, want := range map[string]string{
		"TERM=xterm-256color": "38;5;16;48;5;44", "TERM=xterm-ghostty COLORTERM=truecolor": "38;5;16;48;5;44",
		"TERM=linux": "30 46", "TERM=unheard-of": "30 46", "": "30 46", "TERM=foot NO_COLOR=please": "7",
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newDevice(80, 24)
			screen := d.watch(t, 0)
			onDevice(t, d, strings.Fields(env), func(_ *device, terminal *Terminal) {
				show(terminal, func(c canvas.Canvas) { c.Text(0, 0, "x", canvas.Selected) })
			})
			var codes []string
			for _, match := range regexp.MustCompile(`\x1b\[([0-9;]+)m`).FindAllStringSubmatch(screen.Received(), -1) {
				codes = append(codes, match[1])
			}
			if got := strings.Join(codes, " "); got != want {
				t.Errorf("%s: the codes are %q, want %q", env, got, want)
			}
		})
	}
}

func TestInksReadOnDarkAndLight(t *testing.T) {
	luminance := func(index int) float64 {
		r, g, b := tcell.PaletteColor(index).RGB()
		linear := func(c int32) float64 { return math.Pow((float64(c)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	const black, white, leastContrast = 16, 231, 2.9
	for ink := canvas.Dim; ink < canvas.Contrast; ink++ {
		if ink == canvas.Faint {
			continue
		}
		either := luminance(colours[ink][balanced])
		if worst := min(either/luminance(black), luminance(white)/either, luminance(colours[ink][vivid])/luminance(black)); worst < leastContrast {
			t.Errorf("ink %d has a contrast of %.1f", ink, worst)
		}
	}
}

func TestASlowTerminalGetsFewerFramesAndNoBacklog(t *testing.T) {
	for perByte, wantEveryFrame := range map[time.Duration]bool{0: true, time.Second / 5000: false} {
		synctest.Test(t, func(t *testing.T) {
			d := newDevice(80, 24)
			screen := d.watch(t, perByte)
			onDevice(t, d, nil, func(_ *device, terminal *Terminal) {
				const frames = 10 * tick.Second
				var drawn tick.Count
				for frame := range frames {
					show(terminal, func(c canvas.Canvas) {
						c.Fill(c.Rows(0, 5).Bounds(), 'a'+rune(frame%26), 0)
						c.Text(0, 0, fmt.Sprint(frame, " "), 0)
						drawn++
					})
					time.Sleep(tick.Interval)
				}
				shown, _ := strconv.Atoi(screen.Await(`^\d+`))
				if behind := frames - tick.Count(shown); behind > tick.Second/2 || (drawn == frames) != wantEveryFrame || drawn < frames/10 {
					t.Errorf("at %v a byte: %d of %d frames, and %d ticks behind", perByte, drawn, frames, behind)
				}
			})
		})
	}
}

func TestAnyWindowSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDevice(0, 0)
		screen := d.watch(t, 0)
		onDevice(t, d, nil, func(_ *device, terminal *Terminal) {
			at := func(width, height int) (painted canvas.Canvas) {
				d.width, d.height = width, height
				show(terminal, func(c canvas.Canvas) { painted = c; c.Text(0, 0, "playing", 0) })
				return painted
			}
			for _, step := range [][2]image.Point{{{0, 0}, {80, 24}}, {{90, 0}, {90, 24}}, {{0, 30}, {90, 30}}} {
				if got := at(step[0].X, step[0].Y).Bounds().Max; got != step[1] {
					t.Errorf("a size of %v gave %v, want %v", step[0], got, step[1])
				}
			}
			if at(1, 1).Width+at(-1, 99).Width+at(MinWidth-1, 24).Width != 0 {
				t.Error("a screen was drawn with too little room")
			}
			screen.Await("More room")
			if c := at(math.MaxInt32, math.MaxInt32); c.Width != MaxWidth || c.Height != MaxHeight {
				t.Errorf("a huge window got %v", c.Bounds())
			}
			at(80, 24)
			screen.Await(`^playing\s*$`)
		})
	})
}

func TestEveryEndingRestoresTheTerminal(t *testing.T) {
	wait := func(ctx context.Context, terminal *Terminal) (err error) {
		for err == nil {
			_, err = terminal.Wait(ctx)
		}
		return err
	}
	for _, tc := range []struct {
		want error
		use  func(*device, *Terminal)
	}{
		{ErrCrashed, func(*device, *Terminal) { panic("bug") }},
		{ErrCrashed, func(_ *device, terminal *Terminal) { terminal.Go(func() { panic("bug") }) }},
		{ErrInterrupted, func(d *device, _ *Terminal) { _, _ = d.keyboard.Write([]byte("\x1b[99;5u")) }},
		{ErrIdle, func(_ *device, terminal *Terminal) { terminal.LimitIdle(time.Minute) }},
		{ErrHungUp, func(d *device, _ *Terminal) { _ = d.keyboard.Close() }},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newDevice(80, 24)
			screen := d.watch(t, 0)
			err := d.run(t, nil, func(ctx context.Context, terminal *Terminal) error {
				terminal.UseMouse(true)
				tc.use(d, terminal)
				return wait(ctx, terminal)
			})
			if synctest.Wait(); !errors.Is(err, tc.want) || screen.Unrestored() != nil || screen.Received() == "" {
				t.Errorf("want %v; got %v, with %v left on", tc.want, err, screen.Unrestored())
			}
		})
	}
}
