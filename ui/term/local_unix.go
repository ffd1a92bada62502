//go:build unix

package term

import (
	"os"
	"os/signal"
	"syscall"
	"time"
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
