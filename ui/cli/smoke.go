package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/headless"
)

const (
	// smokeTimeout leaves a second of the documented ten for starting and stopping.
	smokeTimeout         = 9 * time.Second
	impairedSmokeTimeout = 30 * time.Second
)

func smokeCommand() *cli.Command {
	defaultTimeouts := fmt.Sprintf("%v; %v on an impaired link", smokeTimeout, impairedSmokeTimeout)
	return &cli.Command{
		Name:  "smoke",
		Usage: "play both games with bots on loopback sockets, and check the outcome",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "server", Usage: "check the running server at `ADDR` instead"},
			&cli.StringFlag{Name: "junit", Usage: "write a JUnit report to `FILE`"},
			&cli.BoolFlag{Name: "json", Usage: "print the outcome as JSON"},
			durationFlag("duration", "fail after `TIME`", defaultTimeouts),
			seedFlag(),
		}, impairFlags()...),
		Action: runSmoke,
	}
}

func runSmoke(c *cli.Context) error {
	seed := readSeed(c)
	conditions, err := readConditions(c, seed)
	if err != nil {
		return err
	}
	timeout := smokeTimeout
	if conditions != (link.Conditions{Seed: seed}) {
		timeout = impairedSmokeTimeout
	}
	ctx, cancel := withTimeLimit(c, cmp.Or(c.Duration("duration"), timeout))
	defer cancel()

	guestNetwork := link.Impair(link.Real{}, conditions)
	var smoke headless.Smoke
	if c.IsSet("server") {
		addr, err := parseAddress(c, c.String("server"), wire.DefaultPort)
		if err != nil {
			return err
		}
		smoke = headless.SmokeServer(ctx, guestNetwork, addr, seed)
	} else {
		smoke = headless.SmokeBoth(ctx, link.Real{}, guestNetwork, seed)
	}

	printErr := printSmoke(c, smoke)
	writeErr := writeJUnit(c.String("junit"), smoke)
	if err := errors.Join(printErr, writeErr); err != nil {
		return err
	}
	if !smoke.OK {
		return fmt.Errorf("smoke failed with --seed %d: %s", seed, smoke.Error)
	}
	return nil
}

func printSmoke(c *cli.Context, smoke headless.Smoke) error {
	if c.Bool("json") {
		return printJSON(c, smoke)
	}
	for _, check := range smoke.Checks {
		verdict := "ok"
		if !check.OK {
			verdict = "FAIL"
		}
		fmt.Fprintf(c.App.Writer, "%-4s  %-7s  %4.1fs  %v\n", verdict, check.Name, check.Seconds, check.Report)
	}
	return nil
}

// writeJUnit does nothing if path is empty.
func writeJUnit(path string, smoke headless.Smoke) error {
	if path == "" {
		return nil
	}
	report, err := smoke.JUnit()
	if err != nil {
		return err
	}
	return os.WriteFile(path, report, 0o666)
}
