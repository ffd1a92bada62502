package lobby

import (
	"context"
	"fmt"

	"flipfire/levels"
	"flipfire/net/gravity/peer"
	"flipfire/net/link"
	"flipfire/ui/play"
)

// GravityHost waits on listen for a partner, and plays with them.
func (l *Local) GravityHost(ctx context.Context, listen string, options peer.Options) error {
	options.Name = l.Name
	options.Trusted = l.Trusted
	l.Store.Adopt(options.Level)
	game, bound, err := peer.Listen(l.Network, listen, options)
	if err != nil {
		return err
	}
	defer game.Close()
	invitation, stop := l.advertise(levels.Gravity, bound)
	defer stop()
	return l.Gravity(ctx, game, play.GravityOptions{Invitation: invitation, Levels: including(levelChoices(), options.Level)})
}

// GravityJoin plays with the host at addr.
func (l *Local) GravityJoin(ctx context.Context, addr string, options peer.Options) error {
	options.Name = l.Name
	var game peer.Peer
	if err := l.joining(ctx, func(ctx context.Context) (err error) {
		game, err = peer.Join(ctx, l.Network, addr, options)
		return err
	}); err != nil {
		return err
	}
	defer game.Close()
	return l.Gravity(ctx, game, play.GravityOptions{})
}

// GravityClassic listens on listen and plays opposite the original jam client at partner.
func (l *Local) GravityClassic(ctx context.Context, listen, partner string, options peer.Options) error {
	options.Name = l.Name
	game, bound, err := peer.NewClassic(ctx, l.Network, listen, partner, options)
	if err != nil {
		return err
	}
	defer game.Close()
	line := fmt.Sprintf("The %s client at %s must send to %s", options.Launcher.Other().Title(), partner, link.Reachable(bound)[0])
	return l.Gravity(ctx, game, play.GravityOptions{Invitation: func() []string { return []string{line} }})
}
