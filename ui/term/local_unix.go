//go:build unix

package term

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	xterm "github.com/charmbracelet/x/term"
)

// suspendTimeout bounds the wait for SIGCONT. Without a shell that controls jobs, the system
// ignores SIGTSTP and no SIGCONT comes.
const suspendTimeout = 200 * time.Millisecond

func localEnv() []string { return os.Environ() }

// Suspend stops the process group until the shell continues it.
func (localDevice) Suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(suspendTimeout):
	}
}

// WatchContinue implements suspender.
func (localDevice) WatchContinue(continued func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGCONT)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range signals {
			_, _ = xterm.MakeRaw(os.Stdin.Fd()) // it fails only if the terminal is gone, which the reader reports
			continued()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-done
	}
}
