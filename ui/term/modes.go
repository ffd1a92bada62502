package term

import (
	"strconv"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// playFlags are the fewest that serve. Alternate keys give each key's place. Unless all keys are
	// escape codes, Enter, Tab and Backspace have no release, or in kitty 0.26 one that looks like a second press.
	playFlags = ansi.KittyDisambiguateEscapeCodes | ansi.KittyReportEventTypes | ansi.KittyReportAlternateKeys |
		ansi.KittyReportAllKeysAsEscapeCodes

	// probeKeyboard asks whether releases can be had, and leaves them off.
	probeKeyboard = "\x1b[>15u" + ansi.RequestKittyKeyboard + "\x1b[=0u" + ansi.RequestKittyKeyboard +
		ansi.RequestModeWin32Input
	// probeTimeout is how long a terminal gets to answer, from the start.
	probeTimeout = 400 * time.Millisecond

	enterModes = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeFocusEvent +
		ansi.SetModeBracketedPaste + probeKeyboard + ansi.RequestBackgroundColor
	mouseOn    = ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	mouseOff   = ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr
	leaveModes = mouseOff + ansi.ResetModeWin32Input + "\x1b[<u" + ansi.ResetModeFocusEvent + ansi.SetModeAutoWrap +
		ansi.ResetModeBracketedPaste + ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition +
		ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// inputModes are those that change from screen to screen. The zero value is what enterModes leaves.
type inputModes struct {
	mouse      bool
	kittyFlags int
	win32      bool
}

// UseMouse turns mouse events on or off. While they are off the player can select text.
func (t *Terminal) UseMouse(on bool) {
	t.mouse = on
	t.updateModes()
}

// SetPlaying says whether keys are steering a game. Only then are releases asked for, as they
// keep ssh's escapes from being typed. The mouse is reported too, or its wheel would send arrow keys.
// The change goes out with the next frame.
func (t *Terminal) SetPlaying(playing bool) {
	if !playing {
		t.filter.last.Unpaired = true
	}
	t.playing = playing
}

// ReportsReleases says whether key releases arrive during play.
func (t *Terminal) ReportsReleases() bool { return t.releases.Load() }

// Probed reports whether ReportsReleases is settled: the terminal has answered, or has had time to.
func (t *Terminal) Probed() bool { return t.answered.Load() || time.Since(t.started) > probeTimeout }

// updateModes sends what has changed. Each keyboard mode is queried too: the reply
// marks the place in the input from which it is in force.
func (t *Terminal) updateModes() {
	want := inputModes{mouse: t.mouse || t.playing}
	switch {
	case !t.playing:
	case t.hasKitty.Load():
		want.kittyFlags = playFlags
	default:
		want.win32 = t.hasWin32.Load()
	}
	if want == t.modes {
		return
	}
	codes := toggle(t.modes.mouse, want.mouse, mouseOn, mouseOff)
	if want.win32 != t.modes.win32 {
		codes += toggle(t.modes.win32, want.win32, ansi.SetModeWin32Input, ansi.ResetModeWin32Input)
		codes += ansi.RequestModeWin32Input
	}
	if want.kittyFlags != t.modes.kittyFlags {
		codes += "\x1b[=" + strconv.Itoa(want.kittyFlags) + "u" + ansi.RequestKittyKeyboard
	}
	t.modes = want
	t.out.sendFrame([]byte(codes))
}

func toggle(was, want bool, on, off string) string {
	switch {
	case was == want:
		return ""
	case want:
		return on
	}
	return off
}
