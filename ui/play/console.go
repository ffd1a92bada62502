// Package play is the screens of both games: waiting rooms, play, menus and results.
package play

import (
	"cmp"
	"context"
	"time"

	"github.com/gdamore/tcell/v2"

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
func (c Console) Keys() controls.Bindings { return controls.Saved(c.Store.Keys) }

// game is what the loop needs of either game.
type game interface {
	// press takes an event while no menu is open. It returns false to leave Esc or the help key to the loop.
	press(event term.Event) (taken bool)
	// tick advances by one tick, and reports whether the picture may be moving. An error ends the game.
	tick() (moving bool, err error)
	// steering reports whether the player's keys would move something, if no menu were open.
	steering() bool
	// pause lets go of the keys, and stops or resumes the game if nobody else is in it.
	pause(paused bool)
	draw(c canvas.Canvas)
	// choices are the game's own entries in the menu.
	choices() []choice
	help() helpPage
}

// resultGuard keeps a late shot or flip from skipping a result.
const resultGuard = tick.Second / 2

// dozeTime is how long the loop sleeps at once while nothing moves. The ticks are made up afterwards.
const dozeTime = 60 * time.Millisecond

// run plays g until the player leaves, which gives nil, or until it fails or ctx ends.
// A key is played and drawn in the tick after it arrives.
func (c Console) run(ctx context.Context, g game) (err error) {
	over := overlay{game: g, noMenu: c.Playtest}
	paint := func(frame canvas.Canvas) {
		g.draw(frame)
		over.draw(frame)
	}
	input := playInput{Terminal: c.Terminal, keys: c.Keys(), over: &over}
	defer c.SetPlaying(false)
	ended := tickloop.Run(ctx, func(late time.Duration) bool {
		for event, more := c.Poll(); more; event, more = c.Poll() {
			input.press(event)
			if over.left {
				return false
			}
		}
		var moving bool
		moving, err = g.tick()
		if err != nil {
			input.gameEnded()
			return false
		}
		input.update()
		if late >= tick.Interval || !c.Probed() { // the hints depend on the terminal's answer
			return true
		}
		c.Draw(paint)
		if !moving {
			dozing, wake := context.WithTimeout(ctx, dozeTime)
			defer wake()
			event, _ := c.Wait(dozing)
			input.press(event)
		}
		return !over.left
	})
	return cmp.Or(err, ended)
}

func isRune(event term.Event, r rune) bool {
	return event.Is(tcell.KeyRune) && event.Shortcut().Rune() == r
}

// layout splits a frame into the HUD's row, the field and the hints' row. In a window
// that is a row short, as under a tmux status line, the hints lie over the field.
func layout(c canvas.Canvas) (hud, field, hints canvas.Canvas) {
	const fullHeight = 24
	hud, field, hints = c.Rows(0, 1), c.Rows(1, c.Height-1), c.Rows(c.Height-1, c.Height)
	if c.Height == fullHeight-1 {
		field = c.Rows(1, c.Height)
	}
	return hud, field, hints
}

// notice draws one line across the field, to be read over whatever is there.
func notice(c canvas.Canvas, y int, text string, ink canvas.Colour) {
	c.Centre(y, " "+text+" ", canvas.Contrast.On(ink))
}

// hintLine keeps the hints for play, which change only when the terminal says that it has releases.
type hintLine struct {
	hints    []canvas.Hint
	releases bool
}

func (h *hintLine) draw(c canvas.Canvas, releases bool, build func() []canvas.Hint) {
	if h.hints == nil || h.releases != releases {
		h.hints, h.releases = build(), releases
	}
	c.Clear()
	c.Hints(0, h.hints)
}

var menuHint = canvas.Hint{Key: "Esc", Action: "menu"}

func (c Console) escapeHint() canvas.Hint {
	if c.Playtest {
		return canvas.Hint{Key: "Esc", Action: "edit"}
	}
	return menuHint
}
