package term

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"flipfire/ui/canvas"
)

// Screens are drawn on at least MinWidth by MinHeight cells. Only MaxWidth by MaxHeight cells
// of a larger window are used, which bounds the memory that a client can claim.
const (
	MinWidth  = 60
	MinHeight = 18
	MaxWidth  = 500
	MaxHeight = 200
)

const (
	// maxFrameRate, in frames a second, is twice what a game draws.
	maxFrameRate = 120
	// fullRedrawCost is how many frames a full redraw counts as.
	fullRedrawCost = 15
	// retryDelay is the longest that Wait blocks after a frame was skipped.
	retryDelay = 100 * time.Millisecond
)

// LimitFrameRate bounds the drawing that keys and resizes can cause, for a terminal that shares the machine.
func (t *Terminal) LimitFrameRate() { t.frameLimit = rate.NewLimiter(maxFrameRate, maxFrameRate) }

// Draw shows what paint draws on a blank canvas. It never blocks: while the terminal is
// behind, paint is not called, and Wait returns once it has caught up. A window that is
// too small shows a request to enlarge it instead.
func (t *Terminal) Draw(paint func(canvas.Canvas)) {
	t.repairAfterContinue()
	t.updateSize()
	if !t.writer.ready() || !t.allowFrame() {
		t.retryTimer.Reset(retryDelay)
		return
	}
	t.retryTimer.Stop()
	t.updateModes()
	if t.size != t.frame.Bounds().Max || t.frame.OutOfClusters() {
		t.frame = canvas.New(t.size.X, t.size.Y)
		t.renderer.invalidate()
	}
	if t.renderer.palette == balanced && t.darkBackground.Load() {
		t.renderer.palette = vivid
		t.renderer.invalidate()
	}
	t.frame.Unicode = t.Unicode
	t.frame.Clear()
	if t.frame.Width < MinWidth || t.frame.Height < MinHeight {
		paint = drawTooSmall
	}
	paint(t.frame)
	if output := t.renderer.render(t.frame); len(output) > 0 {
		t.writer.sendFrame(output)
	}
}

func (t *Terminal) updateSize() {
	width, height := t.device.Size()
	if width > 0 {
		t.size.X = min(width, MaxWidth)
	}
	if height > 0 {
		t.size.Y = min(height, MaxHeight)
	}
}

// allowFrame reports whether the limit on the frame rate allows a frame now, and if so counts it.
func (t *Terminal) allowFrame() bool {
	if t.frameLimit == nil {
		return true
	}
	cost := 1
	if t.size != t.renderer.shown.Bounds().Max {
		cost = fullRedrawCost
	}
	return t.frameLimit.AllowN(time.Now(), cost)
}

func drawTooSmall(c canvas.Canvas) {
	message := fmt.Sprintf("The window is too small: make it at least %dx%d.", MinWidth, MinHeight)
	lines := canvas.Wrap(message, c.Width)
	top := max(0, (c.Height-len(lines))/2)
	for i, line := range lines {
		c.Centre(top+i, line, canvas.Plain.Style())
	}
}
