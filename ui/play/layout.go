package play

import (
	"fmt"
	"image"
	"time"

	"flipfire/ui/canvas"
)

// splitFrame splits a frame into the HUD's row, the field and the hints' row. In a window that is
// one row short of 24, as under a tmux status line, the hints overlap the field's last row.
func splitFrame(c canvas.Canvas) (hud, field, hints canvas.Canvas) {
	const fullHeight = 24
	hud = c.Rows(0, 1)
	field = c.Rows(1, c.Height-1)
	hints = c.Rows(c.Height-1, c.Height)
	if c.Height == fullHeight-1 {
		field = c.Rows(1, c.Height)
	}
	return hud, field, hints
}

// centredColumns returns the middle columns of c, or all of it if it is no wider than width.
func centredColumns(c canvas.Canvas, width int) canvas.Canvas {
	left := max(0, c.Width-width) / 2
	return c.Sub(image.Rect(left, 0, left+width, c.Height))
}

// drawNotice draws one centred line on a coloured background, so that it is legible over the field.
func drawNotice(c canvas.Canvas, y int, text string, colour canvas.Colour) {
	c.Centre(y, " "+text+" ", canvas.Contrast.On(colour))
}

// drawTopNotice draws a notice at the top of c, on as many lines as it needs.
func drawTopNotice(c canvas.Canvas, text string, colour canvas.Colour) {
	for y, line := range canvas.Wrap(text, c.Width-2) {
		drawNotice(c, y, line, colour)
	}
}

// hintCache caches the hints for play, so that they are not built for every frame. The zero value is an empty cache.
type hintCache struct {
	hints    []canvas.Hint
	releases bool // whether the terminal reported key releases when hints were built
}

// draw fills the row c with the hints. It calls build the first time, and whenever releases changes.
func (h *hintCache) draw(c canvas.Canvas, releases bool, build func() []canvas.Hint) {
	if h.hints == nil || h.releases != releases {
		h.hints = build()
		h.releases = releases
	}
	c.Clear()
	c.Hints(0, h.hints)
}

var menuHint = canvas.Hint{Key: "Esc", Action: "menu"}

// escapeHint says what Esc does during play.
func (c Console) escapeHint() canvas.Hint {
	if c.Playtest {
		return canvas.Hint{Key: "Esc", Action: "edit"}
	}
	return menuHint
}

// formatTime returns minutes and seconds, as in 1:05.
func formatTime(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
