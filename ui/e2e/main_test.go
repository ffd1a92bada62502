//go:build linux

package e2e

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"flipfire/ui/canvas"
	"flipfire/ui/term"
)

// binary is the program under test. Only the tests in network namespaces let it announce or browse.
var binary string

// panicArgument makes the test program run panicOnAnotherGoroutine in place of the tests.
const panicArgument = "panic-elsewhere"

func TestMain(m *testing.M) {
	term.GuardIfAsked()
	if slices.Contains(os.Args, panicArgument) {
		_ = term.RunLocal(context.Background(), panicOnAnotherGoroutine)
	}
	dir := must(os.MkdirTemp("", "flipfire"))
	defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
	binary = filepath.Join(dir, "flipfire")
	if output, err := exec.Command("go", "build", "-o", binary, "flipfire").CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

// panicOnAnotherGoroutine waits for a key, and then panics where the terminal cannot recover.
func panicOnAnotherGoroutine(ctx context.Context, t *term.Terminal) error {
	var event term.Event
	for event.Key == nil {
		t.Draw(func(c canvas.Canvas) { c.Text(0, 0, "running", 0) })
		event, _ = t.Wait(ctx)
	}
	go panic("on another goroutine")
	select {}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// command returns program with an empty home, to be killed at the end of the test.
// env holds further variables, separated by spaces.
func command(t *testing.T, env string, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = []string{"HOME=" + t.TempDir(), "USER=ada", "TERM=xterm-256color", "PS1=shell> "}
	cmd.Env = append(cmd.Env, strings.Fields(env)...)
	return cmd
}

func exitStatus(err error) int {
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return exit.ExitCode()
	}
	return 0
}
