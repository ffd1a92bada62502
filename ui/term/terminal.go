// Package term drives one terminal, local or remote. It sets the terminal's modes, decodes key
// presses and releases, sends frames no faster than they are read, and restores the modes at the end.
package term

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/time/rate"

	"flipfire/ui/canvas"
)

// The causes with which a terminal's context ends.
var (
	ErrInterrupted = errors.New("interrupted")
	ErrHungUp      = errors.New("the terminal was closed")
	ErrIdle        = errors.New("no key was pressed for a long time; connect again to keep playing")
	// ErrCrashed is wrapped with a panic's message and stack.
	ErrCrashed = errors.New("crashed")
)

// Device is the connection to a terminal. Its owner must unblock Read and Write after Run returns.
type Device interface {
	io.ReadWriter
	// Size returns the window's size in cells. A width or height of zero is ignored.
	Size() (width, height int)
	// NotifyResize registers a function to call, from any goroutine, when Size changes.
	NotifyResize(func())
}

// rawDevice is a Device whose line discipline this process controls.
type rawDevice interface {
	// Start enters raw mode.
	Start() error
	// Drain unblocks Read.
	Drain() error
	// Stop leaves raw mode.
	Stop() error
}

// suspender is a Device on which Ctrl-Z stops the process.
type suspender interface {
	// Suspend returns when the process is continued.
	Suspend()
	// WatchContinue enters raw mode again and calls continued, on another goroutine, whenever the process is
	// continued after somebody else stopped it. A shell takes the terminal meanwhile. It ends when stop returns.
	WatchContinue(continued func()) (stop func())
}

// Terminal is a Device in use. Only Wake and Go may be called outside the goroutine that called Run.
type Terminal struct {
	// Unicode allows characters beyond ASCII.
	Unicode bool

	device    Device
	startedAt time.Time
	cancel    context.CancelCauseFunc
	done      <-chan struct{}

	renderer   *renderer
	writer     *pacedWriter
	frame      canvas.Canvas
	size       image.Point   // the device's latest non-zero width and height
	frameLimit *rate.Limiter // nil without a limit
	retryTimer *time.Timer   // wakes Wait after a frame was skipped

	wantMouse bool
	playing   bool
	sentModes inputModes

	events       chan Event // from the read loop
	wake         chan struct{}
	filter       keyFilter
	stopReading  func()
	stopWatching func()                      // for SIGCONT
	wasContinued atomic.Bool                 // since the last frame
	onInterrupt  atomic.Pointer[func() bool] // see DeferInterrupt
	idleTimer    *time.Timer                 // nil without a limit
	idleLimit    time.Duration

	// Only the read loop uses these.
	protocol keyProtocol
	layout   layoutGuesser

	// The read loop sets these from what the terminal sends.
	probeAnswered   atomic.Bool
	supportsKitty   atomic.Bool
	supportsWin32   atomic.Bool
	reportsReleases atomic.Bool
	darkBackground  atomic.Bool
}

// Run takes over device, whose environment is env, and calls use. The context that use gets
// also ends with ErrInterrupted on Ctrl-C and with ErrHungUp when the device fails. The terminal
// is restored when Run returns, and a panic in use is returned as ErrCrashed.
func Run(ctx context.Context, device Device, env []string, use func(context.Context, *Terminal) error) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	renderer, err := newRenderer(paletteFor(env))
	if err != nil {
		return err
	}
	defer renderer.close()
	t := &Terminal{
		device:    device,
		startedAt: time.Now(),
		cancel:    cancel,
		done:      ctx.Done(),
		renderer:  renderer,
		size:      image.Pt(80, 24),
		events:    make(chan Event, 64),
		wake:      make(chan struct{}, 1),
		layout:    newLayoutGuesser(env),
	}
	t.writer = newPacedWriter(t.Wake)
	defer t.writer.close()
	t.Go(func() {
		if err := t.writer.run(device); err != nil {
			cancel(ErrHungUp)
		}
	})
	t.retryTimer = time.AfterFunc(retryDelay, t.Wake)
	defer t.retryTimer.Stop()
	device.NotifyResize(t.Wake)
	if err := t.setUp(); err != nil {
		return err
	}
	defer func() {
		if panicValue := recover(); panicValue != nil {
			err = crashError(fmt.Sprint(panicValue))
		}
		cancel(nil)
		t.restore(errors.Is(context.Cause(ctx), ErrHungUp))
	}()
	return use(ctx, t)
}

// Go runs work on a new goroutine. If it panics, the terminal's context ends with ErrCrashed.
func (t *Terminal) Go(work func()) {
	go func() {
		defer t.recoverPanic()
		work()
	}()
}

// recoverPanic, when deferred, makes a panic end this terminal's context instead of the process.
func (t *Terminal) recoverPanic() {
	if panicValue := recover(); panicValue != nil {
		t.cancel(crashError(fmt.Sprint(panicValue)))
	}
}

func crashError(message string) error {
	return fmt.Errorf("%w: %s\n%s", ErrCrashed, message, debug.Stack())
}

// setUp starts reading the device and switches the terminal to our modes.
func (t *Terminal) setUp() error {
	if err := t.startReading(); err != nil {
		return err
	}
	t.stopWatching = func() {}
	if device, canSuspend := t.device.(suspender); canSuspend {
		t.stopWatching = sync.OnceFunc(device.WatchContinue(func() {
			t.wasContinued.Store(true)
			t.Wake()
		}))
	}
	t.writer.sendModes(enterModes)
	t.sentModes = inputModes{}
	t.updateModes()
	t.renderer.invalidate()
	return nil
}

// restore undoes setUp. Unless the terminal has hung up, it waits for the terminal to take the change.
func (t *Terminal) restore(hungUp bool) {
	t.stopWatching()
	t.writer.sendModes(leaveModes)
	if !hungUp {
		t.writer.drain()
	}
	t.stopReading()
	t.stopReading = func() {}
}

// suspend gives the terminal back to the shell until the process is continued.
func (t *Terminal) suspend(device suspender) {
	t.restore(false)
	device.Suspend()
	if err := t.setUp(); err != nil {
		t.cancel(err)
	}
}

// repairAfterContinue undoes what a shell did to the terminal while the process was stopped from outside.
func (t *Terminal) repairAfterContinue() {
	if t.wasContinued.Swap(false) {
		t.writer.sendModes(ansi.SetModeBracketedPaste)
		t.renderer.invalidate()
	}
}

// LimitIdle ends the terminal's context with ErrIdle once no key has been pressed for limit.
// It returns the function that stops the timer.
func (t *Terminal) LimitIdle(limit time.Duration) (stop func() bool) {
	t.idleLimit = limit
	t.idleTimer = time.AfterFunc(limit, func() { t.cancel(ErrIdle) })
	return t.idleTimer.Stop
}
