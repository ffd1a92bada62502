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

// smokeTime leaves a second of the promised ten for starting and stopping.
const smokeTime = 9 * time.Second

func smokeCommand() *cli.Command {
	return &cli.Command{
		Name: "smoke", Usage: "play both games with bots on loopback sockets, and check the outcome", Action: runSmoke,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "server", Usage: "check the running server at `ADDR` instead"},
			&cli.StringFlag{Name: "junit", Usage: "write a JUnit report to `FILE`"},
			&cli.BoolFlag{Name: "json", Usage: "print the outcome as JSON"},
			durationFlag("duration", "fail after `TIME`", "9s; 30s on an impaired link"),
			seedFlag(),
		}, impairFlags()...),
	}
}

func runSmoke(c *cli.Context) error {
	seed, limit := seedOf(c), smokeTime
	bad, err := conditions(c, seed)
	if err != nil {
		return err
	}
	if bad != (link.Conditions{Seed: seed}) {
		limit = 30 * time.Second
	}
	ctx, cancel := bounded(c, cmp.Or(c.Duration("duration"), limit))
	defer cancel()
	var smoke headless.Smoke
	if guests := link.Impair(link.Real{}, bad); c.IsSet("server") {
		addr, err := address(c, c.String("server"), wire.DefaultPort)
		if err != nil {
			return err
		}
		smoke = headless.SmokeServer(ctx, guests, addr, seed)
	} else {
		smoke = headless.SmokeBoth(ctx, link.Real{}, guests, seed)
	}
	if err := errors.Join(printSmoke(c, smoke), writeJUnit(c.String("junit"), smoke)); err != nil || smoke.OK {
		return err
	}
	return fmt.Errorf("smoke failed with --seed %d: %s", seed, smoke.Error)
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

func writeJUnit(path string, smoke headless.Smoke) error {
	report, err := smoke.JUnit()
	if path == "" || err != nil {
		return err
	}
	return os.WriteFile(path, report, 0o666)
}
