package term

import (
	"context"
	"errors"
	"os"
	"time"

	xterm "github.com/charmbracelet/x/term"
	"github.com/gdamore/tcell/v2"
)

// ErrNoTerminal is returned by RunLocal if the process has no usable terminal.
var ErrNoTerminal = errors.New("this needs a terminal that can draw; " +
	"without one, let a bot play with --headless, or run flipfire smoke")

// resizeRecheckDelay is how long after a resize the size is read again.
const resizeRecheckDelay = 100 * time.Millisecond

// RunLocal is Run on the process's own terminal. The program must call GuardIfAsked when it starts.
func RunLocal(ctx context.Context, use func(context.Context, *Terminal) error) error {
	if os.Getenv("TERM") == "dumb" || !xterm.IsTerminal(os.Stdin.Fd()) || !xterm.IsTerminal(os.Stdout.Fd()) {
		return ErrNoTerminal
	}
	tty, err := tcell.NewDevTty()
	if err != nil {
		return ErrNoTerminal
	}
	stopGuard := startGuard()
	defer stopGuard()
	return Run(ctx, localDevice{tty}, localEnv(), use)
}

// localDevice is the process's own terminal.
type localDevice struct{ tcell.Tty }

func (d localDevice) Size() (width, height int) {
	size, _ := d.WindowSize() // zero if the terminal is gone
	return size.Width, size.Height
}

// NotifyResize reports each resize again a moment later, because tcell drops signals that come close together.
func (d localDevice) NotifyResize(resized func()) {
	d.Tty.NotifyResize(func() {
		resized()
		time.AfterFunc(resizeRecheckDelay, resized)
	})
}
