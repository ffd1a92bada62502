package cli

import (
	"context"
	"net/netip"
	"slices"

	"github.com/urfave/cli/v2"

	"flipfire/game/bikes"
	"flipfire/levels"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/discovery"
	"flipfire/ui/headless"
	"flipfire/ui/lobby"
)

func bikesCommand() *cli.Command {
	return &cli.Command{
		Name: "bikes", Usage: "play the top-down shooter, for two to four",
		Subcommands: []*cli.Command{
			{Name: "solo", Usage: "ride against bots", Flags: slices.Concat(matchFlags("the other seats"), playFlags()), Action: playAction(bikesSolo)},
			{
				Name: "host", Usage: "serve a room, and ride in it", Action: playAction(bikesHost),
				Flags: slices.Concat([]cli.Flag{listenFlag(wire.DefaultPort, "listen on `ADDR`, for TCP and UDP"), announceFlag()},
					matchFlags("the other seats; none with --headless"), playFlags()),
			},
			{
				Name: "join", Usage: "ride on a friend's or a dedicated server", ArgsUsage: "ADDR", Action: playAction(bikesJoin),
				Flags: slices.Concat([]cli.Flag{
					&cli.StringFlag{Name: "room", Usage: "join the room with this `CODE`", DefaultText: "the host's room, or quick play"},
					&cli.StringFlag{Name: "create", Usage: "make a room of a `KIND`: public or private"},
					&cli.BoolFlag{Name: "spectate", Usage: "watch without a seat"},
				}, impairFlags(), playFlags()),
			},
		},
	}
}

func matchFlags(defaultBots string) []cli.Flag {
	defaults := wire.DefaultSettings()
	return []cli.Flag{
		&cli.IntFlag{Name: "players", Value: defaults.Seats, Usage: "`N` seats, bots included"},
		&cli.IntFlag{Name: "bots", Usage: "up to `N` bots, who give way to people", DefaultText: defaultBots},
		&cli.IntFlag{Name: "rounds", Value: defaults.Rounds, Usage: "`N` round wins take the match"},
		&cli.StringFlag{Name: "strength", Value: defaults.Strength.String(), Usage: "the bots' `STRENGTH`: easy, normal or hard"},
		&cli.StringFlag{Name: "arena", Usage: "a shipped arena or a file, by `NAME|FILE`", DefaultText: "the first"},
	}
}

// matchSetup reads matchFlags. With fill, bots take the other seats unless --bots says otherwise.
func matchSetup(c *cli.Context, fill bool) (setup wire.Setup, err error) {
	setup.Settings = wire.Settings{Seats: c.Int("players"), Bots: c.Int("bots"), Rounds: c.Int("rounds")}
	if err := setup.Strength.UnmarshalText([]byte(c.String("strength"))); err != nil {
		return setup, usagef(c, "%w", err)
	}
	if c.IsSet("arena") {
		var arena *bikes.Arena
		if arena, err = levels.LoadArena(c.String("arena")); err != nil {
			return setup, err
		}
		if setup.Custom = (*wire.Arena)(arena); !c.IsSet("players") {
			setup.Seats = len(arena.Spawns)
		} else if setup.Seats > len(arena.Spawns) && setup.Seats <= bikes.MaxSeats {
			return setup, usagef(c, "that arena has room for %d players, not %d", len(arena.Spawns), setup.Seats)
		}
	}
	if fill && !c.IsSet("bots") {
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

func (r botRun) rider(addr string, join wire.Join) headless.BikesPlayer {
	return headless.BikesPlayer{Config: client.Config{Network: r.network, Addr: addr, Name: r.name, Join: join}, Seed: r.seed}
}

func bikesSolo(c *cli.Context) (way, error) {
	setup, err := matchSetup(c, true)
	if err == nil && setup.Bots == 0 {
		err = usagef(c, "a solo match needs at least one bot")
	}
	setup.Seats = setup.Bots + 1
	return way{
		func(ctx context.Context, l *lobby.Local) error { return l.BikesSolo(ctx, setup, true) },
		func(ctx context.Context, r botRun) headless.Report {
			return headless.BikesSolo(ctx, setup, r.rider("", wire.Join{}))
		},
	}, err
}

func bikesHost(c *cli.Context) (way, error) {
	listen, err := listenAddress(c, "listen", wire.DefaultPort)
	if err != nil {
		return way{}, err
	}
	setup, err := matchSetup(c, !c.Bool("headless"))
	return way{
		func(ctx context.Context, l *lobby.Local) error { return l.BikesHost(ctx, setup, listen) },
		func(ctx context.Context, r botRun) headless.Report {
			return headless.BikesHost(ctx, server.Config{Main: &setup, Log: r.log, Seed: r.seed}, listen, r.rider("", wire.Join{}),
				func(bound netip.AddrPort) { r.listening(ctx, discovery.Bikes, bound) })
		},
	}, err
}

func bikesJoin(c *cli.Context) (way, error) {
	join := wire.Join{Code: c.String("room"), Spectate: c.Bool("spectate")}
	if c.IsSet("create") {
		kind, err := oneOf(c, "create", "public", "private")
		if err != nil {
			return way{}, err
		}
		if join != (wire.Join{}) {
			return way{}, usagef(c, "--create goes with neither --room nor --spectate")
		}
		join = wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}, Private: kind == "private"}
	}
	addr, err := address(c, c.Args().First(), wire.DefaultPort)
	return way{
		func(ctx context.Context, l *lobby.Local) error { return l.BikesJoin(ctx, addr, join) },
		func(ctx context.Context, r botRun) headless.Report {
			player := r.rider(addr, join)
			player.OnPending = func() { r.log.Info("waiting for the host's permission") }
			return headless.BikesJoin(ctx, player, func(code string) { r.log.Info("joined", "room", code) })
		},
	}, err
}
