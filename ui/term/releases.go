package term

import (
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// For a terminal that has no key releases, Windows' ConPTY sends a synthetic one right after each press.
const (
	// minKeyDown is shorter than the quickest real tap. A release that comes sooner may be synthetic.
	minKeyDown = 10 * time.Millisecond
	// maxInstantReleases is how many such releases in a row it takes to distrust a terminal that has sent
	// a real one. Fewer may be real taps that a slow link delivered together.
	maxInstantReleases = 4
)

// keyProtocol is what the read loop knows about how keys are being sent.
type keyProtocol struct {
	kittyOn, win32On bool // the terminal says that it is sending releases in this protocol

	lastWin32Press   KeyName // until its release
	lastWin32PressAt time.Time
	// instantReleasesLeft counts down from maxInstantReleases. At 0, releases are taken to be synthetic.
	instantReleasesLeft int
}

// ReportsReleases reports whether key releases arrive during play.
func (t *Terminal) ReportsReleases() bool { return t.reportsReleases.Load() }

// Probed reports whether ReportsReleases is known: the terminal has answered, or has had time to.
func (t *Terminal) Probed() bool {
	return t.probeAnswered.Load() || time.Since(t.startedAt) > probeTimeout
}

// handleKittyFlags takes the reply to a query of the kitty keyboard protocol.
func (t *Terminal) handleKittyFlags(event uv.KeyboardEnhancementsEvent) {
	t.protocol.kittyOn = event.SupportsKeyReleases()
	if t.protocol.kittyOn {
		t.supportsKitty.Store(true)
		t.reportsReleases.Store(true)
	}
}

// handleWin32Mode takes the reply to a query of win32-input-mode. Only the first reply that shows
// support turns releases on, so that a later one does not overrule trackRelease.
func (t *Terminal) handleWin32Mode(setting ansi.ModeSetting) {
	t.protocol.win32On = setting.IsSet()
	supported := setting.IsSet() || setting == ansi.ModeReset
	if supported && !t.supportsWin32.Load() {
		t.supportsWin32.Store(true)
		t.reportsReleases.Store(true)
	}
}

// trackPress records a press, and reports whether its release will follow.
func (t *Terminal) trackPress(name KeyName, sequence []byte) (paired bool) {
	p := &t.protocol
	if isWin32Key(sequence) {
		if name != "" {
			p.lastWin32Press = name
			p.lastWin32PressAt = time.Now()
		}
		return t.reportsReleases.Load()
	}
	if !p.kittyOn && !p.win32On {
		return false
	}
	// Some terminals claim to support any mode. A press in the legacy encoding shows that the claim is false.
	paired = p.kittyOn && sequence[0] == ansi.ESC
	t.reportsReleases.Store(paired)
	return paired
}

// trackRelease decides from a release's timing whether those of win32-input-mode are real.
func (t *Terminal) trackRelease(name KeyName, sequence []byte) {
	p := &t.protocol
	if !isWin32Key(sequence) || name == "" || name != p.lastWin32Press {
		return
	}
	p.lastWin32Press = ""
	if time.Since(p.lastWin32PressAt) >= minKeyDown {
		p.instantReleasesLeft = maxInstantReleases
	} else if p.instantReleasesLeft > 0 {
		p.instantReleasesLeft--
	}
	t.reportsReleases.Store(p.instantReleasesLeft > 0)
}
