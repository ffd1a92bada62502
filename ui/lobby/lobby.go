// Package lobby is the menus, and the ways to play that they and the command line lead to.
// Local has those of the user's own machine, and Visit the fewer that an SSH player gets.
package lobby

import (
	"cmp"
	"context"
	"errors"

	"flipfire/game/text"
	"flipfire/ui/play"
	"flipfire/ui/profile"
)

// Lobby is what Local and Visit share.
type Lobby struct {
	play.Console
	// Name is the player's for this run.
	Name string
	// Err is shown on the first page: why the profile could not be read, say.
	Err error

	named bool   // Name was chosen, and is not made up
	login string // suggested at the name prompt, and never sent unless chosen there
}

// New returns a lobby with the player's saved name and look, unless name or glyphs is given.
// With neither name, it has a made-up one until the player chooses.
func New(console play.Console, login, name string, glyphs profile.Glyphs) *Lobby {
	console.Unicode = cmp.Or(glyphs, console.Store.Glyphs) == profile.Unicode
	chosen := cmp.Or(name, console.Store.Name)
	return &Lobby{
		Console: console,
		Name:    text.Name(cmp.Or(chosen, madeUpName(console.Store))),
		named:   chosen != "",
		login:   text.Clean(login, text.MaxName),
	}
}

// title runs the first page until the player quits. A new player is first asked for a name.
func (l *Lobby) title(ctx context.Context, bikes, gravity func(context.Context) error, more func() []item) error {
	canSave := l.Err == nil || errors.Is(l.Err, l.Store.Warning)
	if !l.named && canSave {
		l.Err = cmp.Or(l.askName(ctx), l.Err)
	}
	return l.show(ctx, page{top: true, fault: l.Err, items: func() []item {
		items := append([]item{
			{'g', "Gravity", "Two players fall opposite ways, and every flip flips both.", gravity},
			{'b', "Bikes", "Two to four bikes in an arena. Three hits and you are out.", bikes},
		}, more()...)
		return append(items,
			item{'s', "Settings", "You are " + l.Name + ". Change your name, the look or the keys.", l.settings},
			item{'q', "Quit", "", func(context.Context) error { return errBack }})
	}})
}
