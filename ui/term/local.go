package term

import (
	"context"
	"errors"
	"os"
	"time"

	xterm "github.com/charmbracelet/x/term"
	"github.com/gdamore/tcell/v2"
)

// ErrNoTerminal is why RunLocal cannot start.
var ErrNoTerminal = errors.New("this needs a terminal that can draw; without one, add --headless to a way to play, or run flipfire smoke")

// RunLocal is Run on the process's own terminal. The program calls GuardIfAsked at its start.
func RunLocal(ctx context.Context, use func(context.Context, *Terminal) error) error {
	if os.Getenv("TERM") == "dumb" || !xterm.IsTerminal(os.Stdin.Fd()) || !xterm.IsTerminal(os.Stdout.Fd()) {
		return ErrNoTerminal
	}
	tty, err := tcell.NewDevTty()
	if err != nil {
		return ErrNoTerminal
	}
	defer startGuard()()
	return Run(ctx, localDevice{tty}, localEnv(), use)
}

type localDevice struct{ tcell.Tty }

func (d localDevice) Size() (width, height int) {
	size, _ := d.WindowSize() // a terminal that is gone has no size
	return size.Width, size.Height
}

// NotifyResize looks again a moment later, as tcell drops signals that come close together.
func (d localDevice) NotifyResize(resized func()) {
	d.Tty.NotifyResize(func() {
		resized()
		time.AfterFunc(100*time.Millisecond, resized)
	})
}
