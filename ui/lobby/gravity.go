package lobby

import (
	"context"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/net/peer"
	"flipfire/ui/play"
)

// GravityAlone plays with both bodies steered from this keyboard, by one player or by two.
// With no level it goes on with the campaign.
func (l *Lobby) GravityAlone(ctx context.Context, options peer.Options, how play.GravityOptions) error {
	if options.Name = l.Name; options.Level.Objects == nil {
		options.Level = levels.Campaign()[play.FirstUnfinished(play.Campaign(), l.Store.Progress)]
	}
	game, err := peer.NewLocal(options)
	if err != nil {
		return err
	}
	defer game.Close()
	return l.Gravity(ctx, game, how)
}

// gravityPage offers solo and couch play on the levels that choices lists, the
// ways to play with a partner, and the launcher for all of them.
func (l *Lobby) gravityPage(ctx context.Context, choices func() []play.LevelChoice, together func(gravity.Launcher) []item) error {
	launcher := gravity.Unity
	return l.show(ctx, page{title: "Gravity", items: func() []item {
		alone := func(couch bool) func(context.Context) error {
			return func(ctx context.Context) error { return l.levelPage(ctx, choices(), launcher, couch) }
		}
		items := append([]item{
			{'s', "Solo", "Steer both bodies, one at a time.", alone(false)},
			{'c', "Couch", "Two players on this keyboard: letters and arrows.", alone(true)},
		}, together(launcher)...)
		return append(items, item{'l', "Launcher: " + launcher.Title(),
			launcher.Title() + " " + play.LauncherTraits[launcher] + ". A pair has one of each.",
			func(context.Context) error { launcher = launcher.Other(); return nil }})
	}})
}

func (l *Lobby) levelPage(ctx context.Context, choices []play.LevelChoice, launcher gravity.Launcher, couch bool) error {
	first := play.FirstUnfinished(choices, l.Store.Progress)
	return l.show(ctx, page{title: "Choose a level", heading: play.LevelHeading, selected: first, items: func() (items []item) {
		for _, choice := range choices {
			items = append(items, item{label: play.LevelEntry(choice, l.Store.Progress).Label, do: func(ctx context.Context) error {
				level, err := choice.Open()
				if err != nil {
					return err
				}
				return l.GravityAlone(ctx, peer.Options{Launcher: launcher, Level: level}, play.GravityOptions{Couch: couch})
			}})
		}
		return items
	}})
}
