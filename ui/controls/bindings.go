// Package controls turns key strokes into the inputs of either game, with or without key releases.
package controls

import (
	"maps"
	"slices"
	"strings"

	"flipfire/ui/term"
)

// Action is what a key is for. Saved settings use these names.
type Action string

// The actions. What each does in each game is in Descriptions.
const (
	None       Action = ""
	Up         Action = "up"
	Left       Action = "left"
	Down       Action = "down"
	Right      Action = "right"
	Fire       Action = "fire"
	Stop       Action = "stop"
	NudgeLeft  Action = "nudge-left"
	NudgeRight Action = "nudge-right"
	Respawn    Action = "respawn"
	Swap       Action = "swap"
	Mark       Action = "mark"
	Signal     Action = "signal"
)

// Actions lists every action, in the order of a preset's keys.
var Actions = []Action{Up, Left, Down, Right, Fire, Stop, NudgeLeft, NudgeRight, Respawn, Swap, Mark, Signal}

// Descriptions says what each action does, in Bikes and then in Gravity.
var Descriptions = map[Action]string{
	Up:         "drive / flip",
	Left:       "left",
	Down:       "reverse / stop",
	Right:      "right",
	Fire:       "fire / flip",
	Stop:       "stop",
	NudgeLeft:  "one step left",
	NudgeRight: "one step right",
	Respawn:    "back to checkpoint",
	Swap:       "swap body or launcher",
	Mark:       "mark this spot",
	Signal:     "ready to flip",
}

// ActsOnce reports whether holding a's key does no more than pressing it, in either game.
func (a Action) ActsOnce() bool { return a == Respawn || a == Swap || a == Mark || a == Signal }

// Bindings gives each action one key of the player's choice.
type Bindings map[Action]term.KeyName

// Preset is a ready-made set of bindings.
type Preset struct {
	Name     string
	Bindings Bindings
}

// Presets are the choices in Settings. The first is the default.
var Presets = []Preset{
	{"WASD", parseBindings("w a s d space x q e r tab g f")},
	{"AZERTY", parseBindings("z q s d space x a e r tab g f")},
	{"vi", parseBindings("k h j l space x y u r tab g f")},
}

// arrowBindings work in addition to any others, and are the second player's keys in couch play.
var arrowBindings = parseBindings("up left down right enter / , . backspace")

// parseBindings takes key names separated by spaces, in the order of Actions.
func parseBindings(keys string) Bindings {
	b := Bindings{}
	for i, key := range strings.Fields(keys) {
		b[Actions[i]] = term.KeyName(key)
	}
	return b
}

// FromSaved returns the default bindings with the player's saved changes.
func FromSaved(keys map[string]string) Bindings {
	b := Presets[0].Bindings
	for _, action := range Actions {
		if key := strings.ToLower(keys[string(action)]); key != "" {
			b = b.With(action, term.KeyName(key))
		}
	}
	return b
}

// ToSave returns b in the form that Saved takes.
func (b Bindings) ToSave() map[string]string {
	keys := map[string]string{}
	for action, key := range b {
		keys[string(action)] = string(key)
	}
	return keys
}

// With returns a copy of b with key bound to action. If another action had that key, the two swap keys.
func (b Bindings) With(action Action, key term.KeyName) Bindings {
	changed := maps.Clone(b)
	if other := b.actionFor(key); other != None {
		changed[other] = b[action]
	}
	changed[action] = key
	return changed
}

// Preset returns the index of the preset that equals b, or -1.
func (b Bindings) Preset() int {
	return slices.IndexFunc(Presets, func(p Preset) bool { return maps.Equal(p.Bindings, b) })
}

func (b Bindings) actionFor(key term.KeyName) Action {
	for _, action := range Actions {
		if key != "" && b[action] == key {
			return action
		}
	}
	return None
}

// Find returns the action for a stroke, by the key's name or else its position. isArrow says that
// the key is in the fixed set around the arrow keys instead of in b.
func (b Bindings) Find(stroke term.Stroke) (action Action, isArrow bool) {
	if action := b.actionFor(stroke.Name); action != None {
		return action, false
	}
	for _, key := range [...]term.KeyName{stroke.Label(), stroke.USKey} {
		if action := b.actionFor(key); action != None {
			return action, false
		}
		if action := arrowBindings.actionFor(key); action != None {
			return action, true
		}
	}
	return None, false
}

// Label returns the keys of some actions as a hint shows them.
func (b Bindings) Label(actions ...Action) string {
	labels := make([]string, len(actions))
	for i, action := range actions {
		key := []rune(b[action].Latin())
		labels[i] = strings.ToUpper(string(key[:1])) + string(key[1:])
	}
	return strings.Join(labels, "/")
}
