package term

import "github.com/gdamore/tcell/v2"

// Event is something that the player did. The zero Event only asks for a redraw.
type Event struct {
	// Key is a press or a repeat, in the form that menus and text fields use.
	Key *tcell.EventKey
	// Stroke is the same press, or a release, in the form that games use.
	Stroke Stroke
	Mouse  *tcell.EventMouse
	// Paste is text that came without keys, from the clipboard or an input method. It is for text
	// fields only, and may hold any bytes. Only its first MaxPaste bytes are kept.
	Paste string
	// LostKeys says that releases may have been missed, so no key counts as held.
	LostKeys bool
}

// Is reports whether e is a press or a repeat of key.
func (e Event) Is(key tcell.Key) bool { return e.Key != nil && e.Key.Key() == key }

// Shortcut returns the key to match against shortcuts. That is Key, or on a non-Latin layout the US
// key in the same position.
func (e Event) Shortcut() *tcell.EventKey {
	usKey := e.Stroke.USKey
	if e.Is(tcell.KeyRune) && e.Stroke.NonLatin && len(usKey) == 1 {
		return tcell.NewEventKey(tcell.KeyRune, rune(usKey[0]), tcell.ModNone)
	}
	return e.Key
}

// KeyName names a key whatever the modifiers and Caps Lock: "a", "left", "space".
type KeyName string

// Stroke is a key going down, repeating or coming up. Its Name is empty in other events.
type Stroke struct {
	Name KeyName
	// USKey is the name of the key in the same position on a US keyboard, as far as is known.
	USKey KeyName
	// NonLatin says that the layout has no Latin letters, so shortcuts and hints use Place.
	NonLatin bool
	Release  bool
	// Repeat marks a press that comes from holding the key.
	Repeat bool
	// MayRepeat marks a press that has the timing of a first repeat. If it is one, a Repeat follows at once.
	MayRepeat bool
	// Unpaired marks a press for which no release can be expected.
	Unpaired bool
}

// Label returns the key's name for hints and bindings.
func (s Stroke) Label() KeyName {
	if s.NonLatin {
		return s.USKey
	}
	return s.Name
}
