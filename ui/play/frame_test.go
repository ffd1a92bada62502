package play

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
	"flipfire/ui/term"
)

// countingDevice is a terminal that only counts what it is sent.
type countingDevice struct {
	size  image.Point
	bytes atomic.Int64
	done  <-chan struct{}
}

func (d *countingDevice) Size() (int, int)  { return d.size.X, d.size.Y }
func (*countingDevice) NotifyResize(func()) {}

func (d *countingDevice) Write(b []byte) (int, error) {
	d.bytes.Add(int64(len(b)))
	return len(b), nil
}

func (d *countingDevice) Read([]byte) (int, error) {
	<-d.done
	return 0, context.Canceled
}

// corridors returns a map of clear runs between bands of rock and spikes.
func corridors(columns, rows int) string {
	band := []string{"#", "#", "#", "######vv%%%%", "   ##       %%%%%    ", " ", " ", " ", "#", "%%%%%%%%##", "%"}
	lines := make([]string, rows)
	for y := range lines {
		lines[y] = "##" + strings.Repeat(band[y%len(band)], columns)[:columns-4] + "##"
	}
	lines[7] = "## pp PP" + strings.Repeat(" ", columns-12) + "gg##"
	return "format: 1\ngame: gravity\nmap:\n" + strings.Join(lines, "\n")
}

// BenchmarkGravityFrame times a key, a tick, a picture and its bytes, for a player who runs back and forth.
func BenchmarkGravityFrame(b *testing.B) {
	for _, level := range []image.Point{{400, 22}, {4000, 22}, {1000, 200}} {
		for _, window := range []image.Point{{80, 24}, {300, 80}} {
			name := fmt.Sprintf("level=%dx%d/window=%dx%d", level.X, level.Y, window.X, window.Y)
			b.Run(name, func(b *testing.B) { benchmarkFrames(b, level, window) })
		}
	}
}

func benchmarkFrames(b *testing.B, levelSize, window image.Point) {
	doc, err := levels.Parse("corridors.txt", []byte(corridors(levelSize.X, levelSize.Y)))
	if err != nil {
		b.Fatal(err)
	}
	level, err := doc.Level()
	if err != nil {
		b.Fatal(err)
	}
	session, err := offline.New(offline.Options{Level: level, After: levels.After})
	if err != nil {
		b.Fatal(err)
	}
	device := &countingDevice{size: window, done: b.Context().Done()}
	_ = term.Run(b.Context(), device, []string{"TERM=xterm-256color"}, func(_ context.Context, t *term.Terminal) error {
		runBackAndForth(b, newGravityGame(Console{Terminal: t, Store: new(profile.Store)}, session, GravityOptions{}))
		return nil
	})
	b.ReportMetric(float64(device.bytes.Load())/float64(b.N), "bytes/frame")
}

func runBackAndForth(b *testing.B, g *gravityGame) {
	const ticksEachWay = 1000
	keys := [...]term.KeyName{"d", "a"}
	for frame := 0; b.Loop(); frame++ {
		if frame%ticksEachWay == 1 {
			g.press(term.Event{Stroke: term.Stroke{Name: keys[frame/ticksEachWay%2]}})
		}
		if _, err := g.tick(); err != nil {
			b.Fatal(err)
		}
		// Draw skips a frame while the last is still being written.
		for drawn := false; !drawn; runtime.Gosched() {
			g.Draw(func(c canvas.Canvas) {
				g.draw(c)
				drawn = true
			})
		}
	}
}
