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

// idleLimit is how long a terminal may go without a key.
const idleLimit = 20 * time.Minute

var (
	errDumb = errors.New("this needs a terminal that can draw, and yours says TERM=dumb; " +
		"use another, or run flipfire with --headless")
	errCrashed = errors.New("the game crashed; connect again")
)

// play runs one SSH player's terminal.
func (s *Server) play(ctx context.Context, session *sshd.Session) error {
	way, err := lobby.ParseCommand(session.Command)
	if err != nil {
		return err
	}
	if slices.Contains(session.Env(), "TERM=dumb") {
		return errDumb
	}
	store, fault := s.profileOf(session)
	err = term.Run(ctx, session, session.Env(), func(ctx context.Context, t *term.Terminal) error {
		defer t.LimitIdle(idleLimit)()
		t.LimitFrameRate()
		visit := &lobby.Remote{
			Lobby: lobby.New(play.Console{Terminal: t, Store: store}, session.User, "", ""),
			House: s.house, Addr: session.Addr, Key: session.Key,
		}
		visit.Err = fault
		return way(ctx, visit)
	})
	switch {
	case errors.Is(err, term.ErrCrashed):
		s.config.Log.Error("terminal crashed", "address", session.Addr.String(), "error", err)
		return errCrashed
	case errors.Is(err, term.ErrInterrupted), errors.Is(err, term.ErrHungUp):
		return nil
	case err != nil:
		return cmp.Or(context.Cause(ctx), err) // at shutdown, the rooms may have spoken first
	}
	return nil
}
