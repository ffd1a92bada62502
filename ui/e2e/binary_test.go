//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"flipfire/ui/bench"
	"flipfire/ui/canvas"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

// binary is the program under test. Only the tests in network namespaces let it announce or browse.
var binary string

const panicArgument = "panic-elsewhere"

func TestMain(m *testing.M) {
	if term.GuardIfAsked(); slices.Contains(os.Args, panicArgument) {
		_ = term.RunLocal(context.Background(), func(ctx context.Context, t *term.Terminal) error {
			for event := (term.Event{}); event.Key == nil; event, _ = t.Wait(ctx) {
				t.Draw(func(c canvas.Canvas) { c.Text(0, 0, "running", 0) })
			}
			go panic("on another goroutine")
			select {}
		})
	}
	dir := must(os.MkdirTemp("", "flipfire"))
	defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
	binary = filepath.Join(dir, "flipfire")
	if output, err := exec.Command("go", "build", "-o", binary, "flipfire").CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// command returns program with an empty home, to be killed at the end of the test.
func command(t *testing.T, env string, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append([]string{"HOME=" + t.TempDir(), "USER=ada", "TERM=xterm-256color", "PS1=shell> "}, strings.Fields(env)...)
	return cmd
}

func status(err error) int {
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return exit.ExitCode()
	}
	return 0
}

// window is a program on a pty.
type window struct {
	*termtest.Screen
	t      *testing.T
	cmd    *exec.Cmd
	master *os.File
	cooked unix.Termios
}

func openWindow(t *testing.T, cmd *exec.Cmd) *window {
	opened, slave, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	// A copy that does not block, so that closing it hangs the terminal up.
	fd := must(unix.FcntlInt(opened.Fd(), unix.F_DUPFD_CLOEXEC, 0))
	_, _ = unix.SetNonblock(fd, true), opened.Close()
	master := os.NewFile(uintptr(fd), "pty")
	w := &window{Screen: termtest.NewScreen(t, 80, 24, master), t: t, cmd: cmd, master: master}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = slave, slave, slave, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	w.resize(80, 24)
	w.cooked = w.termios()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(w, master) }()
	t.Cleanup(func() { _, _, _ = master.Close(), slave.Close(), cmd.Wait() })
	return w
}

func (w *window) slave() int { return int(w.cmd.Stdin.(*os.File).Fd()) }

func (w *window) termios() (modes unix.Termios) {
	_ = must(w.master.SyscallConn()).Control(func(fd uintptr) { modes = *must(unix.IoctlGetTermios(int(fd), unix.TCGETS)) })
	return modes
}

func (w *window) resize(width, height uint16) {
	_ = unix.IoctlSetWinsize(w.slave(), unix.TIOCSWINSZ, &unix.Winsize{Col: width, Row: height})
}

func (w *window) awaitRestored() {
	w.t.Helper()
	w.Until("the terminal to be restored", func() bool { return w.Unrestored() == nil && w.termios() == w.cooked })
}

func (w *window) awaitExit(want int) {
	w.t.Helper()
	if got := status(w.cmd.Wait()); got != want {
		w.t.Errorf("status %d, want %d, after:\n%s", got, want, w)
	}
}

func play(t *testing.T, args ...string) *window {
	w := openWindow(t, command(t, "", binary, args...))
	w.Await("Esc menu")
	return w
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	signal := func(s os.Signal) func(*window) { return func(w *window) { _ = w.cmd.Process.Signal(s) } }
	for name, quit := range map[string]func(*window){
		"Ctrl-C": func(w *window) { w.Type("\x03") }, "the menu": func(w *window) { w.Type("\x1b\x1b[A\r") },
		"SIGINT": signal(syscall.SIGINT), "SIGTERM": signal(syscall.SIGTERM), "SIGHUP": signal(syscall.SIGHUP),
	} {
		t.Run(name, func(t *testing.T) {
			w := play(t, "bikes", "solo")
			quit(w)
			w.awaitExit(0)
			w.awaitRestored()
		})
	}
}

func TestInterruptingTheEditorFailsOnlyWithUnsavedWork(t *testing.T) {
	for keys, want := range map[string]int{"": 0, " ": 1} {
		w := openWindow(t, command(t, "", binary, "level", "edit", filepath.Join(t.TempDir(), "mine.txt")))
		w.Await("no faults")
		w.Type(keys + "?")
		w.Await("Any key goes back")
		w.Type("\x03")
		if w.awaitExit(want); want == 1 {
			w.Await("unsaved work is kept")
		}
	}
}

// inShell types a command line into an interactive shell.
func inShell(t *testing.T, line string) *window {
	w := openWindow(t, command(t, "", "/bin/sh", "-i"))
	w.Await("shell>")
	w.Type(line + "\r")
	return w
}

func TestAPanicOnAnyGoroutineRestoresTheTerminal(t *testing.T) {
	w := inShell(t, os.Args[0]+" "+panicArgument+" 2>/dev/null")
	w.Await("running")
	w.Type("x")
	w.Await("panic: on another goroutine")
	w.awaitRestored()
}

func TestSuspendingAndQuittingLeaveTheShellClean(t *testing.T) {
	w := inShell(t, binary+" gravity solo")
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

func TestTheProcessExitsWithItsTerminal(t *testing.T) {
	w := play(t, "gravity", "solo")
	_ = w.master.Close()
	w.awaitExit(0)
}

func TestAnyTerminalPlaysInSevenBits(t *testing.T) {
	for _, env := range []string{
		"TERM=xterm-ghostty LC_ALL=C", "TERM=wezterm LANG=zh_CN.UTF-8", "TERM=foot NO_COLOR=1", "TERM=screen LANG=ja_JP.eucJP", "TERM=linux", "TERM=unheard-of",
	} {
		w := openWindow(t, command(t, env, binary, "--announce=false", "--name", "玩家[red]\x1b[5m"))
		w.Await("Gravity")
		w.Type("bs")
		w.Await(`\| 1 \?\?\?\?\[red\]\?\[5m \(you\)`)
		w.Type("\r")
		w.Await("Round 1")
		w.Type("\x03")
		w.awaitExit(0)
		if received := w.Received(); strings.ContainsFunc(received, func(r rune) bool { return r > unicode.MaxASCII }) || strings.Contains(received, "38;2;") {
			t.Errorf("%s: 8-bit bytes or RGB codes were sent", env)
		}
	}
}

func TestPlayResumesAfterAnyResize(t *testing.T) {
	w := play(t, "gravity", "solo")
	for size := range uint16(200) {
		w.resize(size, size/2)
	}
	w.resize(30, 10)
	w.Await("More room")
	w.resize(80, 24)
	w.Await("Opposites")
	w.Type(" ")
	w.Await(`Unity \^`)
}

func TestWithoutATerminalOneLineNamesHeadless(t *testing.T) {
	output, err := command(t, "", binary, "bikes", "solo").CombinedOutput()
	if status(err) != 1 || !regexp.MustCompile(`^.*--headless.*\n$`).Match(output) {
		t.Errorf("%v: %s", err, output)
	}
	w := openWindow(t, command(t, "TERM=dumb", binary, "gravity", "solo"))
	w.awaitExit(1)
	w.Until("the message", func() bool { return strings.Contains(w.Received(), "--headless") })
}

// start runs the binary until its output has an address, and returns that.
func start(t *testing.T, args ...string) (cmd *exec.Cmd, stdout *strings.Builder, addr string) {
	cmd, stdout = command(t, "", binary, args...), new(strings.Builder)
	log := termtest.NewScreen(t, 200, 50, io.Discard)
	if cmd.Stdout, cmd.Stderr = stdout, log; args[0] == "serve" {
		cmd.Stdout = log
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return cmd, stdout, log.Await(`127\.0\.0\.1:\d+`)
}

func TestAServerThatStopsIsAPlainFailure(t *testing.T) {
	t.Parallel()
	for signal, message := range map[os.Signal]string{syscall.SIGTERM: "server has stopped", syscall.SIGKILL: "server"} {
		server, _, addr := start(t, "serve", "--listen", "127.0.0.1:0", "--ssh", "off")
		w := play(t, "bikes", "join", addr)
		_ = server.Process.Signal(signal)
		w.awaitExit(1)
		w.Await("flipfire: .*" + message)
		w.awaitRestored()
	}
}

func TestTwoHeadlessProcessesAgree(t *testing.T) {
	t.Parallel()
	type outcome struct {
		OK, Completed bool
		Winner, Level string
	}
	for game, options := range map[string]string{"bikes": "--players 2 --bots 0 --rounds 1 --arena pit", "gravity": "--launcher unreal"} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			host, hostOutput, addr := start(t, strings.Fields(game+" host --headless --json --listen 127.0.0.1:0 "+options)...)
			guestOutput, guestErr := command(t, "", binary, game, "join", addr, "--headless", "--json").Output()
			var hosted, joined outcome
			err := errors.Join(guestErr, host.Wait(), json.Unmarshal([]byte(fmt.Sprint(hostOutput)), &hosted), json.Unmarshal(guestOutput, &joined))
			if err != nil || hosted != joined || !hosted.OK || hosted.Winner == "" && !hosted.Completed {
				t.Errorf("the host saw %+v and the guest %+v: %v", hosted, joined, err)
			}
		})
	}
}

func TestBenchMeasuresEveryFigure(t *testing.T) {
	t.Parallel()
	output, err := command(t, "", binary, "bench", "--json", "--ssh-players", "4", "--native-players", "4", "--duration", "500ms").Output()
	var result struct{ Figures []bench.Figure }
	if err := errors.Join(err, json.Unmarshal(output, &result)); err != nil || len(result.Figures) == 0 {
		t.Fatalf("%v: %s", err, output)
	}
	for _, figure := range result.Figures {
		if counted := figure.Unit == "B/s" || figure.Unit == "ms"; figure.Value < 0 && figure.Unit != "KiB" || counted && figure.Value == 0 {
			t.Errorf("%+v", figure)
		}
	}
}
