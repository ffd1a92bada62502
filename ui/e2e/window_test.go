//go:build linux

package e2e

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"flipfire/ui/term/termtest"
)

// window is a program on a pty.
type window struct {
	*termtest.Screen
	t              *testing.T
	cmd            *exec.Cmd
	master, slave  *os.File
	initialTermios unix.Termios
}

// openWindow starts cmd in a session of its own, on a pty of 80x24.
func openWindow(t *testing.T, cmd *exec.Cmd) *window {
	blockingMaster, slave, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	// Only a file that does not block is really closed during a read, which is what hangs the terminal up.
	fd := must(unix.FcntlInt(blockingMaster.Fd(), unix.F_DUPFD_CLOEXEC, 0))
	_ = unix.SetNonblock(fd, true)
	_ = blockingMaster.Close()
	master := os.NewFile(uintptr(fd), "pty")

	w := &window{Screen: termtest.NewScreen(t, 80, 24, master), t: t, cmd: cmd, master: master, slave: slave}
	w.resize(80, 24)
	w.initialTermios = w.termios()
	cmd.Stdin = slave
	cmd.Stdout = slave
	cmd.Stderr = slave
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(w, master) }()
	t.Cleanup(func() {
		_ = master.Close()
		_ = slave.Close()
		_ = cmd.Wait()
	})
	return w
}

// openGame starts the binary, and waits until it shows a game or a waiting room.
func openGame(t *testing.T, args ...string) *window {
	w := openWindow(t, command(t, "", binary, args...))
	w.Await("Esc menu")
	return w
}

// openShell types a command line into an interactive shell.
func openShell(t *testing.T, line string) *window {
	w := openWindow(t, command(t, "", "/bin/sh", "-i"))
	w.Await("shell>")
	w.Type(line + "\r")
	return w
}

func (w *window) termios() (modes unix.Termios) {
	_ = must(w.master.SyscallConn()).Control(func(fd uintptr) {
		modes = *must(unix.IoctlGetTermios(int(fd), unix.TCGETS))
	})
	return modes
}

func (w *window) resize(width, height uint16) {
	_ = unix.IoctlSetWinsize(int(w.slave.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Col: width, Row: height})
}

func (w *window) awaitRestored() {
	w.t.Helper()
	w.Until("the terminal to be restored", func() bool {
		return w.Unrestored() == nil && w.termios() == w.initialTermios
	})
}

func (w *window) awaitExit(want int) {
	w.t.Helper()
	if got := exitStatus(w.cmd.Wait()); got != want {
		w.t.Errorf("status %d, want %d, after:\n%s", got, want, w)
	}
}
