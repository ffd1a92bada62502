package play

import (
	"context"
	"time"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/controls"
	"flipfire/ui/term"
)

// steeringTimeout is how long after play, or after a steering key, the player is assumed to be still pressing keys.
const steeringTimeout = time.Second

// inputRouter passes a terminal's events to a game and its overlay, and switches
// the terminal's input modes for play on and off as the screen changes.
type inputRouter struct {
	*term.Terminal
	keys    controls.Bindings
	game    game
	overlay *overlay

	playing     bool
	lastSteered time.Time
}

// pressQueued handles the events that are waiting, but none after the player has left.
func (r *inputRouter) pressQueued() {
	for !r.overlay.playerLeft {
		event, found := r.Poll()
		if !found {
			return
		}
		r.press(event)
	}
}

// pressNext waits for one event, up to a timeout, and handles it.
func (r *inputRouter) pressNext(ctx context.Context, timeout time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	event, _ := r.Wait(ctx) // with an error comes the zero Event, which no screen acts on
	r.press(event)
}

func (r *inputRouter) press(event term.Event) {
	if event.Key != nil {
		r.trackKey(event)
	}
	wasOpen := r.overlay.isOpen()
	r.overlay.press(event)
	if r.overlay.isOpen() != wasOpen {
		r.IgnoreRepeats()
		r.updateModes()
	}
}

// trackKey records the time of a steering key, and drops the auto-repeats of a key that acts once for each press.
func (r *inputRouter) trackKey(event term.Event) {
	action, _ := r.keys.Find(event.Stroke)
	if action != controls.None && !event.Is(tcell.KeyEnter) {
		r.lastSteered = time.Now()
	}
	mayBeChat := !r.playing && !event.Is(tcell.KeyTab) // where a held letter must repeat
	if action.ActsOnce() && !mayBeChat {
		r.IgnoreRepeats()
	}
}

// updateModes tells the terminal whether the player is steering. Call it after every tick.
func (r *inputRouter) updateModes() {
	playing := r.game.steering() && !r.overlay.isOpen()
	if r.playing && !playing {
		r.game.press(term.Event{LostKeys: true}) // no more releases will come
	}
	if playing {
		r.lastSteered = time.Now()
	}
	r.playing = playing
	r.SetPlaying(playing)
}

// gameEnded keeps the keys of a player who was steering from acting on the next screen.
func (r *inputRouter) gameEnded() {
	if time.Since(r.lastSteered) < steeringTimeout {
		r.IgnoreKeys()
	}
}
