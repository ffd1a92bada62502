package lobby

import (
	"context"
	"slices"
	"time"

	"flipfire/game/gravity"
	"flipfire/ui/play"
	"flipfire/ui/session"
)

// levelListWait is enough to read most folders of levels, whose list then never changes on screen.
const levelListWait = 100 * time.Millisecond

// gravityMenu is the parts of the Gravity page that differ between Local and Remote.
type gravityMenu struct {
	listLevels func() []play.LevelChoice
	play       func(context.Context, session.GravityOpener) error
	// partnerItems returns the ways to play with somebody on another terminal.
	partnerItems func(gravity.Launcher) []menuItem
}

// runGravityPage offers solo play, couch play, play with a partner, and the choice of launcher for all of them.
func (l *Lobby) runGravityPage(ctx context.Context, menu gravityMenu) error {
	launcher := gravity.Unity
	pickLevel := func(couch bool) action {
		return func(ctx context.Context) error {
			return l.levelPage(ctx, menu.listLevels(), func(ctx context.Context, level gravity.Level) error {
				return menu.play(ctx, session.GravityOffline{Launcher: launcher, Level: level, Couch: couch})
			})
		}
	}
	offlineItems := []menuItem{
		{key: 's', label: "Solo", help: "Steer both bodies, one at a time.", action: pickLevel(false)},
		{key: 'c', label: "Couch", help: "Two players on this keyboard: letters and arrows.", action: pickLevel(true)},
	}
	items := func() []menuItem {
		launcherItem := menuItem{
			key: 'l', label: "Launcher: " + launcher.Title(),
			help: launcher.Title() + " " + play.LauncherTraits[launcher] + ". A pair has one of each.",
			action: func(context.Context) error {
				launcher = launcher.Other()
				return nil
			},
		}
		return slices.Concat(offlineItems, menu.partnerItems(launcher), []menuItem{launcherItem})
	}
	return l.runPage(ctx, page{title: "Gravity", items: items})
}

// levelPage lists levels with the player's records, and calls playLevel with each that they choose.
func (l *Lobby) levelPage(
	ctx context.Context, choices []play.LevelChoice, playLevel func(context.Context, gravity.Level) error,
) error {
	list := play.NewLevelList(l.Console, choices)
	list.Await(levelListWait)
	items := func() []menuItem {
		list.Poll()
		var items []menuItem
		for i, entry := range list.Entries() {
			items = append(items, menuItem{label: entry.Label, action: func(ctx context.Context) error {
				level, err := list.Open(i)
				if err != nil {
					return err
				}
				return playLevel(ctx, level)
			}})
		}
		return items
	}
	return l.runPage(ctx, page{
		title:    "Choose a level",
		heading:  play.LevelHeading,
		items:    items,
		selected: play.FirstUnfinished(list.Choices, &l.Store.Profile),
	})
}
