package serve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"flipfire/net/sshd"
	"flipfire/ui/lobby"
	"flipfire/ui/play"
	"flipfire/ui/term"
)

// idleTimeout is how long a terminal may go without a key.
const idleTimeout = 20 * time.Minute

var (
	errDumbTerminal = errors.New("this needs a terminal that can draw, and yours says TERM=dumb; " +
		"use another, or run flipfire with --headless")
	errCrashed = errors.New("the game crashed; connect again")
)

// runTerminal runs one SSH player's terminal. Its error is shown to the player.
func (s *Server) runTerminal(ctx context.Context, session *sshd.Session) error {
	command, err := lobby.ParseCommand(session.Command)
	if err != nil {
		return err
	}
	if slices.Contains(session.Env(), "TERM=dumb") {
		return errDumbTerminal
	}
	store, profileErr := s.openProfile(session)
	err = term.Run(ctx, session, session.Env(), func(ctx context.Context, t *term.Terminal) error {
		stopIdleTimer := t.LimitIdle(idleTimeout)
		defer stopIdleTimer()
		t.LimitFrameRate()
		remote := &lobby.Remote{
			Lobby: lobby.New(play.Console{Terminal: t, Store: store}, session.User, "", ""),
			User:  s.hub.NewUser(session.Addr, session.Key),
		}
		remote.Err = profileErr
		return command(ctx, remote)
	})
	switch {
	case errors.Is(err, term.ErrCrashed):
		s.config.Log.Error("terminal crashed", "address", session.Addr.String(), "error", err)
		return errCrashed
	case errors.Is(err, term.ErrInterrupted), errors.Is(err, term.ErrHungUp):
		return nil
	case err != nil:
		// At shutdown a game may fail before it sees ctx end, but the shutdown is the reason to give.
		return cmp.Or(context.Cause(ctx), err)
	default:
		return nil
	}
}
