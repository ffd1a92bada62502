package term

import (
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	// minKeyDown is less than the quickest tap. ConPTY, for a terminal that has no releases, makes one up at once.
	minKeyDown = 10 * time.Millisecond
	// maxInstantReleases in a row end the trust in a terminal that has shown a real one.
	// Fewer may be real taps that a slow link delivered together.
	maxInstantReleases = 4
)

// keyProtocol is what the reader knows of how keys are being sent.
type keyProtocol struct {
	kitty, win32 bool // reported to be sending releases now

	pressed   KeyName // the latest win32-input-mode press
	pressedAt time.Time
	// credit is how many more instant releases are put down to the link.
	credit int
}

func (t *Terminal) noteKittyFlags(event uv.KeyboardEnhancementsEvent) {
	t.protocol.kitty = event.SupportsKeyReleases()
	if t.protocol.kitty {
		t.hasKitty.Store(true)
		t.releases.Store(true)
	}
}

func (t *Terminal) noteWin32Mode(setting ansi.ModeSetting) {
	t.protocol.win32 = setting.IsSet()
	if (setting.IsSet() || setting == ansi.ModeReset) && !t.hasWin32.Swap(true) {
		t.releases.Store(true)
	}
}

func (t *Terminal) strokeOfPress(key uv.Key, sequence []byte) Stroke {
	stroke := t.keyboard.stroke(key)
	stroke.Repeat = key.IsRepeat
	stroke.Unpaired = !t.notePress(stroke.Name, sequence)
	return stroke
}

// notePress reports whether a release will follow a press.
func (t *Terminal) notePress(name KeyName, sequence []byte) (paired bool) {
	p := &t.protocol
	switch {
	case isWin32Key(sequence):
		if name != "" {
			p.pressed = name
			p.pressedAt = time.Now()
		}
		return t.releases.Load()
	case p.kitty || p.win32:
		// Some terminals claim any mode. A press in the old form shows that no release will follow.
		paired = p.kitty && sequence[0] == ansi.ESC
		t.releases.Store(paired)
	}
	return paired
}

// noteRelease judges whether win32-input-mode's releases are real.
func (t *Terminal) noteRelease(name KeyName, sequence []byte) {
	p := &t.protocol
	switch {
	case !isWin32Key(sequence) || name == "" || name != p.pressed:
		return
	case time.Since(p.pressedAt) >= minKeyDown:
		p.credit = maxInstantReleases
	case p.credit > 0:
		p.credit--
	}
	p.pressed = ""
	t.releases.Store(p.credit > 0)
}
