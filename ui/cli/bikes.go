package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"flipfire/game/bikes"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
	"flipfire/ui/session"
)

func bikesCommand() *cli.Command {
	hostFlags := []cli.Flag{listenFlag(wire.DefaultPort, "listen on `ADDR`, for TCP and UDP"), announceFlag()}
	joinFlags := []cli.Flag{
		&cli.StringFlag{
			Name:        "room",
			Usage:       "join the room with this `CODE`",
			DefaultText: "the host's room, or quick play",
		},
		&cli.StringFlag{Name: "create", Usage: "make a room of a `KIND`: public or private"},
		&cli.BoolFlag{Name: "spectate", Usage: "watch without a seat"},
	}
	return &cli.Command{
		Name:  "bikes",
		Usage: "play the top-down shooter, for two to four",
		Subcommands: []*cli.Command{
			{
				Name:   "solo",
				Usage:  "play against bots",
				Flags:  slices.Concat(matchFlags("the other seats"), playFlags()),
				Action: bikesAction(parseBikesSolo),
			},
			{
				Name:   "host",
				Usage:  "serve a room, and play in it",
				Flags:  slices.Concat(hostFlags, matchFlags("the other seats; none with --headless"), playFlags()),
				Action: bikesAction(parseBikesHost),
			},
			{
				Name:      "join",
				Usage:     "play on a friend's or a dedicated server",
				ArgsUsage: "ADDR",
				Flags:     slices.Concat(joinFlags, impairFlags(), playFlags()),
				Action:    bikesAction(parseBikesJoin),
			},
		},
	}
}

func matchFlags(defaultBots string) []cli.Flag {
	defaults := wire.DefaultSettings()
	return []cli.Flag{
		&cli.IntFlag{Name: "players", Value: defaults.Seats, Usage: "`N` seats, bots included"},
		&cli.IntFlag{Name: "bots", Usage: "up to `N` bots, whose seats people can take", DefaultText: defaultBots},
		&cli.IntFlag{Name: "rounds", Value: defaults.Wins, Usage: "`N` round wins take the match"},
		&cli.StringFlag{
			Name:  "strength",
			Value: defaults.Strength.String(),
			Usage: "the bots' `STRENGTH`: easy, normal or hard",
		},
		&cli.StringFlag{Name: "arena", Usage: "a shipped arena or a file, by `NAME|FILE`", DefaultText: "the first"},
	}
}

// readMatchSetup reads matchFlags. With fillWithBots, bots take the other seats unless --bots says otherwise.
func readMatchSetup(c *cli.Context, fillWithBots bool) (wire.Setup, error) {
	setup := wire.Setup{Settings: wire.Settings{Seats: c.Int("players"), Bots: c.Int("bots"), Wins: c.Int("rounds")}}
	if err := setup.Strength.UnmarshalText([]byte(c.String("strength"))); err != nil {
		return setup, usagef(c, "%w", err)
	}
	if c.IsSet("arena") {
		arena, err := levels.LoadArena(c.String("arena"))
		if err != nil {
			return setup, err
		}
		setup.Custom = (*wire.Arena)(arena)
		if !c.IsSet("players") {
			setup.Seats = len(arena.Spawns)
		}
		// More seats than any arena has are left to Check, which names the limit.
		if setup.Seats > len(arena.Spawns) && setup.Seats <= bikes.MaxSeats {
			return setup, usagef(c, "that arena has room for %d players, not %d", len(arena.Spawns), setup.Seats)
		}
	}
	if fillWithBots && !c.IsSet("bots") {
		setup.Bots = max(0, setup.Seats-1)
	}
	if err := setup.Check(); err != nil {
		return setup, usagef(c, "%w", err)
	}
	if setup.Bots >= setup.Seats {
		return setup, usagef(c, "%d bots leave none of the %d seats for you", setup.Bots, setup.Seats)
	}
	return setup, nil
}

func parseBikesSolo(c *cli.Context) (session.BikesOpener, error) {
	setup, err := readMatchSetup(c, true)
	if err != nil {
		return nil, err
	}
	if setup.Bots == 0 {
		return nil, usagef(c, "a solo match needs at least one bot")
	}
	setup.Seats = setup.Bots + 1
	// A person skips the waiting room. A bot gets ready by itself, as in any room.
	return session.BikesSolo{Setup: setup, Ready: !c.Bool("headless")}, nil
}

func parseBikesHost(c *cli.Context) (session.BikesOpener, error) {
	listen, err := readListenAddress(c, "listen", wire.DefaultPort)
	if err != nil {
		return nil, err
	}
	setup, err := readMatchSetup(c, !c.Bool("headless"))
	if err != nil {
		return nil, err
	}
	return session.BikesHost{Setup: setup, Listen: listen}, nil
}

func parseBikesJoin(c *cli.Context) (session.BikesOpener, error) {
	join := wire.Join{Code: c.String("room"), Spectate: c.Bool("spectate")}
	if c.IsSet("create") {
		kind, err := oneOf(c, "create", "public", "private")
		if err != nil {
			return nil, err
		}
		if join.Code != "" || join.Spectate {
			return nil, usagef(c, "--create goes with neither --room nor --spectate")
		}
		join = wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}, Private: kind == "private"}
	}
	addr, err := parseAddress(c, c.Args().First(), wire.DefaultPort)
	if err != nil {
		return nil, err
	}
	return session.BikesJoin{Addr: addr, Join: join}, nil
}
