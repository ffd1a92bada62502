package lobby

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// drawStage draws all that surrounds a page's content: the title, a frame, a line about
// the selection or else a fault, and the hints. It returns the space for content, at most size.
func drawStage(c canvas.Canvas, title string, size image.Point, about string, fault error, hints []canvas.Hint) canvas.Canvas {
	const (
		frameRows, captionRows = 2, 2
		usualRows              = 7 // of content: the title stays put for any page up to this
	)
	c.Hints(c.Height-1, hints)
	c = c.Rows(0, c.Height-1)
	caption, ink := about, canvas.Dim
	if fault != nil {
		caption, ink = sentence(fault), canvas.Red
	}
	lines := canvas.Wrap(caption, min(c.Width, 76))
	below := max(captionRows, len(lines))
	if needed := scene.TitleHeight + frameRows + max(usualRows, size.Y) + below; c.Height >= needed {
		c = c.Rows((c.Height-needed)/2, c.Height)
		scene.Title(c.Rows(0, scene.TitleHeight))
		c = c.Rows(scene.TitleHeight+min(1, c.Height-needed), c.Height)
	} else {
		c = c.Middle(c.Width, size.Y+frameRows+below)
	}
	height := min(size.Y+frameRows, c.Height-below)
	for y, line := range lines {
		c.Centre(height+y, line, ink.Style())
	}
	return c.Rows(0, height).Panel(size.X, size.Y, title, canvas.Cyan)
}

// sentence returns the first line of err with a capital and a full stop. One that starts with a path is left alone.
func sentence(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	if word, _, _ := strings.Cut(line, " "); strings.ContainsAny(word, "./") {
		return line
	}
	first, size := utf8.DecodeRuneInString(line)
	return string(unicode.ToUpper(first)) + line[size:] + "."
}
