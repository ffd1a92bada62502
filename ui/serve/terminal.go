package serve

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"flipfire/net/sshd"
	"flipfire/ui/lobby"
	"flipfire/ui/play"
	"flipfire/ui/profile"
	"flipfire/ui/term"
)

const (
	// idleLimit is how long a terminal may go without a key.
	idleLimit = 20 * time.Minute
	// maxProfiles is how many players are remembered. Later ones play as guests do.
	maxProfiles = 20_000
)

var (
	errDumb     = errors.New("this needs a terminal that can draw, and yours says TERM=dumb; use another, or run flipfire with --headless")
	errCrashed  = errors.New("the game crashed; connect again")
	errNotSaved = errors.New("this server cannot remember you just now, so changes last until you leave")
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
		t.RationFrames()
		visit := &lobby.Visit{
			Lobby: lobby.New(play.Console{Terminal: t, Store: store}, session.User, "", ""),
			House: s.house, Addr: session.Addr, Key: session.Key,
		}
		visit.Fault = fault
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

// profileOf returns a player's store. Its faults go to the log, as they name the server's files.
func (s *Server) profileOf(session *sshd.Session) (*profile.Store, error) {
	if session.Key == "" {
		return new(profile.Store), nil
	}
	explain := func(err error) error {
		s.config.Log.Warn("profile not kept", "key", session.Key, "error", err)
		return errNotSaved
	}
	path := filepath.Join(s.config.Data, "players", fmt.Sprintf("%x.json", sha256.Sum256([]byte(session.Key))))
	store, err := profile.Open(path, maxProfiles)
	if store.Explain = explain; err != nil {
		return store, explain(err)
	}
	return store, nil
}
