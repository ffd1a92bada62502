// Package cli is the command line. It wires the other packages together.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"flipfire/game/text"
	"flipfire/levels"
	"flipfire/ui/term"
)

// Exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// version is set by the linker in a release build.
var version string

// Main runs the command in args and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	term.GuardIfAsked()
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	app := newApp()
	app.Writer = stdout
	app.ErrWriter = stderr
	if len(args) > 2 && args[1] == completeRequest {
		fmt.Fprint(stdout, complete(app, args[2:]))
		return statusDone
	}
	err := app.RunContext(ctx, reorderArgs(app, args))
	if err == nil {
		return statusDone
	}
	if diagnostics, found := errors.AsType[levels.Diagnostics](err); found {
		printError(stderr, "", diagnostics) // file:line:column, as editors expect it
	} else if !errors.Is(err, errReported) {
		printError(stderr, "flipfire: ", err)
	}
	if isUsageError(err) {
		return statusUsage
	}
	return statusFailed
}

// stopSignals returns the signals that end any command. An ignored SIGHUP is left out, so that nohup works.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func newApp() *cli.App {
	app := &cli.App{
		Name:    "flipfire",
		Usage:   "two real-time multiplayer terminal games",
		Version: buildVersion(),
		Description: "Gravity is a co-op platformer for two. Bikes is a top-down shooter for two to four.\n" +
			"With no command, flipfire opens the lobby.",
		Commands: []*cli.Command{
			bikesCommand(), gravityCommand(), serveCommand(), smokeCommand(),
			levelCommand(), benchCommand(), completionCommand(), manCommand(),
		},
		Flags:          append(lookFlags(), announceFlag()),
		Action:         openLobby,
		OnUsageError:   onUsageError,
		ExitErrHandler: func(*cli.Context, error) {}, // the default exits before the terminal is restored
	}
	makeStrict(app.Commands)
	return app
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if build, known := debug.ReadBuildInfo(); known {
		return build.Main.Version
	}
	return ""
}

// printError writes err without any control characters that a file or another player put in it.
func printError(w io.Writer, prefix string, err error) {
	const maxLineLength = 2000
	for line := range strings.Lines(prefix + err.Error()) {
		fmt.Fprintln(w, text.Clean(line, maxLineLength))
	}
}

// printJSON writes value as one line of JSON.
func printJSON[T any](c *cli.Context, value T) error {
	return json.NewEncoder(c.App.Writer).Encode(value)
}
