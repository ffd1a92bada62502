package term

import (
	"strings"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/gdamore/tcell/v2"
)

// Event is something that the player did. The zero Event only asks for a redraw.
type Event struct {
	// Key is a press or a repeat, as menus and text fields want it.
	Key *tcell.EventKey
	// Stroke is the same press, or a release, as games want it.
	Stroke Stroke
	Mouse  *tcell.EventMouse
	// Paste is text that came without keys, from the clipboard or an input method. It is for text
	// fields alone, and may hold any bytes. Only its first MaxPaste bytes are kept.
	Paste string
	// LostKeys says that releases may have been missed, so no key counts as held.
	LostKeys bool
}

// Is reports whether e is a press or a repeat of key.
func (e Event) Is(key tcell.Key) bool { return e.Key != nil && e.Key.Key() == key }

// Shortcut returns Key as commands want it: on a non-Latin layout, the US key in the same place.
func (e Event) Shortcut() *tcell.EventKey {
	if place := e.Stroke.Place; e.Is(tcell.KeyRune) && e.Stroke.NonLatin && len(place) == 1 {
		return tcell.NewEventKey(tcell.KeyRune, rune(place[0]), tcell.ModNone)
	}
	return e.Key
}

// KeyName names a key whatever the modifiers and Caps Lock: "a", "left", "space".
type KeyName string

// Stroke is a key going down, repeating or coming up. Its Name is empty in other events.
type Stroke struct {
	Name KeyName
	// Place is the name of the key in the same place on a US keyboard, as far as is known.
	Place KeyName
	// NonLatin says that the layout has no Latin letters, so the key is best known by its Place.
	NonLatin bool
	Release  bool
	// Repeat marks a press that comes from holding the key.
	Repeat bool
	// MayRepeat marks a press that has the timing of a first repeat. If it is one, a Repeat follows at once.
	MayRepeat bool
	// Unpaired marks a press for which no release can be expected.
	Unpaired bool
}

// Label returns the name that the key goes by in hints and bindings.
func (s Stroke) Label() KeyName {
	if s.NonLatin {
		return s.Place
	}
	return s.Name
}

var specialKeys = map[rune]tcell.Key{
	uv.KeyUp: tcell.KeyUp, uv.KeyDown: tcell.KeyDown, uv.KeyLeft: tcell.KeyLeft, uv.KeyRight: tcell.KeyRight,
	uv.KeyKpUp: tcell.KeyUp, uv.KeyKpDown: tcell.KeyDown, uv.KeyKpLeft: tcell.KeyLeft, uv.KeyKpRight: tcell.KeyRight,
	uv.KeyEnter: tcell.KeyEnter, uv.KeyKpEnter: tcell.KeyEnter, uv.KeyEscape: tcell.KeyEscape, uv.KeyTab: tcell.KeyTab,
	uv.KeyBackspace: tcell.KeyBackspace, uv.KeyDelete: tcell.KeyDelete, uv.KeyInsert: tcell.KeyInsert,
	uv.KeyHome: tcell.KeyHome, uv.KeyEnd: tcell.KeyEnd, uv.KeyPgUp: tcell.KeyPgUp, uv.KeyPgDown: tcell.KeyPgDn,
	uv.KeyF1: tcell.KeyF1,
}

func nameOf(code rune) KeyName {
	if key, special := specialKeys[code]; special {
		return KeyName(strings.ToLower(tcell.KeyNames[key]))
	}
	switch {
	case code == ' ':
		return "space"
	case unicode.IsPrint(code):
		return KeyName(unicode.ToLower(code))
	}
	return ""
}

func (k *keyboard) stroke(key uv.Key) Stroke {
	place, nonLatin := k.place(key.Code, key.BaseCode)
	return Stroke{Name: nameOf(key.Code), Place: nameOf(place), NonLatin: nonLatin}
}

// pressed returns the events for a key that went down: one for each character that it types.
func pressed(key uv.Key, stroke Stroke) (events []Event) {
	if special, found := specialKeys[key.Code]; found {
		return []Event{{Key: tcell.NewEventKey(special, 0, modifiers(key.Mod)), Stroke: stroke}}
	}
	if key.Text == "" && key.Mod.Contains(uv.ModCtrl) && len(stroke.Place) == 1 {
		letter := stroke.Label()
		if len(letter) != 1 {
			letter = stroke.Place
		}
		return []Event{{Key: tcell.NewEventKey(tcell.KeyRune, rune(letter[0]), tcell.ModCtrl)}}
	}
	for _, r := range key.Text {
		events = append(events, Event{Key: tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone), Stroke: stroke})
	}
	return events
}

func modifiers(held uv.KeyMod) (mask tcell.ModMask) {
	if held.Contains(uv.ModShift) {
		mask |= tcell.ModShift
	}
	if held.Contains(uv.ModCtrl) {
		mask |= tcell.ModCtrl
	}
	return mask
}

var mouseButtons = map[uv.MouseButton]tcell.ButtonMask{
	uv.MouseLeft: tcell.ButtonPrimary, uv.MouseRight: tcell.ButtonSecondary, uv.MouseMiddle: tcell.ButtonMiddle,
	uv.MouseWheelUp: tcell.WheelUp, uv.MouseWheelDown: tcell.WheelDown,
	uv.MouseWheelLeft: tcell.WheelLeft, uv.MouseWheelRight: tcell.WheelRight,
}

func mouseEvent(event uv.MouseEvent) Event {
	mouse := event.Mouse()
	if _, released := event.(uv.MouseReleaseEvent); released {
		mouse.Button = uv.MouseNone
	}
	return Event{Mouse: tcell.NewEventMouse(mouse.X, mouse.Y, mouseButtons[mouse.Button], modifiers(mouse.Mod))}
}
