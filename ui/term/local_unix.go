//go:build unix

package term

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	xterm "github.com/charmbracelet/x/term"
)

func localEnv() []string { return os.Environ() }

// Suspend stops the job until the shell continues it. With no such shell the system
// ignores the signal, so the wait is bounded.
func (localDevice) Suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(200 * time.Millisecond):
	}
}

// guardVariable carries the terminal's saved state to the guard.
const guardVariable = "FLIPFIRE_TERMINAL_GUARD"

// startGuard starts a copy of this program that restores the terminal if this one crashes,
// as no deferred call survives a panic on another goroutine. The runtime writes its crash
// report to a socket too small for it, and so cannot exit before the guard has acted.
// Play goes on without a guard if it cannot start.
func startGuard() (dismiss func()) {
	dismiss = func() {}
	state, stateErr := xterm.GetState(os.Stdin.Fd())
	program, programErr := os.Executable()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil || stateErr != nil || programErr != nil {
		return dismiss
	}
	syscall.CloseOnExec(ends[0])
	_ = syscall.SetsockoptInt(ends[0], syscall.SOL_SOCKET, syscall.SO_SNDBUF, 1)
	_ = syscall.SetsockoptInt(ends[1], syscall.SOL_SOCKET, syscall.SO_RCVBUF, 1)
	ours, theirs := os.NewFile(uintptr(ends[0]), "crash"), os.NewFile(uintptr(ends[1]), "crash")
	defer ours.Close()
	defer theirs.Close()

	saved, _ := json.Marshal(state)
	guard := exec.Command(program)
	guard.Env = []string{guardVariable + "=" + string(saved)}
	guard.Stdin, guard.Stdout = theirs, os.Stdout
	if guard.Start() != nil {
		return dismiss
	}
	_ = debug.SetCrashOutput(ours, debug.CrashOptions{})
	return func() {
		_ = guard.Process.Kill()
		_ = guard.Wait()
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	}
}

// GuardIfAsked does not return in the process that startGuard started.
func GuardIfAsked() {
	var state xterm.State
	if json.Unmarshal([]byte(os.Getenv(guardVariable)), &state) != nil {
		return
	}
	signal.Ignore(syscall.SIGTTOU)
	report := bufio.NewReader(os.Stdin)
	headline, _ := report.ReadString('\n')
	_ = xterm.Restore(os.Stdout.Fd(), &state)
	fmt.Print(leaveModes, headline)
	_, _ = io.Copy(io.Discard, report) // the rest reaches standard error by itself
	os.Exit(0)
}
