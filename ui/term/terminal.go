// Package term is one terminal's life, local or remote: its modes, its keys with their
// releases, frames at the pace that it can take, and leaving it as it was found.
package term

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/time/rate"

	"flipfire/ui/canvas"
)

// Why a terminal's context ends.
var (
	ErrInterrupted = errors.New("interrupted")
	ErrHungUp      = errors.New("the terminal was closed")
	ErrIdle        = errors.New("no key was pressed for a long time; connect again to play on")
)

// Device is the far end of a Terminal. Its owner unblocks Read and Write after Run.
type Device interface {
	io.ReadWriter
	// Size returns the window in cells. A width or height of zero is ignored.
	Size() (width, height int)
	// NotifyResize registers what to call, from any goroutine, when Size changes.
	NotifyResize(func())
}

// rawDevice is a Device whose line discipline this process controls.
type rawDevice interface {
	Start() error
	// Drain unblocks Read.
	Drain() error
	Stop() error
}

// Terminal belongs to the goroutine that Run calls, except for Wake and Go.
type Terminal struct {
	// Unicode allows characters beyond ASCII.
	Unicode bool

	device   Device
	renderer *renderer
	out      *outflow
	frame    canvas.Canvas
	size     image.Point // the last that the device gave, zeros aside
	started  time.Time

	mouse, playing bool       // what screens have asked for
	modes          inputModes // what the terminal was last sent
	filter         keyFilter

	events      chan Event
	woken       chan struct{}
	end         context.CancelCauseFunc
	ended       <-chan struct{}
	stopReading func()

	catchInterrupt atomic.Pointer[func() bool] // see DeferInterrupt

	// The reader writes these, and alone uses protocol and keyboard.
	answered, hasKitty, hasWin32, releases, dark atomic.Bool
	protocol                                     keyProtocol
	keyboard                                     keyboard

	idle      *time.Timer // nil without a limit
	idleLimit time.Duration
	ration    *rate.Limiter // of frames; nil without a limit
	retry     *time.Timer   // draws a frame that was held back
}

// Run takes over device, whose environment is env, and calls use. The context that use gets
// also ends with ErrInterrupted on Ctrl-C and with ErrHungUp. The terminal is restored when
// Run returns, and a panic in use comes back as an error.
func Run(ctx context.Context, device Device, env []string, use func(context.Context, *Terminal) error) (err error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	t := &Terminal{device: device, events: make(chan Event, 64), woken: make(chan struct{}, 1), end: end, ended: ctx.Done()}
	t.size = image.Pt(80, 24)
	t.started = time.Now()
	t.keyboard = keyboardFor(env)
	if t.renderer, err = newRenderer(paletteFor(env)); err != nil {
		return err
	}
	defer t.renderer.strip.Fini()
	t.out = newOutflow(t.Wake)
	defer t.out.close()
	t.Go(func() {
		if t.out.pump(device) != nil {
			end(ErrHungUp)
		}
	})
	t.retry = time.AfterFunc(retryDelay, t.Wake)
	defer t.retry.Stop()
	device.NotifyResize(t.Wake)
	if err := t.enter(); err != nil {
		return err
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = crash(fmt.Sprint(fault))
		}
		end(nil)
		t.leave(errors.Is(context.Cause(ctx), ErrHungUp))
	}()
	return use(ctx, t)
}

// ErrCrashed wraps a panic's message and stack.
var ErrCrashed = errors.New("crashed")

func crash(fault string) error { return fmt.Errorf("%w: %s\n%s", ErrCrashed, fault, debug.Stack()) }

// Go runs work on a new goroutine. If it panics, the terminal's context ends with ErrCrashed.
func (t *Terminal) Go(work func()) {
	go func() {
		defer t.contain()
		work()
	}()
}

// contain, deferred, makes a panic end this terminal alone.
func (t *Terminal) contain() {
	if fault := recover(); fault != nil {
		t.end(crash(fmt.Sprint(fault)))
	}
}

func (t *Terminal) enter() error {
	raw, isRaw := t.device.(rawDevice)
	if isRaw {
		if err := raw.Start(); err != nil {
			return err
		}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	t.Go(func() {
		defer close(stopped)
		t.read(stop)
	})
	t.stopReading = func() {
		if close(stop); isRaw {
			_ = raw.Drain() // these fail only on a terminal that is gone
			for waiting := true; waiting; {
				select {
				case <-t.events:
				case <-stopped:
					waiting = false
				}
			}
			_ = raw.Stop()
		}
	}
	t.out.sendModes(enterModes)
	t.modes = inputModes{}
	t.updateModes()
	t.renderer.forget()
	return nil
}

func (t *Terminal) leave(hungUp bool) {
	if t.out.sendModes(leaveModes); !hungUp {
		t.out.settle()
	}
	t.stopReading()
	t.stopReading = func() {}
}

// LimitIdle ends the terminal's context with ErrIdle once no key has been pressed for limit.
func (t *Terminal) LimitIdle(limit time.Duration) (lift func() bool) {
	t.idle, t.idleLimit = time.AfterFunc(limit, func() { t.end(ErrIdle) }), limit
	return t.idle.Stop
}

// Wake makes Wait return the zero Event. Any goroutine may call it.
func (t *Terminal) Wake() {
	select {
	case t.woken <- struct{}{}:
	default:
	}
}

// Wait returns the next event, or why ctx ended if none is waiting. Draw after each.
func (t *Terminal) Wait(ctx context.Context) (Event, error) {
	for {
		if event, found := t.Poll(); found {
			return event, nil
		}
		var due <-chan time.Time
		if !t.filter.heldUntil.IsZero() {
			due = time.After(time.Until(t.filter.heldUntil))
		}
		select {
		case event := <-t.events:
			t.accept(event)
		case <-t.woken:
			return Event{}, nil
		case <-due:
		case <-ctx.Done():
			if event, found := t.Poll(); found {
				return event, nil
			}
			return Event{}, context.Cause(ctx)
		}
	}
}

// Poll returns the next event if one is waiting.
func (t *Terminal) Poll() (Event, bool) {
	for {
		// A press that is held back must first meet the repeat that may be queued behind it.
		if t.filter.heldUntil.IsZero() || len(t.events) == 0 {
			if event, found := t.filter.next(time.Now()); found {
				return event, true
			}
		}
		select {
		case event := <-t.events:
			t.accept(event)
		default:
			return Event{}, false
		}
	}
}

func (t *Terminal) accept(event Event) {
	if t.idle != nil && (event.Key != nil || event.Paste != "") {
		t.idle.Reset(t.idleLimit)
	}
	t.filter.add(t.intercept(event), t.playing, t.releases.Load())
}

// intercept handles the keys that mean the same on every screen.
func (t *Terminal) intercept(event Event) Event {
	if event.Key == nil {
		return event
	}
	job, isJob := t.device.(interface{ Suspend() })
	switch key := event.Key.Key(); {
	case key == tcell.KeyCtrlL:
		t.renderer.forget()
	case key == tcell.KeyCtrlZ && isJob:
		t.leave(false)
		job.Suspend()
		if err := t.enter(); err != nil {
			t.end(err)
		}
	default:
		return event
	}
	return Event{LostKeys: true}
}
