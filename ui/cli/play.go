package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/urfave/cli/v2"

	"flipfire/game/text"
	"flipfire/net/discovery"
	"flipfire/net/link"
	"flipfire/ui/headless"
	"flipfire/ui/lobby"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/term"
)

// way is one way to play, by a person and by a bot.
type way struct {
	person func(context.Context, *lobby.Local) error
	bot    func(context.Context, botRun) headless.Report
}

// botRun is what the flags give a headless run.
type botRun struct {
	name     string
	network  link.Network
	seed     uint64
	log      *slog.Logger
	announce bool
	// announcing ends when the LAN has been told that the game is over.
	announcing *sync.WaitGroup
}

// listening says where a headless host can be joined, to the log and the LAN, until ctx ends.
func (r botRun) listening(ctx context.Context, service discovery.Service, bound netip.AddrPort) {
	r.log.Info("listening", "address", bound.String())
	if r.announce {
		withdraw := announce(r.log, service, r.name, bound)
		r.announcing.Go(func() {
			<-ctx.Done()
			withdraw()
		})
	}
}

func announce(log *slog.Logger, service discovery.Service, name string, bound netip.AddrPort) (stop func()) {
	stop, err := discovery.Announce(service, name, bound)
	if err != nil {
		log.Warn("not announced; players must type the address", "error", err)
	}
	return stop
}

func seedOf(c *cli.Context) uint64 {
	if c.IsSet("seed") {
		return cmp.Or(c.Uint64("seed"), 1) // 0 asks a server to pick one
	}
	return rand.Uint64()
}

func login() string { return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), os.Getenv("LOGNAME")) }

// playAction returns the action of a command that has playFlags.
func playAction(prepare func(*cli.Context) (way, error)) cli.ActionFunc {
	return func(c *cli.Context) error {
		w, err := prepare(c)
		switch {
		case err != nil && c.Bool("json") && !isUsageError(err):
			return errors.Join(err, printJSON(c, headless.Report{}.Ended(err)))
		case err != nil:
			return err
		case c.Bool("headless"):
			return playHeadless(c, w)
		case c.Bool("json"):
			return usagef(c, "--json reports a bot's game, so it needs --headless")
		}
		return withLobby(c, w.person)
	}
}

func playHeadless(c *cli.Context, w way) error {
	seed := seedOf(c)
	bad, err := conditions(c, seed)
	if _, glyphsErr := glyphs(c); err != nil || glyphsErr != nil {
		return cmp.Or(err, glyphsErr)
	}
	ctx, cancel := bounded(c, c.Duration("duration"))
	var announcing sync.WaitGroup
	defer announcing.Wait()
	defer cancel()
	report := w.bot(ctx, botRun{
		name: text.Name(cmp.Or(c.String("name"), c.Command.Name)), network: link.Impair(link.Real{}, bad), seed: seed,
		log: slog.New(slog.NewTextHandler(c.App.ErrWriter, nil)), announce: c.Bool("announce"),
		announcing: &announcing,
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

// withLobby takes over the terminal and calls use. Being told to stop is not a failure.
func withLobby(c *cli.Context, use func(context.Context, *lobby.Local) error) error {
	seed := seedOf(c)
	bad, err := conditions(c, seed)
	look, glyphsErr := glyphs(c)
	if err != nil || glyphsErr != nil {
		return cmp.Or(err, glyphsErr)
	}
	store, damaged := profile.OpenOwn()
	ctx, cancel := bounded(c, c.Duration("duration"))
	defer cancel()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP) // even if inherited as ignored: the terminal is gone
	defer stop()
	err = term.RunLocal(ctx, func(ctx context.Context, t *term.Terminal) error {
		local := &lobby.Local{
			Lobby:   lobby.New(play.Console{Terminal: t, Store: store}, login(), c.String("name"), look),
			Network: link.Impair(link.Real{}, bad), Discover: c.Bool("announce"), Seed: seed,
			Trusted: link.OnLocalSubnet,
		}
		local.Err = damaged
		return use(ctx, local)
	})
	if damaged != nil {
		printError(c.App.ErrWriter, "flipfire: ", damaged)
	}
	// Exactly these: an error that wraps one has more to say, such as where unsaved work went.
	if err == term.ErrInterrupted || err == term.ErrHungUp || err == context.Cause(ctx) { //nolint:errorlint // see above
		return nil
	}
	return err
}

func openLobby(c *cli.Context) error {
	if c.Args().Present() {
		return refuseCommand(c)
	}
	return withLobby(c, func(ctx context.Context, l *lobby.Local) error { return l.Run(ctx) })
}
