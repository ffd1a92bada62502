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

// counter is a terminal that only counts what it is sent.
type counter struct {
	size  image.Point
	bytes atomic.Int64
	done  <-chan struct{}
}

func (c *counter) Size() (int, int)            { return c.size.X, c.size.Y }
func (*counter) NotifyResize(func())           {}
func (c *counter) Write(b []byte) (int, error) { c.bytes.Add(int64(len(b))); return len(b), nil }
func (c *counter) Read([]byte) (int, error)    { <-c.done; return 0, context.Canceled }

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

// BenchmarkGravityFrame times a key, a tick, a picture and its bytes, for a player who runs to and fro.
func BenchmarkGravityFrame(b *testing.B) {
	for _, size := range []image.Point{{400, 22}, {4000, 22}, {1000, 200}} {
		for _, window := range []image.Point{{80, 24}, {300, 80}} {
			b.Run(fmt.Sprintf("level=%dx%d/window=%dx%d", size.X, size.Y, window.X, window.Y), func(b *testing.B) {
				doc, err := levels.Parse("corridors.txt", []byte(corridors(size.X, size.Y)))
				if err != nil {
					b.Fatal(err)
				}
				level, levelErr := doc.Level()
				session, err := offline.New(offline.Options{Level: level, After: levels.After})
				if err != nil || levelErr != nil {
					b.Fatal(err, levelErr)
				}
				device := &counter{size: window, done: b.Context().Done()}
				_ = term.Run(b.Context(), device, []string{"TERM=xterm-256color"}, func(_ context.Context, t *term.Terminal) error {
					runToAndFro(b, newGravityGame(Console{Terminal: t, Store: new(profile.Store)}, session, GravityOptions{}))
					return nil
				})
				b.ReportMetric(float64(device.bytes.Load())/float64(b.N), "bytes/frame")
			})
		}
	}
}

func runToAndFro(b *testing.B, g *gravityGame) {
	const leg = 1000 // ticks
	for frame := 0; b.Loop(); frame++ {
		if frame%leg == 1 {
			g.press(term.Event{Stroke: term.Stroke{Name: []term.KeyName{"d", "a"}[frame/leg%2]}})
		}
		if _, err := g.tick(); err != nil {
			b.Fatal(err)
		}
		for drawn := false; !drawn; runtime.Gosched() {
			g.Draw(func(c canvas.Canvas) { g.draw(c); drawn = true })
		}
	}
}
