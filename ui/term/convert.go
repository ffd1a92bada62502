package term

import (
	"strings"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/gdamore/tcell/v2"
)

// Input is parsed by ultraviolet, which reports key releases, and consumed by tview's widgets, which
// take tcell's events. This file converts the one kind of event to the other.

// specialKeys are the keys that type no character and that some screen uses.
var specialKeys = map[rune]tcell.Key{
	uv.KeyUp:        tcell.KeyUp,
	uv.KeyDown:      tcell.KeyDown,
	uv.KeyLeft:      tcell.KeyLeft,
	uv.KeyRight:     tcell.KeyRight,
	uv.KeyKpUp:      tcell.KeyUp,
	uv.KeyKpDown:    tcell.KeyDown,
	uv.KeyKpLeft:    tcell.KeyLeft,
	uv.KeyKpRight:   tcell.KeyRight,
	uv.KeyEnter:     tcell.KeyEnter,
	uv.KeyKpEnter:   tcell.KeyEnter,
	uv.KeyEscape:    tcell.KeyEscape,
	uv.KeyTab:       tcell.KeyTab,
	uv.KeyBackspace: tcell.KeyBackspace,
	uv.KeyDelete:    tcell.KeyDelete,
	uv.KeyInsert:    tcell.KeyInsert,
	uv.KeyHome:      tcell.KeyHome,
	uv.KeyEnd:       tcell.KeyEnd,
	uv.KeyPgUp:      tcell.KeyPgUp,
	uv.KeyPgDown:    tcell.KeyPgDn,
	uv.KeyF1:        tcell.KeyF1,
}

// keyName returns the name for one of ultraviolet's key codes, or "" for a key that nothing uses.
func keyName(code rune) KeyName {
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

// pressEvents returns the events for a key that went down: one for each character that it types.
func pressEvents(key uv.Key, stroke Stroke) (events []Event) {
	if special, found := specialKeys[key.Code]; found {
		return []Event{{Key: tcell.NewEventKey(special, 0, modifiers(key.Mod)), Stroke: stroke}}
	}
	isCtrlCombination := key.Text == "" && key.Mod.Contains(uv.ModCtrl)
	if isCtrlCombination && len(stroke.USKey) == 1 {
		letter := stroke.Label()
		if len(letter) != 1 {
			letter = stroke.USKey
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
	uv.MouseLeft:       tcell.ButtonPrimary,
	uv.MouseRight:      tcell.ButtonSecondary,
	uv.MouseMiddle:     tcell.ButtonMiddle,
	uv.MouseWheelUp:    tcell.WheelUp,
	uv.MouseWheelDown:  tcell.WheelDown,
	uv.MouseWheelLeft:  tcell.WheelLeft,
	uv.MouseWheelRight: tcell.WheelRight,
}

func mouseEvent(event uv.MouseEvent) Event {
	mouse := event.Mouse()
	if _, released := event.(uv.MouseReleaseEvent); released {
		mouse.Button = uv.MouseNone
	}
	return Event{Mouse: tcell.NewEventMouse(mouse.X, mouse.Y, mouseButtons[mouse.Button], modifiers(mouse.Mod))}
}
