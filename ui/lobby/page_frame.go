package lobby

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

var backHint = canvas.Hint{Key: "Esc", Action: "back"}

// pageFrame is all that surrounds the content of a lobby screen.
type pageFrame struct {
	title string
	size  image.Point // that the content would like
	help  string      // the caption under the panel
	err   error       // if set, the caption in place of help
	hints []canvas.Hint
}

// drawPageFrame draws the game's title if there is room, a panel, its caption and the key hints.
// It returns the inside of the panel, which may be smaller than frame.size.
func drawPageFrame(c canvas.Canvas, frame pageFrame) canvas.Canvas {
	const (
		borderRows      = 2
		minCaptionRows  = 2
		maxCaptionWidth = 76
		// Content of up to this many rows is laid out alike, so that the title does not move between pages.
		usualContentRows = 7
	)
	c.Hints(c.Height-1, frame.hints)
	c = c.Rows(0, c.Height-1)

	caption := frame.help
	colour := canvas.Dim
	if frame.err != nil {
		caption = sentence(frame.err)
		colour = canvas.Red
	}
	captionLines := canvas.Wrap(caption, min(c.Width, maxCaptionWidth))
	captionRows := max(minCaptionRows, len(captionLines))

	rowsWithTitle := scene.TitleHeight + borderRows + max(usualContentRows, frame.size.Y) + captionRows
	if c.Height >= rowsWithTitle {
		c = c.Rows((c.Height-rowsWithTitle)/2, c.Height)
		scene.Title(c.Rows(0, scene.TitleHeight))
		gap := min(1, c.Height-rowsWithTitle)
		c = c.Rows(scene.TitleHeight+gap, c.Height)
	} else {
		c = c.Middle(c.Width, frame.size.Y+borderRows+captionRows)
	}

	panelRows := min(frame.size.Y+borderRows, c.Height-captionRows)
	for y, line := range captionLines {
		c.Centre(panelRows+y, line, colour.Style())
	}
	return c.Rows(0, panelRows).Panel(frame.size.X, frame.size.Y, frame.title, canvas.Cyan)
}

// sentence returns the first line of err with a capital and a full stop. One that starts with a path is left alone.
func sentence(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	firstWord, _, _ := strings.Cut(line, " ")
	if strings.ContainsAny(firstWord, "./") {
		return line
	}
	first, size := utf8.DecodeRuneInString(line)
	return string(unicode.ToUpper(first)) + line[size:] + "."
}
