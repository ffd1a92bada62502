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
	maxBenchSSHPlayers = 1000
	defaultBenchSpan   = 4 * time.Second
	minBenchSpan       = 500 * time.Millisecond
)

func benchCommand() *cli.Command {
	return &cli.Command{
		Name:  "bench",
		Usage: "measure the main figures on this machine, over loopback",
		Flags: append([]cli.Flag{
			&cli.IntFlag{Name: "ssh-players", Value: 100, Usage: "load the SSH server with `N` players"},
			&cli.IntFlag{Name: "native-players", Value: 1000, Usage: "load the Bikes server with `N` native players"},
			durationFlag("duration", "measure each rate for `TIME`", defaultBenchSpan.String()),
			&cli.BoolFlag{Name: "json", Usage: "print the figures as JSON"},
			seedFlag(),
		}, impairFlags()...),
		Action: runBench,
	}
}

// benchReport is what --json prints.
type benchReport struct {
	OK      bool           `json:"ok"`
	Error   string         `json:"error,omitempty"`
	Machine string         `json:"machine"`
	Figures []bench.Figure `json:"figures"`
}

func runBench(c *cli.Context) error {
	options, err := readBenchOptions(c)
	if err != nil {
		return err
	}
	machine := fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if !c.Bool("json") {
		fmt.Fprintf(c.App.Writer, "Measuring on %s. The load shares them with the server.\n", machine)
		return bench.Run(c.Context, options, func(figure bench.Figure) {
			fmt.Fprintf(c.App.Writer, "%-52s %9.1f %s\n", figure.Description, figure.Value, figure.Unit)
		})
	}
	report := benchReport{Machine: machine}
	err = bench.Run(c.Context, options, func(figure bench.Figure) { report.Figures = append(report.Figures, figure) })
	report.OK = err == nil
	if err != nil {
		report.Error = err.Error()
	}
	return errors.Join(err, printJSON(c, report))
}

func readBenchOptions(c *cli.Context) (bench.Options, error) {
	options := bench.Options{
		SSHPlayers:    c.Int("ssh-players"),
		NativePlayers: c.Int("native-players"),
		Span:          cmp.Or(c.Duration("duration"), defaultBenchSpan),
	}
	sshInRange := options.SSHPlayers >= 1 && options.SSHPlayers <= maxBenchSSHPlayers
	nativeInRange := options.NativePlayers >= 1 && options.NativePlayers <= headless.MaxBikesLoad
	if !sshInRange || !nativeInRange {
		return options, usagef(c, "choose from 1 to %d SSH players, and from 1 to %d native ones",
			maxBenchSSHPlayers, headless.MaxBikesLoad)
	}
	if options.Span < minBenchSpan {
		return options, usagef(c, "--duration is too short to measure a rate; give at least %v", minBenchSpan)
	}
	var err error
	options.Conditions, err = readConditions(c, readSeed(c))
	if err != nil {
		return options, err
	}
	options.Program, err = os.Executable()
	return options, err
}
