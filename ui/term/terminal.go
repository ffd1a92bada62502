// Package term is one terminal's life, local or remote: its modes, its keys with their
// releases, frames at the pace that it can take, and leaving it as it was found.
package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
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

const (
	enterModes = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeFocusEvent +
		ansi.SetModeBracketedPaste +
		"\x1b[>31u" + ansi.RequestKittyKeyboard + // every kitty enhancement: releases, places, text
		ansi.SetModeWin32Input + ansi.RequestModeWin32Input + ansi.RequestBackgroundColor
	mouseOn    = ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	mouseOff   = ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr
	leaveModes = mouseOff + ansi.ResetModeWin32Input + "\x1b[<u" + ansi.ResetModeFocusEvent + ansi.SetModeAutoWrap +
		ansi.ResetModeBracketedPaste +
		ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// Device is the far end of a Terminal. Its owner unblocks Read and Write after Run.
type Device interface {
	io.ReadWriter
	// Size returns the window in cells.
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
	// Fine allows characters beyond ASCII.
	Fine bool

	device   Device
	renderer *renderer
	out      *outflow
	frame    canvas.Canvas
	mouse    bool

	events      chan Event
	woken       chan struct{}
	end         context.CancelCauseFunc
	ended       <-chan struct{}
	stopReading func()

	releases, dark atomic.Bool
	kitty          bool        // the reader's: the terminal has taken the kitty protocol
	idle           *time.Timer // nil without a limit
	idleLimit      time.Duration
	ration         *rate.Limiter // of frames; nil without a limit
	retry          *time.Timer   // draws a frame that was held back
}

// Run takes over device, whose environment is env, and calls use. The context that use gets
// also ends with ErrInterrupted on Ctrl-C and with ErrHungUp. The terminal is restored when
// Run returns, and a panic in use comes back as an error.
func Run(ctx context.Context, device Device, env []string, use func(context.Context, *Terminal) error) (err error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	t := &Terminal{device: device, events: make(chan Event, 64), woken: make(chan struct{}, 1), end: end, ended: ctx.Done()}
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
	t.UseMouse(t.mouse)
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

// UseMouse turns mouse events on or off. While they are off the player can select text.
func (t *Terminal) UseMouse(on bool) {
	if on {
		t.out.sendModes(mouseOn)
	} else if t.mouse {
		t.out.sendModes(mouseOff)
	}
	t.mouse = on
}

// LimitIdle ends the terminal's context with ErrIdle once no key has been pressed for limit.
func (t *Terminal) LimitIdle(limit time.Duration) (lift func() bool) {
	t.idle, t.idleLimit = time.AfterFunc(limit, func() { t.end(ErrIdle) }), limit
	return t.idle.Stop
}

// ReportsReleases says whether key releases arrive. It turns true when the terminal answers.
func (t *Terminal) ReportsReleases() bool { return t.releases.Load() }

// Wake makes Wait return the zero Event. Any goroutine may call it.
func (t *Terminal) Wake() {
	select {
	case t.woken <- struct{}{}:
	default:
	}
}

// Wait returns the next event, or why ctx ended. Draw after each.
func (t *Terminal) Wait(ctx context.Context) (Event, error) {
	select {
	case event := <-t.events:
		return t.intercept(event), nil
	case <-t.woken:
		return Event{}, nil
	case <-ctx.Done():
		return Event{}, context.Cause(ctx)
	}
}

// Poll returns the next event if one is waiting.
func (t *Terminal) Poll() (Event, bool) {
	select {
	case event := <-t.events:
		return t.intercept(event), true
	default:
		return Event{}, false
	}
}

// intercept handles the keys that mean the same on every screen.
func (t *Terminal) intercept(event Event) Event {
	if event.Key == nil {
		return event
	}
	if t.idle != nil {
		t.idle.Reset(t.idleLimit)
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
