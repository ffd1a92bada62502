package cli

import (
	"context"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"flipfire/net/link"
	"flipfire/ui/profile"
)

// The functions that return flags make new ones each time, as the library keeps state in them.

func lookFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "name", Usage: "the `NAME` that other players see", DefaultText: "your saved name"},
		&cli.StringFlag{Name: "glyphs", Usage: "draw with `SET`: ascii or unicode", DefaultText: "your setting"},
	}
}

func playFlags() []cli.Flag {
	return append(lookFlags(),
		&cli.BoolFlag{Name: "headless", Usage: "let a bot play, with no terminal"},
		&cli.BoolFlag{Name: "json", Usage: "with --headless, print the outcome as JSON"},
		durationFlag("duration", "stop after `TIME`, such as 30s", "no limit"),
		seedFlag())
}

func seedFlag() cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Usage: "the `NUMBER` from which bots and packet loss draw", DefaultText: "random"}
}

func announceFlag() *cli.BoolFlag {
	return &cli.BoolFlag{Name: "announce", Value: true, Usage: "use mDNS, so that games show in lobbies on the LAN"}
}

func listenFlag(port uint16, usage string) *cli.StringFlag {
	return &cli.StringFlag{Name: "listen", Value: ":" + strconv.Itoa(int(port)), Usage: usage}
}

// durationFlag is read with Context.Duration. The library's own says only "parse error" when the unit is missing.
func durationFlag(name, usage, defaultText string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, DefaultText: defaultText, Action: func(c *cli.Context, typed string) error {
		if d, err := time.ParseDuration(typed); err != nil || d < 0 {
			return usagef(c, "--%s is %q; write a time that is not negative, with its unit, such as 300ms or 30s", name, typed)
		}
		return nil
	}}
}

func impairFlags() []cli.Flag {
	return []cli.Flag{
		durationFlag("rtt", "add a round trip of `TIME`, such as 300ms", "none"),
		durationFlag("jitter", "vary each trip by up to `TIME`", "none"),
		&cli.StringFlag{Name: "loss", Usage: "lose this `SHARE` of packets, such as 5%", DefaultText: "none"},
	}
}

// conditions reads impairFlags. A command without them has a clean link.
func conditions(c *cli.Context, seed uint64) (link.Conditions, error) {
	bad := link.Conditions{RTT: c.Duration("rtt"), Jitter: c.Duration("jitter"), Seed: seed}
	if !c.IsSet("loss") {
		return bad, nil
	}
	number, isPercent := strings.CutSuffix(strings.TrimSpace(c.String("loss")), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		share /= 100
	}
	// A bare 1 could be 1% or all.
	if err != nil || math.IsNaN(share) || share < 0 || share > 1 || share == 1 && !isPercent {
		return bad, usagef(c, "--loss is %q; write a percentage from 0%% to 100%%, with its sign", c.String("loss"))
	}
	bad.Loss = share
	return bad, nil
}

// glyphs returns the value of --glyphs, or "" if it was not given.
func glyphs(c *cli.Context) (profile.Glyphs, error) {
	if !c.IsSet("glyphs") {
		return "", nil
	}
	return oneOf(c, "glyphs", profile.ASCII, profile.Unicode)
}

// address completes a typed address with its port.
func address(c *cli.Context, typed string, port uint16) (string, error) {
	addr, err := link.NormalizeAddr(typed, port)
	if err != nil {
		return "", usagef(c, "%w", err)
	}
	return addr, nil
}

// listenAddress is address for a flag that names where to listen, in which a bare number is a port.
func listenAddress(c *cli.Context, flag string, port uint16) (string, error) {
	typed := c.String(flag)
	if _, err := strconv.Atoi(typed); err == nil {
		typed = ":" + typed
	}
	return address(c, typed, port)
}

// bounded returns the command's context, ended after limit unless that is 0.
func bounded(c *cli.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(c.Context)
	}
	return context.WithTimeout(c.Context, limit)
}
