package term

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"flipfire/ui/canvas"
)

// Screens are drawn on at least MinWidth by MinHeight cells. A window larger than
// MaxWidth by MaxHeight is used in part, which bounds what a client can claim.
const (
	MinWidth  = 60
	MinHeight = 18
	MaxWidth  = 500
	MaxHeight = 200
)

const (
	// The ration is twice what a game draws. A frame drawn from nothing counts as several.
	framesPerSecond, wholeFrameCost = 120, 15
	retryDelay                      = 100 * time.Millisecond
)

// LimitFrameRate bounds the drawing that keys and resizes can cause, for a terminal that shares the machine.
func (t *Terminal) LimitFrameRate() { t.ration = rate.NewLimiter(framesPerSecond, framesPerSecond) }

// Draw shows what paint draws on a blank canvas. It never blocks: while the terminal is
// behind, paint is not called, and Wait returns once it has caught up. A window that is
// too small gets a note instead.
func (t *Terminal) Draw(paint func(canvas.Canvas)) {
	width, height := t.device.Size()
	if width > 0 {
		t.size.X = min(width, MaxWidth)
	}
	if height > 0 {
		t.size.Y = min(height, MaxHeight)
	}
	size, cost := t.size, 1
	if size != t.renderer.shown.Bounds().Max {
		cost = wholeFrameCost
	}
	if !t.out.ready() || t.ration != nil && !t.ration.AllowN(time.Now(), cost) {
		t.retry.Reset(retryDelay)
		return
	}
	t.retry.Stop()
	t.updateModes()
	if size != t.frame.Bounds().Max || t.frame.OutOfClusters() {
		t.frame = canvas.New(size.X, size.Y)
		t.renderer.forget()
	}
	if t.renderer.palette == balanced && t.dark.Load() {
		t.renderer.palette = vivid
		t.renderer.forget()
	}
	t.frame.Unicode = t.Unicode
	t.frame.Clear()
	if t.frame.Width < MinWidth || t.frame.Height < MinHeight {
		paint = askForRoom
	}
	paint(t.frame)
	if frame := t.renderer.render(t.frame); len(frame) > 0 {
		t.out.sendFrame(frame)
	}
}

func askForRoom(c canvas.Canvas) {
	lines := canvas.Wrap(fmt.Sprintf("More room, please: make the window at least %dx%d.", MinWidth, MinHeight), c.Width)
	for y, line := range lines {
		c.Centre(max(0, (c.Height-len(lines))/2)+y, line, canvas.Plain.Style())
	}
}
