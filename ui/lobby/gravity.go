package lobby

import (
	"context"
	"fmt"

	"flipfire/game/gravity/model"
	"flipfire/levels"
	"flipfire/net/link"
	"flipfire/ui/play"
	"flipfire/ui/session"
)

// openGravity opens a session for a person. Unlike a bot they have saved progress, and wait at a screen.
func (l *Lobby) openGravity(
	ctx context.Context, opener session.GravityOpener, player session.Player,
) (*session.Gravity, error) {
	switch opener := opener.(type) {
	case session.GravityOffline:
		if len(opener.Level.Objects) == 0 {
			opener.Level = levels.Campaign()[play.FirstUnfinished(play.Campaign(), &l.Store.Profile)]
		}
		if !l.Playtest {
			l.Store.Adopt(opener.Level)
		}
		return opener.Open(ctx, player)
	case session.GravityHost:
		l.Store.Adopt(opener.Level)
		return opener.Open(ctx, player)
	case session.GravityJoin:
		var game *session.Gravity
		err := l.whileJoining(ctx, func(ctx context.Context) (err error) {
			game, err = opener.Open(ctx, player)
			return err
		})
		return game, err
	default:
		return opener.Open(ctx, player)
	}
}

// showGravity lets the player play an open session until they leave. As a host they may pick from the
// levels that listLevels returns. The caller closes the session.
func (l *Lobby) showGravity(ctx context.Context, game *session.Gravity, listLevels func() []play.LevelChoice) error {
	options := play.GravityOptions{Couch: game.Couch}
	view := game.Game.View()
	if view.Role == model.Hosting {
		options.Levels = withLevel(listLevels(), game.Level)
	}
	switch {
	case game.Code != "":
		options.Invitation = func() []string { return hubInvitation(game.Code) }
	case view.Role == model.Hosting:
		invitationCtx, cancel := context.WithCancel(ctx)
		defer cancel()
		options.Invitation = l.hostInvitation(invitationCtx, levels.Gravity, game.Bound)
	case view.Role == model.Classic:
		line := fmt.Sprintf("The %s client at %s must send to %s",
			view.Me.Other().Title(), game.PartnerAddr, link.Reachable(game.Bound)[0])
		options.Invitation = func() []string { return []string{line} }
	}
	return l.Gravity(ctx, game.Game, options)
}
