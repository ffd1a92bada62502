package term

import (
	"strconv"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// playKittyFlags are the fewest flags of the kitty keyboard protocol that play needs. Alternate keys give each
	// key's position. Unless all keys are sent as escape codes, Enter, Tab and Backspace have no release, or in
	// kitty 0.26 one that looks like a second press.
	playKittyFlags = ansi.KittyDisambiguateEscapeCodes | ansi.KittyReportEventTypes | ansi.KittyReportAlternateKeys |
		ansi.KittyReportAllKeysAsEscapeCodes
	pushPlayKittyFlags = "\x1b[>15u"
	clearKittyFlags    = "\x1b[=0u"
	popKittyFlags      = "\x1b[<u"

	// probeKeyboard asks whether the terminal can report releases in either protocol, and leaves them off.
	probeKeyboard = pushPlayKittyFlags + ansi.RequestKittyKeyboard + clearKittyFlags + ansi.RequestKittyKeyboard +
		ansi.RequestModeWin32Input
	// probeTimeout is how long after the start of Run a terminal has to answer.
	probeTimeout = 400 * time.Millisecond

	mouseOn  = ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	mouseOff = ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr

	enterModes = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeFocusEvent +
		ansi.SetModeBracketedPaste + probeKeyboard + ansi.RequestBackgroundColor
	leaveModes = mouseOff + ansi.ResetModeWin32Input + popKittyFlags + ansi.ResetModeFocusEvent + ansi.SetModeAutoWrap +
		ansi.ResetModeBracketedPaste + ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition +
		ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// inputModes are the modes that change from screen to screen. The zero value is the state after enterModes.
type inputModes struct {
	mouse      bool
	kittyFlags int
	win32      bool
}

// UseMouse turns mouse events on or off. While they are off the player can select text.
func (t *Terminal) UseMouse(on bool) {
	t.wantMouse = on
	t.updateModes()
}

// SetPlaying says whether keys are steering a game. Releases are requested only then, because they
// keep ssh's escape sequences from being typed. Mouse events are requested too, or the wheel would
// send arrow keys. The change is sent with the next frame.
func (t *Terminal) SetPlaying(playing bool) {
	if !playing {
		t.filter.last.Unpaired = true // the release of a key that is down will not be reported
	}
	t.playing = playing
}

func (t *Terminal) wantedModes() inputModes {
	if !t.playing {
		return inputModes{mouse: t.wantMouse}
	}
	if t.supportsKitty.Load() {
		return inputModes{mouse: true, kittyFlags: playKittyFlags}
	}
	return inputModes{mouse: true, win32: t.supportsWin32.Load()}
}

// updateModes sends the modes that have changed. It queries each keyboard mode after setting
// it, because the reply marks the point in the input from which the mode applies.
func (t *Terminal) updateModes() {
	want := t.wantedModes()
	if want == t.sentModes {
		return
	}
	var codes string
	if want.mouse != t.sentModes.mouse {
		codes += modeCode(want.mouse, mouseOn, mouseOff)
	}
	if want.win32 != t.sentModes.win32 {
		codes += modeCode(want.win32, ansi.SetModeWin32Input, ansi.ResetModeWin32Input) + ansi.RequestModeWin32Input
	}
	if want.kittyFlags != t.sentModes.kittyFlags {
		codes += "\x1b[=" + strconv.Itoa(want.kittyFlags) + "u" + ansi.RequestKittyKeyboard
	}
	t.sentModes = want
	t.writer.sendFrame([]byte(codes))
}

func modeCode(on bool, set, reset string) string {
	if on {
		return set
	}
	return reset
}
