//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"golang.org/x/sys/unix"
)

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	signal := func(s os.Signal) func(*window) { return func(w *window) { _ = w.cmd.Process.Signal(s) } }
	for name, quit := range map[string]func(*window){
		"Ctrl-C":   func(w *window) { w.Type("\x03") },
		"the menu": func(w *window) { w.Type("\x1b\x1b[A\r") },
		"SIGINT":   signal(syscall.SIGINT),
		"SIGTERM":  signal(syscall.SIGTERM),
		"SIGHUP":   signal(syscall.SIGHUP),
	} {
		t.Run(name, func(t *testing.T) {
			w := openGame(t, "bikes", "solo")
			quit(w)
			w.awaitExit(0)
			w.awaitRestored()
		})
	}
}

func TestInterruptingTheEditorFailsOnlyWithUnsavedWork(t *testing.T) {
	for keys, want := range map[string]int{"": 0, " ": 1} {
		w := openWindow(t, command(t, "", binary, "level", "edit", filepath.Join(t.TempDir(), "mine.txt")))
		w.Await("no problems")
		w.Type(keys + "?")
		w.Await("Any key goes back")
		w.Type("\x03")
		w.awaitExit(want)
		if want == 1 {
			w.Await("unsaved work is kept")
		}
	}
}

func TestAPanicOnAnyGoroutineRestoresTheTerminal(t *testing.T) {
	w := openShell(t, os.Args[0]+" "+panicArgument+" 2>/dev/null")
	w.Await("running")
	w.Type("x")
	w.Await("panic: on another goroutine")
	w.awaitRestored()
}

func TestSuspendingAndQuittingLeaveTheShellClean(t *testing.T) {
	w := openShell(t, binary+" gravity solo")
	w.Await("Opposites")
	w.Type("\x1a")
	w.Await("Stopped")
	w.awaitRestored()
	w.Type("fg\r")
	w.Await("Opposites")
	// Ctrl-C with a key held, and then the releases of both, as kitty sends them.
	w.Type("\x1b[100u\x1b[99;5u\x1b[99;5:3u\x1b[100;1:3u")
	w.awaitRestored()
	w.Type("echo status $?\r")
	w.Await(`(?m)^(shell> )?status 0`)
}

// Unlike sh, bash puts its own line discipline back when a job stops.
func TestAGameThatIsStoppedFromOutsideGetsItsKeysBack(t *testing.T) {
	w := openWindow(t, command(t, "", "bash", "--norc", "--noediting", "-i"))
	w.Await("shell>")
	w.Type(binary + " gravity solo\r")
	w.Await("Opposites")
	var game int
	_ = must(w.master.SyscallConn()).Control(func(fd uintptr) {
		game = must(unix.IoctlGetInt(int(fd), unix.TIOCGPGRP))
	})
	if err := unix.Kill(game, unix.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	w.Await("Stopped")
	w.Type("fg\r")
	w.Until("the shell's text to be drawn over", func() bool {
		return !strings.Contains(w.String(), "Stopped") && strings.Contains(w.String(), "Opposites")
	})
	w.Type("?")
	w.Await("back to the game")
	w.Type("\x03")
	w.awaitRestored()
}

func TestTheProcessExitsWithItsTerminal(t *testing.T) {
	w := openGame(t, "gravity", "solo")
	_ = w.master.Close()
	w.awaitExit(0)
}

func TestAnyTerminalPlaysInSevenBits(t *testing.T) {
	for _, env := range []string{
		"TERM=xterm-ghostty LC_ALL=C", "TERM=wezterm LANG=zh_CN.UTF-8", "TERM=foot NO_COLOR=1",
		"TERM=screen LANG=ja_JP.eucJP", "TERM=linux", "TERM=unheard-of",
	} {
		w := openWindow(t, command(t, env, binary, "--announce=false", "--name", "玩家[red]\x1b[5m"))
		w.Await("Gravity")
		w.Type("bs")
		w.Await(`\| 1 \?\?\?\?\[red\]\?\[5m \(you\)`)
		w.Type("\r")
		w.Await("Round 1")
		w.Type("\x03")
		w.awaitExit(0)
		hasEightBits := strings.ContainsFunc(w.Received(), func(r rune) bool { return r > unicode.MaxASCII })
		hasRGB := strings.Contains(w.Received(), "38;2;")
		if hasEightBits || hasRGB {
			t.Errorf("%s: 8-bit bytes or RGB codes were sent", env)
		}
	}
}

func TestPlayResumesAfterAnyResize(t *testing.T) {
	w := openGame(t, "gravity", "solo")
	for size := range uint16(200) {
		w.resize(size, size/2)
	}
	w.resize(30, 10)
	w.Await("too small")
	w.resize(80, 24)
	w.Await("Opposites")
	w.Type(" ")
	w.Await(`Unity \^`)
}

func TestWithoutATerminalOneLineNamesHeadless(t *testing.T) {
	output, err := command(t, "", binary, "bikes", "solo").CombinedOutput()
	if exitStatus(err) != 1 || !regexp.MustCompile(`^.*--headless.*\n$`).Match(output) {
		t.Errorf("%v: %s", err, output)
	}
	w := openWindow(t, command(t, "TERM=dumb", binary, "gravity", "solo"))
	w.awaitExit(1)
	w.Until("the message", func() bool { return strings.Contains(w.Received(), "--headless") })
}
