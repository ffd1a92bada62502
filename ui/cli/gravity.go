package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/net/gravity/peer"
	"flipfire/ui/session"
)

func gravityCommand() *cli.Command {
	const levelToPlay, campaign = "the level to play, by `NAME|FILE`", "the campaign"
	listen := func() cli.Flag { return listenFlag(peer.DefaultPort, "listen on `ADDR`, for UDP") }
	return &cli.Command{
		Name:  "gravity",
		Usage: "play the co-op platformer, for two",
		Subcommands: []*cli.Command{
			{
				Name:   "solo",
				Usage:  "steer both bodies, one at a time",
				Flags:  gravityFlags(levelToPlay, campaign),
				Action: gravityAction(parseGravityOffline),
			},
			{
				Name:   "couch",
				Usage:  "two players on one keyboard",
				Flags:  gravityFlags(levelToPlay, campaign),
				Action: gravityAction(parseGravityOffline),
			},
			{
				Name:   "host",
				Usage:  "wait for a partner",
				Flags:  gravityFlags(levelToPlay, campaign, listen(), announceFlag()),
				Action: gravityAction(parseGravityHost),
			},
			{
				Name:      "join",
				Usage:     "join a host",
				ArgsUsage: "ADDR",
				Flags:     gravityFlags("add the objects of `NAME|FILE` to the host's level", "none", impairFlags()...),
				Action:    gravityAction(parseGravityJoin),
			},
			{
				Name:      "classic",
				Usage:     "play opposite an original jam client",
				ArgsUsage: "ADDR",
				Flags:     gravityFlags("stream the level `NAME|FILE`", "the partner's", listen()),
				Action:    gravityAction(parseGravityClassic),
			},
		},
	}
}

// gravityFlags returns --launcher, --level with the given help, more, and playFlags.
func gravityFlags(levelUsage, defaultLevel string, more ...cli.Flag) []cli.Flag {
	common := []cli.Flag{
		&cli.StringFlag{
			Name:  "launcher",
			Value: gravity.Unity.String(),
			Usage: "your `LAUNCHER`: unity or unreal; a guest gets the one that is left",
		},
		&cli.StringFlag{Name: "level", Usage: levelUsage, DefaultText: defaultLevel},
	}
	return slices.Concat(common, more, playFlags())
}

// launcherOf returns the launcher that a flag names.
func launcherOf(c *cli.Context, flag string) (gravity.Launcher, error) {
	name, err := oneOf(c, flag, gravity.Unity.String(), gravity.Unreal.String())
	if name == gravity.Unreal.String() {
		return gravity.Unreal, err
	}
	return gravity.Unity, err
}

// readLauncherAndLevel reads --launcher, and loads --level. Without that flag it returns the zero Level.
func readLauncherAndLevel(
	c *cli.Context, load func(nameOrFile string) (gravity.Level, error),
) (gravity.Launcher, gravity.Level, error) {
	launcher, err := launcherOf(c, "launcher")
	if err != nil || !c.IsSet("level") {
		return launcher, gravity.Level{}, err
	}
	level, err := load(c.String("level"))
	return launcher, level, err
}

func parseGravityOffline(c *cli.Context) (session.GravityOpener, error) {
	launcher, level, err := readLauncherAndLevel(c, levels.LoadLevel)
	if err != nil {
		return nil, err
	}
	return session.GravityOffline{Launcher: launcher, Level: level, Couch: c.Command.Name == "couch"}, nil
}

func parseGravityHost(c *cli.Context) (session.GravityOpener, error) {
	listen, err := readListenAddress(c, "listen", peer.DefaultPort)
	if err != nil {
		return nil, err
	}
	launcher, level, err := readLauncherAndLevel(c, levels.LoadLevel)
	if err != nil {
		return nil, err
	}
	return session.GravityHost{Listen: listen, Launcher: launcher, Level: level}, nil
}

func parseGravityJoin(c *cli.Context) (session.GravityOpener, error) {
	addr, err := parseAddress(c, c.Args().First(), peer.DefaultPort)
	if err != nil {
		return nil, err
	}
	launcher, extra, err := readLauncherAndLevel(c, levels.LoadExtra)
	if err != nil {
		return nil, err
	}
	return session.GravityJoin{Addr: addr, Launcher: launcher, Extra: extra}, nil
}

func parseGravityClassic(c *cli.Context) (session.GravityOpener, error) {
	partnerAddr, err := parseAddress(c, c.Args().First(), peer.DefaultPort)
	if err != nil {
		return nil, err
	}
	listen, err := readListenAddress(c, "listen", peer.DefaultPort)
	if err != nil {
		return nil, err
	}
	launcher, extra, err := readLauncherAndLevel(c, levels.LoadExtra)
	if err != nil {
		return nil, err
	}
	return session.GravityClassic{Listen: listen, PartnerAddr: partnerAddr, Launcher: launcher, Extra: extra}, nil
}
