package lobby

import (
	"context"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/ui/play"
)

// GravityAlone plays with both bodies steered from this keyboard, by one player or by two.
// With no level it goes on with the campaign.
func (l *Lobby) GravityAlone(ctx context.Context, options offline.Options, how play.GravityOptions) error {
	options.Name = l.Name
	if options.Level.Objects == nil {
		options.Level = levels.Campaign()[play.FirstUnfinished(play.Campaign(), &l.Store.Profile)]
	}
	if !l.Playtest {
		l.Store.Adopt(options.Level)
	}
	options.After = levels.After
	game, err := offline.New(options)
	if err != nil {
		return err
	}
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
	list := play.NewLevelList(l.Console, choices)
	list.Await(100 * time.Millisecond) // enough for most folders, whose list then never changes on screen
	items := func() (items []item) {
		list.Poll()
		for i, entry := range list.Entries() {
			items = append(items, item{label: entry.Label, do: func(ctx context.Context) error {
				level, err := list.Open(i)
				if err != nil {
					return err
				}
				options := offline.Options{Launcher: launcher, Level: level}
				return l.GravityAlone(ctx, options, play.GravityOptions{Couch: couch})
			}})
		}
		return items
	}
	first := play.FirstUnfinished(list.Choices, &l.Store.Profile)
	return l.show(ctx, page{title: "Choose a level", heading: play.LevelHeading, selected: first, items: items})
}
