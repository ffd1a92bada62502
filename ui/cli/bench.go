package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/urfave/cli/v2"

	"flipfire/ui/bench"
	"flipfire/ui/headless"
)

const (
	maxBenchSSH = 1000
	benchSpan   = 4 * time.Second
)

func benchCommand() *cli.Command {
	return &cli.Command{
		Name: "bench", Usage: "measure the main figures on this machine, over loopback", Action: runBench,
		Flags: append([]cli.Flag{
			&cli.IntFlag{Name: "ssh-players", Value: 100, Usage: "load the SSH server with `N` players"},
			&cli.IntFlag{Name: "native-players", Value: 1000, Usage: "load the Bikes server with `N` native players"},
			durationFlag("duration", "measure each rate for `TIME`", benchSpan.String()),
			&cli.BoolFlag{Name: "json", Usage: "print the figures as JSON"},
			seedFlag(),
		}, impairFlags()...),
	}
}

func runBench(c *cli.Context) (err error) {
	options := bench.Options{SSHPlayers: c.Int("ssh-players"), NativePlayers: c.Int("native-players"), Span: cmp.Or(c.Duration("duration"), benchSpan)}
	switch {
	case options.SSHPlayers < 1 || options.SSHPlayers > maxBenchSSH || options.NativePlayers < 1 || options.NativePlayers > headless.MaxBikesLoad:
		return usagef(c, "choose from 1 to %d SSH players, and from 1 to %d native ones", maxBenchSSH, headless.MaxBikesLoad)
	case options.Span < time.Second/2:
		return usagef(c, "--duration is too short to measure a rate; give at least 500ms")
	}
	if options.Conditions, err = conditions(c, seedOf(c)); err != nil {
		return err
	}
	if options.Program, err = os.Executable(); err != nil {
		return err
	}
	result := struct {
		OK      bool           `json:"ok"`
		Error   string         `json:"error,omitempty"`
		Machine string         `json:"machine"`
		Figures []bench.Figure `json:"figures"`
	}{Machine: fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())}
	if !c.Bool("json") {
		fmt.Fprintf(c.App.Writer, "Measuring on %s. The load shares them with the server.\n", result.Machine)
		return bench.Run(c.Context, options, func(f bench.Figure) { fmt.Fprintf(c.App.Writer, "%-52s %9.1f %s\n", f.Description, f.Value, f.Unit) })
	}
	err = bench.Run(c.Context, options, func(f bench.Figure) { result.Figures = append(result.Figures, f) })
	if result.OK = err == nil; !result.OK {
		result.Error = err.Error()
	}
	return errors.Join(err, printJSON(c, result))
}
