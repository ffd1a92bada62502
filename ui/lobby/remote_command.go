package lobby

import (
	"context"
	"fmt"
	"strings"

	"flipfire/net/bikes/wire"
	"flipfire/ui/session"
)

// Command does what the words at the end of an ssh command line ask for.
type Command func(context.Context, *Remote) error

// ParseCommand returns the Command that a line stands for. An empty line stands for the lobby.
func ParseCommand(line string) (Command, error) {
	words := strings.Fields(strings.ToLower(line))
	line = strings.Join(words, " ")
	switch {
	case line == "":
		return func(ctx context.Context, r *Remote) error { return r.run(ctx) }, nil
	case line == "bikes":
		return unlessSeatHeld(func(ctx context.Context, r *Remote) error {
			return r.playBikes(ctx, wire.Join{Quick: true})
		}), nil
	case line == "gravity":
		return unlessSeatHeld(func(ctx context.Context, r *Remote) error {
			return r.playGravity(ctx, session.HubGravityQuickMatch{User: r.User})
		}), nil
	case line == "gravity solo", line == "gravity couch":
		return func(ctx context.Context, r *Remote) error {
			return r.playGravity(ctx, session.GravityOffline{Couch: words[1] == "couch"})
		}, nil
	case len(words) == 2 && words[0] == "join":
		return func(ctx context.Context, r *Remote) error { return r.playByCode(ctx, words[1]) }, nil
	default:
		const choices = "give none for the lobby, or bikes, gravity, gravity solo or join CODE"
		return nil, fmt.Errorf("there is no command %q here; %s", line, choices)
	}
}

// unlessSeatHeld returns a Command that resumes the player's held seat, and runs command only if there is none.
func unlessSeatHeld(command Command) Command {
	return func(ctx context.Context, r *Remote) error {
		if found, err := r.resumeHeldSeat(ctx); found {
			return err
		}
		return command(ctx, r)
	}
}
