// Package lobby is the menus, and shows a person the sessions that they or the command line open.
// Local is the lobby of the user who runs the program, and Remote the smaller one of an SSH player.
package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"flipfire/game/text"
	"flipfire/ui/play"
	"flipfire/ui/profile"
)

// Lobby is what Local and Remote share.
type Lobby struct {
	play.Console
	// Name is the player's for this run.
	Name string
	// Err is shown on the first page: why the profile could not be read, say.
	Err error

	nameChosen bool   // false while Name is a generated one
	login      string // suggested at the name prompt, and never sent to others unless chosen there
}

// New returns a lobby with the player's saved name and look, unless name or glyphs is given.
// With no name given or saved, the player has a generated one until they choose.
func New(console play.Console, login, name string, glyphs profile.Glyphs) *Lobby {
	console.Unicode = cmp.Or(glyphs, console.Store.Glyphs) == profile.Unicode
	name = cmp.Or(name, console.Store.Name)
	nameChosen := name != ""
	if !nameChosen {
		name = generateName(console.Store)
	}
	return &Lobby{
		Console:    console,
		Name:       text.Name(name),
		nameChosen: nameChosen,
		login:      text.Clean(login, text.MaxName),
	}
}

// titlePage runs the first page until the player quits. A new player is first asked for a name.
// The items from extra stand between the games and the settings.
func (l *Lobby) titlePage(ctx context.Context, bikesPage, gravityPage action, extra func() []menuItem) error {
	canSave := l.Err == nil || errors.Is(l.Err, l.Store.Warning)
	if !l.nameChosen && canSave {
		if err := l.askName(ctx); err != nil {
			l.Err = err
		}
	}
	games := []menuItem{
		{
			key: 'g', label: "Gravity",
			help:   "Two players fall opposite ways, and every flip flips both.",
			action: gravityPage,
		},
		{
			key: 'b', label: "Bikes",
			help:   "Two to four bikes in an arena. Three hits and you are out.",
			action: bikesPage,
		},
	}
	items := func() []menuItem {
		settings := menuItem{
			key: 's', label: "Settings",
			help:   "You are " + l.Name + ". Change your name, the look or the keys.",
			action: l.settingsPage,
		}
		quit := menuItem{key: 'q', label: "Quit", action: closePage}
		return slices.Concat(games, extra(), []menuItem{settings, quit})
	}
	return l.runPage(ctx, page{items: items, ignoreEsc: true, err: l.Err})
}
