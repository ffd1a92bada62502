package lobby

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/session"
	"flipfire/ui/term"
)

// joiningNoticeDelay spares the player a notice for a join that is over before it could be read.
const joiningNoticeDelay = 100 * time.Millisecond

var errCancelled = errors.New("you cancelled joining")

// whileJoining runs work in the background and shows that a game is being joined. Esc cancels work's
// context. It returns only once work has.
func (l *Lobby) whileJoining(ctx context.Context, work func(context.Context) error) error {
	workCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := term.ErrCrashed // if work panics
	done := make(chan struct{})
	l.Go(func() {
		defer cancel(nil)
		defer close(done)
		err = work(workCtx)
	})
	select {
	case <-workCtx.Done():
	case <-time.After(joiningNoticeDelay):
	}
	keyPressed := false
	for workCtx.Err() == nil {
		l.drawWaitNotice("Joining...", "")
		event, _ := l.Wait(workCtx) // the loop's condition sees why it failed
		if event.Is(tcell.KeyEscape) {
			cancel(errCancelled)
		} else if event.Key != nil {
			keyPressed = true
		}
	}
	// A player who was pressing keys at the notice did not mean the next ones for the screen after it.
	if keyPressed && !errors.Is(context.Cause(workCtx), errCancelled) {
		l.IgnoreKeys()
	}
	<-done
	return preferCause(workCtx, err)
}

// joinBikes opens a session on somebody else's server. It shows "Joining..." and then, if the server
// has to ask its host, that too. Esc cancels either.
func (l *Lobby) joinBikes(
	ctx context.Context, opener session.BikesOpener, player session.Player,
) (*session.Bikes, error) {
	openCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// connectCtx ends with Open, or earlier if the server answers that its host is being asked.
	connectCtx, connected := context.WithCancel(openCtx)
	defer connected()
	player.OnPending = connected

	var game *session.Bikes
	openErr := term.ErrCrashed // if Open panics
	done := make(chan struct{})
	l.Go(func() {
		defer close(done)
		defer cancel(nil)
		game, openErr = opener.Open(openCtx, player)
	})
	err := l.whileJoining(ctx, func(ctx context.Context) error {
		select {
		case <-connectCtx.Done():
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	if err == nil {
		err = l.awaitPermission(openCtx)
	}
	if err != nil {
		cancel(errCancelled)
	}
	<-done
	return game, preferCause(openCtx, openErr)
}

// awaitPermission shows that the host is being asked until ctx ends, which gives nil, or the player cancels.
func (l *Lobby) awaitPermission(ctx context.Context) error {
	const help = "You are outside the host's network, so they must let you in. They have a minute to answer."
	for ctx.Err() == nil {
		l.drawWaitNotice("Asking the host...", help)
		if event, _ := l.Wait(ctx); event.Is(tcell.KeyEscape) {
			return errCancelled
		}
	}
	return nil
}

func (l *Lobby) drawWaitNotice(notice, help string) {
	frame := pageFrame{size: image.Pt(30, 3), help: help, hints: []canvas.Hint{{Key: "Esc", Action: "cancel"}}}
	l.Draw(func(c canvas.Canvas) { drawPageFrame(c, frame).Centre(1, notice, canvas.Plain.Style()) })
}

// preferCause returns err, unless ctx was ended for a stated reason, which then explains the failure better.
func preferCause(ctx context.Context, err error) error {
	cause := context.Cause(ctx)
	if err == nil || cause == nil || errors.Is(cause, context.Canceled) {
		return err
	}
	return cause
}
