package play

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/bikes"
	"flipfire/ui/controls"
	"flipfire/ui/term"
)

// busyTime is how long after play, or a steering key, the player is taken to be still pressing keys.
const busyTime = time.Second

// playInput passes events to a game and its overlay, and keeps the terminal's input modes in step with them.
type playInput struct {
	*term.Terminal
	keys controls.Bindings
	over *overlay

	playing bool
	busyAt  time.Time
}

func (in *playInput) press(event term.Event) {
	if event.Key != nil {
		in.noteKey(event)
	}
	wasOpen := in.over.isOpen()
	in.over.press(event)
	if in.over.isOpen() != wasOpen {
		in.IgnoreRepeats()
		in.update()
	}
}

func (in *playInput) noteKey(event term.Event) {
	action, _ := in.keys.Find(event.Stroke)
	if action != controls.None && !event.Is(tcell.KeyEnter) {
		in.busyAt = time.Now()
	}
	// Outside play a letter may be chat, where it repeats.
	if action.ActsOnce() && (in.playing || event.Is(tcell.KeyTab)) {
		in.IgnoreRepeats()
	}
}

// update follows the game into and out of play. Call it after every tick.
func (in *playInput) update() {
	playing := in.over.game.steering() && !in.over.isOpen()
	if in.playing && !playing {
		in.over.game.press(term.Event{LostKeys: true}) // no more releases will come
	}
	if playing {
		in.busyAt = time.Now()
	}
	in.playing = playing
	in.SetPlaying(playing)
}

// gameEnded keeps the keys of a player who was steering from acting on the next screen.
func (in *playInput) gameEnded() {
	if time.Since(in.busyAt) < busyTime {
		in.IgnoreKeys()
	}
}

func (g *gravityGame) steering() bool { return g.inLevel() }

func (g *bikesGame) steering() bool {
	return g.screen == bikesPlayScreen && g.chat == nil && !g.view.Paused && g.view.Me().Seat != bikes.Nobody
}
