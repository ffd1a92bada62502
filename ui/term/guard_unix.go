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

	xterm "github.com/charmbracelet/x/term"
)

// guardVariable is the environment variable that passes the terminal's saved state to the guard.
const guardVariable = "FLIPFIRE_TERMINAL_GUARD"

// startGuard starts the guard: a copy of this program that restores the terminal if this one crashes
// or is killed, when no deferred call runs. The runtime writes its crash report to a socket that is
// too small for it, so the process cannot exit before the guard has acted and read the rest.
// If the guard cannot start, the program runs without one.
func startGuard() (stop func()) {
	noGuard := func() {}
	state, err := xterm.GetState(os.Stdin.Fd())
	if err != nil {
		return noGuard
	}
	program, err := os.Executable()
	if err != nil {
		return noGuard
	}
	reportReader, reportWriter, err := smallSocketPair()
	if err != nil {
		return noGuard
	}
	defer reportReader.Close()
	defer reportWriter.Close()

	savedState, _ := json.Marshal(state) // a struct of integers
	guard := exec.Command(program)
	guard.Env = []string{guardVariable + "=" + string(savedState)}
	guard.Stdin = reportReader
	guard.Stdout = os.Stdout
	if err := guard.Start(); err != nil {
		return noGuard
	}
	_ = debug.SetCrashOutput(reportWriter, debug.CrashOptions{})
	return func() {
		_ = guard.Process.Kill()
		_ = guard.Wait()
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	}
}

// smallSocketPair returns connected sockets with the smallest buffers that the system allows.
// Child processes do not inherit the writer, so the reader sees EOF when this process ends.
func smallSocketPair() (reader, writer *os.File, err error) {
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	writeFD, readFD := fds[0], fds[1]
	syscall.CloseOnExec(writeFD)
	_ = syscall.SetsockoptInt(writeFD, syscall.SOL_SOCKET, syscall.SO_SNDBUF, 1)
	_ = syscall.SetsockoptInt(readFD, syscall.SOL_SOCKET, syscall.SO_RCVBUF, 1)
	return os.NewFile(uintptr(readFD), "crash"), os.NewFile(uintptr(writeFD), "crash"), nil
}

// GuardIfAsked returns at once, unless this process is the guard that RunLocal started. The guard
// waits for its parent to crash or be killed, restores the terminal, and exits.
func GuardIfAsked() {
	var state xterm.State
	if err := json.Unmarshal([]byte(os.Getenv(guardVariable)), &state); err != nil {
		return
	}
	signal.Ignore(syscall.SIGTTOU) // the shell may have taken the terminal back already
	report := bufio.NewReader(os.Stdin)
	firstLine, _ := report.ReadString('\n')
	_ = xterm.Restore(os.Stdout.Fd(), &state)
	fmt.Print(leaveModes, firstLine)
	_, _ = io.Copy(io.Discard, report) // the runtime also writes the rest to standard error
	os.Exit(0)
}
