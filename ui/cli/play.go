package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"flipfire/game/text"
	"flipfire/net/link"
	"flipfire/ui/headless"
	"flipfire/ui/lobby"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/session"
	"flipfire/ui/term"
)

// bikesAction returns the action of a command whose way to play Bikes is what parse reads from its flags.
func bikesAction(parse func(*cli.Context) (session.BikesOpener, error)) cli.ActionFunc {
	return playAction(parse, (*lobby.Local).PlayBikes, headless.PlayBikes)
}

// gravityAction is bikesAction for Gravity.
func gravityAction(parse func(*cli.Context) (session.GravityOpener, error)) cli.ActionFunc {
	return playAction(parse, (*lobby.Local).PlayGravity, headless.PlayGravity)
}

// playAction returns the action of a command that has playFlags. It hands the opener from parse to
// the person at the terminal or, with --headless, to a bot.
func playAction[Opener any](
	parse func(*cli.Context) (Opener, error),
	personPlays func(*lobby.Local, context.Context, Opener) error,
	botPlays func(context.Context, Opener, session.Player) headless.Report,
) cli.ActionFunc {
	return func(c *cli.Context) error {
		opener, err := parse(c)
		if err != nil {
			if c.Bool("json") && !isUsageError(err) {
				return errors.Join(err, printJSON(c, headless.Report{}.Ended(err)))
			}
			return err
		}
		if c.Bool("headless") {
			return withBot(c, func(ctx context.Context, player session.Player) headless.Report {
				return botPlays(ctx, opener, player)
			})
		}
		if c.Bool("json") {
			return usagef(c, "--json reports a bot's game, so it needs --headless")
		}
		return withLobby(c, func(ctx context.Context, l *lobby.Local) error { return personPlays(l, ctx, opener) })
	}
}

// playerFlags is what the flags say about whoever plays, person or bot.
type playerFlags struct {
	seed    uint64
	network link.Network
	glyphs  profile.Glyphs // empty if not given
}

func readPlayerFlags(c *cli.Context) (playerFlags, error) {
	seed := readSeed(c)
	conditions, err := readConditions(c, seed)
	if err != nil {
		return playerFlags{}, err
	}
	glyphs, err := readGlyphs(c)
	if err != nil {
		return playerFlags{}, err
	}
	return playerFlags{seed: seed, network: link.Impair(link.Real{}, conditions), glyphs: glyphs}, nil
}

// withBot calls run with a player that logs to standard error and admits every guest, and prints its report.
func withBot(c *cli.Context, run func(context.Context, session.Player) headless.Report) error {
	flags, err := readPlayerFlags(c)
	if err != nil {
		return err
	}
	ctx, cancel := withTimeLimit(c, c.Duration("duration"))
	defer cancel()
	report := run(ctx, session.Player{
		Name:     text.Name(cmp.Or(c.String("name"), c.Command.Name)),
		Network:  flags.network,
		Announce: c.Bool("announce"),
		Seed:     flags.seed,
		Log:      slog.New(slog.NewTextHandler(c.App.ErrWriter, nil)),
	})
	if c.Bool("json") {
		err = printJSON(c, report)
	} else if report.OK {
		fmt.Fprintln(c.App.Writer, report)
	}
	if !report.OK {
		return errors.New(report.Error)
	}
	return err
}

// withLobby takes over the terminal and calls run. Ctrl-C, a signal and the end of --duration are not failures.
func withLobby(c *cli.Context, run func(context.Context, *lobby.Local) error) error {
	flags, err := readPlayerFlags(c)
	if err != nil {
		return err
	}
	store, profileErr := profile.OpenOwn()
	ctx, cancel := withTimeLimit(c, c.Duration("duration"))
	defer cancel()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP) // even under nohup, because the terminal is then gone
	defer stop()
	err = term.RunLocal(ctx, func(ctx context.Context, t *term.Terminal) error {
		local := &lobby.Local{
			Lobby:    lobby.New(play.Console{Terminal: t, Store: store}, loginName(), c.String("name"), flags.glyphs),
			Network:  flags.network,
			Discover: c.Bool("announce"),
			Trusted:  link.OnLocalSubnet,
			Seed:     flags.seed,
		}
		local.Err = profileErr
		return run(ctx, local)
	})
	if profileErr != nil {
		printError(c.App.ErrWriter, "flipfire: ", profileErr)
	}
	//nolint:errorlint // an error that wraps one of these has more to say, such as where unsaved work went
	if err == term.ErrInterrupted || err == term.ErrHungUp || err == context.Cause(ctx) {
		return nil
	}
	return err
}

func loginName() string {
	return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), os.Getenv("LOGNAME"))
}

func openLobby(c *cli.Context) error {
	if c.Args().Present() {
		return refuseCommand(c)
	}
	return withLobby(c, func(ctx context.Context, l *lobby.Local) error { return l.Run(ctx) })
}
