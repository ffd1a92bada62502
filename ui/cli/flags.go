package cli

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"flipfire/net/link"
	"flipfire/ui/profile"
)

// The functions that return flags make new ones each time, because the library keeps state in them.

// lookFlags are for every command that takes over the terminal.
func lookFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "name", Usage: "the `NAME` that other players see", DefaultText: "your saved name"},
		&cli.StringFlag{Name: "glyphs", Usage: "draw with `SET`: ascii or unicode", DefaultText: "your setting"},
	}
}

// readGlyphs returns the value of --glyphs, or "" if it was not given.
func readGlyphs(c *cli.Context) (profile.Glyphs, error) {
	if !c.IsSet("glyphs") {
		return "", nil
	}
	return oneOf(c, "glyphs", profile.ASCII, profile.Unicode)
}

// playFlags are for every command that a person or a bot can play.
func playFlags() []cli.Flag {
	return append(lookFlags(),
		&cli.BoolFlag{Name: "headless", Usage: "let a bot play, with no terminal"},
		&cli.BoolFlag{Name: "json", Usage: "with --headless, print the outcome as JSON"},
		durationFlag("duration", "stop after `TIME`, such as 30s", "no limit"),
		seedFlag())
}

func seedFlag() cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Usage: "the `NUMBER` that seeds bots and packet loss", DefaultText: "random"}
}

// readSeed returns the value of --seed, or else a new random one at each call.
func readSeed(c *cli.Context) uint64 {
	if c.IsSet("seed") {
		return cmp.Or(c.Uint64("seed"), 1) // a server would take 0 as a request for a random seed
	}
	return rand.Uint64()
}

func announceFlag() *cli.BoolFlag {
	return &cli.BoolFlag{Name: "announce", Value: true, Usage: "use mDNS, so that games show in lobbies on the LAN"}
}

func listenFlag(port uint16, usage string) *cli.StringFlag {
	return &cli.StringFlag{Name: "listen", Value: ":" + strconv.Itoa(int(port)), Usage: usage}
}

// parseAddress returns a typed address as "host:port".
func parseAddress(c *cli.Context, typed string, defaultPort uint16) (string, error) {
	addr, err := link.NormalizeAddr(typed, defaultPort)
	if err != nil {
		return "", usagef(c, "%w", err)
	}
	return addr, nil
}

// readListenAddress is parseAddress for a flag that says where to listen, in which a bare number is a port.
func readListenAddress(c *cli.Context, flag string, defaultPort uint16) (string, error) {
	typed := c.String(flag)
	if _, err := strconv.Atoi(typed); err == nil {
		typed = ":" + typed
	}
	return parseAddress(c, typed, defaultPort)
}

// durationFlag is read with Context.Duration. The library's own says only "parse error" when the unit is missing.
func durationFlag(name, usage, defaultText string) cli.Flag {
	check := func(c *cli.Context, typed string) error {
		if duration, err := time.ParseDuration(typed); err != nil || duration < 0 {
			const advice = "write a time that is not negative, with its unit, such as 300ms or 30s"
			return usagef(c, "--%s is %q; %s", name, typed, advice)
		}
		return nil
	}
	return &cli.StringFlag{Name: name, Usage: usage, DefaultText: defaultText, Action: check}
}

// withTimeLimit returns the command's context, ended after limit unless that is 0.
func withTimeLimit(c *cli.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(c.Context)
	}
	return context.WithTimeout(c.Context, limit)
}

// impairFlags simulate a bad link.
func impairFlags() []cli.Flag {
	return []cli.Flag{
		durationFlag("rtt", "add a round trip of `TIME`, such as 300ms", "none"),
		durationFlag("jitter", "vary each trip by up to `TIME`", "none"),
		&cli.StringFlag{Name: "loss", Usage: "lose this `SHARE` of packets, such as 5%", DefaultText: "none"},
	}
}

// readConditions reads impairFlags. A command without them has a clean link.
func readConditions(c *cli.Context, seed uint64) (link.Conditions, error) {
	conditions := link.Conditions{RTT: c.Duration("rtt"), Jitter: c.Duration("jitter"), Seed: seed}
	if !c.IsSet("loss") {
		return conditions, nil
	}
	typed := c.String("loss")
	loss, valid := parseShare(typed)
	if !valid {
		return conditions, usagef(c, "--loss is %q; write a percentage from 0%% to 100%%, with its sign", typed)
	}
	conditions.Loss = loss
	return conditions, nil
}

// parseShare reads a percentage such as "5%", or a fraction such as "0.05", as a number from 0 to 1.
func parseShare(typed string) (share float64, valid bool) {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(typed), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || math.IsNaN(share) {
		return 0, false
	}
	if isPercent {
		return share / 100, share >= 0 && share <= 100
	}
	return share, share >= 0 && share < 1 // a bare 1 could mean 1% or all
}

// oneOf returns the entry of values that a flag names, in any letter case, or a usage error.
func oneOf[T ~string](c *cli.Context, flag string, values ...T) (T, error) {
	var names []string
	for _, value := range values {
		if strings.EqualFold(c.String(flag), string(value)) {
			return value, nil
		}
		names = append(names, string(value))
	}
	return "", usagef(c, "--%s is %q; choose from %s", flag, c.String(flag), strings.Join(names, ", "))
}
