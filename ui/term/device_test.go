package term

import (
	"context"
	"io"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/ui/canvas"
	"flipfire/ui/term/termtest"
)

// device is a Device whose writes never block, like the first 2 MiB of an SSH channel's.
type device struct {
	*io.PipeReader
	keyboard      *io.PipeWriter
	output        chan []byte
	width, height int
}

func newDevice(width, height int) *device {
	d := &device{output: make(chan []byte, 1<<14), width: width, height: height}
	d.PipeReader, d.keyboard = io.Pipe()
	return d
}

func (d *device) Size() (int, int)  { return d.width, d.height }
func (*device) NotifyResize(func()) {}

func (d *device) Write(b []byte) (int, error) {
	d.output <- slices.Clone(b)
	return len(b), nil
}

// attachScreen shows the device's output on an emulated screen, which takes perByte to read each byte.
func (d *device) attachScreen(t *testing.T, perByte time.Duration) *termtest.Screen {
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

// run calls Run on d, and then closes d.
func (d *device) run(t *testing.T, env []string, use func(context.Context, *Terminal) error) error {
	defer d.Close()
	return Run(t.Context(), d, env, use)
}

func (d *device) mustRun(t *testing.T, env []string, use func(*Terminal)) {
	t.Helper()
	err := d.run(t, env, func(_ context.Context, terminal *Terminal) error {
		use(terminal)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// drawAndWait draws a frame, with every other goroutine idle before and after.
func drawAndWait(terminal *Terminal, paint func(canvas.Canvas)) {
	synctest.Wait()
	terminal.Draw(paint)
	synctest.Wait()
}
