// Package play is the screens of both games: waiting rooms, play, menus and results.
package play

import (
	"context"
	"time"

	"flipfire/game/tick"
	"flipfire/net/tickloop"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/profile"
	"flipfire/ui/term"
)

// Console is one player's terminal and preferences.
type Console struct {
	*term.Terminal
	Store *profile.Store
	// Playtest is play from the editor: it saves no progress, and Esc goes straight back.
	Playtest bool
}

// Keys returns the player's bindings.
func (c Console) Keys() controls.Bindings { return controls.FromSaved(c.Store.Keys) }

// game is what the loop needs of either game.
type game interface {
	// press handles an event while no menu is open. It returns true to keep Esc or the help key from opening one.
	press(event term.Event) (handled bool)
	// tick advances by one tick, and reports whether the picture may be moving. An error ends the game.
	tick() (moving bool, err error)
	// steering reports whether the player's keys would move something, if no menu were open.
	steering() bool
	// pause releases all keys, and stops or resumes the game if nobody else is in it.
	pause(paused bool)
	draw(c canvas.Canvas)
	// choices returns the game's own entries in the menu.
	choices() []menuEntry
	help() helpPage
}

// idleSleep is the longest that the loop waits for a key while nothing moves. The missed ticks are run afterwards.
const idleSleep = 60 * time.Millisecond

// run plays g until the player leaves, which gives nil, or until it fails or ctx ends.
// A key is played and drawn in the tick after it arrives.
func (c Console) run(ctx context.Context, g game) error {
	menus := &overlay{game: g, escapeLeaves: c.Playtest}
	input := inputRouter{Terminal: c.Terminal, keys: c.Keys(), game: g, overlay: menus}
	drawFrame := func(frame canvas.Canvas) {
		g.draw(frame)
		menus.draw(frame)
	}
	defer c.SetPlaying(false)

	var gameErr error
	loopErr := tickloop.Run(ctx, func(late time.Duration) bool {
		input.pressQueued()
		if menus.playerLeft {
			return false
		}
		moving, err := g.tick()
		if err != nil {
			gameErr = err
			input.gameEnded()
			return false
		}
		input.updateModes()
		catchingUp := late >= tick.Interval
		if catchingUp || !c.Probed() { // the hints depend on whether the terminal reports releases
			return true
		}
		c.Draw(drawFrame)
		if !moving {
			input.pressNext(ctx, idleSleep)
		}
		return !menus.playerLeft
	})
	if gameErr != nil {
		return gameErr
	}
	return loopErr
}
