package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/net/discovery"
	"flipfire/net/gravity/peer"
	"flipfire/ui/headless"
	"flipfire/ui/lobby"
	"flipfire/ui/play"
)

func gravityCommand() *cli.Command {
	flags := func(levelUsage, defaultLevel string, more ...cli.Flag) []cli.Flag {
		return slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "launcher", Value: gravity.Unity.String(), Usage: "your `LAUNCHER`: unity or unreal; a guest gets the one that is left"},
			&cli.StringFlag{Name: "level", Usage: levelUsage, DefaultText: defaultLevel},
		}, more, playFlags())
	}
	const toPlay, campaign = "the level to play, by `NAME|FILE`", "the campaign"
	listen := func() cli.Flag { return listenFlag(peer.DefaultPort, "listen on `ADDR`, for UDP") }
	return &cli.Command{
		Name: "gravity", Usage: "play the co-op platformer, for two",
		Subcommands: []*cli.Command{
			{Name: "solo", Usage: "steer both bodies, one at a time", Flags: flags(toPlay, campaign), Action: playAction(gravityAlone)},
			{Name: "couch", Usage: "two players on one keyboard", Flags: flags(toPlay, campaign), Action: playAction(gravityAlone)},
			{Name: "host", Usage: "wait for a partner", Flags: flags(toPlay, campaign, listen(), announceFlag()), Action: playAction(gravityHost)},
			{
				Name: "join", Usage: "join a host", ArgsUsage: "ADDR", Action: playAction(gravityJoin),
				Flags: flags("add the objects of `NAME|FILE` to the host's level", "none", impairFlags()...),
			},
			{
				Name: "classic", Usage: "play opposite an original jam client", ArgsUsage: "ADDR", Action: playAction(gravityClassic),
				Flags: flags("stream the level `NAME|FILE`", "the partner's", listen()),
			},
		},
	}
}

// launcherOf returns the launcher that a flag names.
func launcherOf(c *cli.Context, flag string) (gravity.Launcher, error) {
	name, err := oneOf(c, flag, gravity.Unity.String(), gravity.Unreal.String())
	if name == gravity.Unreal.String() {
		return gravity.Unreal, err
	}
	return gravity.Unity, err
}

// gravityOptions reads --launcher, and --level by load.
func gravityOptions(c *cli.Context, load func(string) (gravity.Level, error)) (options peer.Options, err error) {
	options.Launcher, err = launcherOf(c, "launcher")
	if err == nil && c.IsSet("level") {
		options.Level, err = load(c.String("level"))
	}
	return options, err
}

// gravityBot returns a bot for the game that open starts.
func gravityBot(options peer.Options, open func(context.Context, botRun, peer.Options) (model.Game, error)) func(context.Context, botRun) headless.Report {
	return func(ctx context.Context, r botRun) headless.Report {
		options.Name, options.Log = r.name, r.log
		game, err := open(ctx, r, options)
		if err != nil {
			return headless.Report{Completed: new(false)}.Ended(err)
		}
		return headless.Gravity(ctx, game)
	}
}

func gravityAlone(c *cli.Context) (way, error) {
	options, err := gravityOptions(c, levels.LoadLevel)
	return way{
		func(ctx context.Context, l *lobby.Local) error {
			return l.GravityAlone(ctx, offline.Options{Launcher: options.Launcher, Level: options.Level}, play.GravityOptions{Couch: c.Command.Name == "couch"})
		},
		gravityBot(options, func(_ context.Context, _ botRun, o peer.Options) (model.Game, error) {
			if len(o.Level.Objects) == 0 {
				o.Level = levels.Campaign()[0]
			}
			return offline.New(offline.Options{Name: o.Name, Launcher: o.Launcher, Level: o.Level, After: levels.After})
		}),
	}, err
}

func gravityHost(c *cli.Context) (way, error) {
	listen, listenErr := listenAddress(c, "listen", peer.DefaultPort)
	options, err := gravityOptions(c, levels.LoadLevel)
	return way{
		func(ctx context.Context, l *lobby.Local) error { return l.GravityHost(ctx, listen, options) },
		gravityBot(options, func(ctx context.Context, r botRun, o peer.Options) (model.Game, error) {
			game, bound, err := peer.Listen(r.network, listen, o)
			if err == nil {
				r.listening(ctx, discovery.Gravity, bound)
			}
			return game, err
		}),
	}, cmp.Or(listenErr, err)
}

func gravityJoin(c *cli.Context) (way, error) {
	addr, addrErr := address(c, c.Args().First(), peer.DefaultPort)
	options, err := gravityOptions(c, levels.LoadExtra)
	return way{
		func(ctx context.Context, l *lobby.Local) error { return l.GravityJoin(ctx, addr, options) },
		gravityBot(options, func(ctx context.Context, r botRun, o peer.Options) (model.Game, error) {
			return peer.Join(ctx, r.network, addr, o)
		}),
	}, cmp.Or(addrErr, err)
}

func gravityClassic(c *cli.Context) (way, error) {
	partner, partnerErr := address(c, c.Args().First(), peer.DefaultPort)
	listen, listenErr := listenAddress(c, "listen", peer.DefaultPort)
	options, err := gravityOptions(c, levels.LoadExtra)
	return way{
		func(ctx context.Context, l *lobby.Local) error {
			return l.GravityClassic(ctx, listen, partner, options)
		},
		gravityBot(options, func(ctx context.Context, r botRun, o peer.Options) (model.Game, error) {
			game, _, err := peer.NewClassic(ctx, r.network, listen, partner, o)
			return game, err
		}),
	}, cmp.Or(partnerErr, listenErr, err)
}
