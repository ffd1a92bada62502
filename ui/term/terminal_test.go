package term

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestEveryEndingRestoresTheTerminal(t *testing.T) {
	waitForError := func(ctx context.Context, terminal *Terminal) (err error) {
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
			screen := d.attachScreen(t, 0)
			err := d.run(t, nil, func(ctx context.Context, terminal *Terminal) error {
				terminal.UseMouse(true)
				tc.use(d, terminal)
				return waitForError(ctx, terminal)
			})
			synctest.Wait()
			if !errors.Is(err, tc.want) || screen.Unrestored() != nil || screen.Received() == "" {
				t.Errorf("want %v; got %v, with %v left on", tc.want, err, screen.Unrestored())
			}
		})
	}
}
