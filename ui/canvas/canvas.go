// Package canvas is the grid that every screen is drawn on. Whatever is drawn, it holds
// only printable characters, and only ASCII ones unless Unicode is set.
package canvas

import (
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Canvas is a rectangular view of a grid of cells. Copies share the cells, and drawing is clipped.
type Canvas struct {
	Width, Height int
	// Unicode allows characters beyond ASCII.
	Unicode bool

	cells    []Cell
	stride   int // the width of the whole grid
	clusters *clusterTable
}

// New returns a blank canvas.
func New(width, height int) Canvas {
	c := Canvas{
		Width:    width,
		Height:   height,
		cells:    make([]Cell, width*height),
		stride:   width,
		clusters: new(clusterTable),
	}
	c.Clear()
	return c
}

// Bounds returns the whole of c.
func (c Canvas) Bounds() image.Rectangle { return image.Rect(0, 0, c.Width, c.Height) }

// Sub returns the part of c inside area, with its own origin.
func (c Canvas) Sub(area image.Rectangle) Canvas {
	area = area.Intersect(c.Bounds())
	c.Width, c.Height = area.Dx(), area.Dy()
	c.cells = c.cells[area.Min.Y*c.stride+area.Min.X:]
	return c
}

// Rows returns the rows of c from top up to but not including bottom.
func (c Canvas) Rows(top, bottom int) Canvas { return c.Sub(image.Rect(0, top, c.Width, bottom)) }

// Middle returns the part of c of at most the given size around its centre.
func (c Canvas) Middle(width, height int) Canvas {
	return c.Sub(image.Rect(0, 0, width, height).Add(image.Pt((c.Width-width)/2, (c.Height-height)/2)))
}

// Row returns the cells of row y, not a copy.
func (c Canvas) Row(y int) []Cell { return c.cells[y*c.stride:][:c.Width] }

// At returns the cell at x, y, or a blank if that is outside c.
func (c Canvas) At(x, y int) Cell {
	if !image.Pt(x, y).In(c.Bounds()) {
		return newCell(' ', 0)
	}
	return c.cells[y*c.stride+x]
}

// Glyph returns unicode if c allows it, and otherwise ascii.
func (c Canvas) Glyph(ascii, unicode rune) rune {
	if c.Unicode {
		return unicode
	}
	return ascii
}

// Set draws r and returns how many columns it takes, which does not depend on Unicode.
func (c Canvas) Set(x, y int, r rune, s Style) int {
	if r < ' ' || r > '~' {
		grapheme, width := printable(string(r))
		c.setGrapheme(x, y, grapheme, width, s)
		return width
	}
	c.put(x, y, newCell(r, s))
	return 1
}

// setGrapheme draws a grapheme of the given width, both as returned by printable.
func (c Canvas) setGrapheme(x, y int, grapheme string, width int, s Style) {
	if width == 0 {
		return
	}
	left, size := utf8.DecodeRuneInString(grapheme)
	right := rightHalf // used only if width is 2
	isCluster := size < len(grapheme)
	switch {
	case width == 2 && (x < 0 || x+1 >= c.Width): // half of it would be clipped
		left, right = ' ', ' '
	case !c.Unicode && left >= utf8.RuneSelf:
		left, right = unaccented(left), '?'
	case !c.Unicode:
		right = '?'
	case isCluster && image.Pt(x, y).In(c.Bounds()):
		left = c.clusters.code(grapheme)
	}
	c.put(x, y, newCell(left, s))
	if width == 2 {
		c.put(x+1, y, newCell(right, s))
	}
}

func (c Canvas) put(x, y int, content Cell) {
	if uint(x) < uint(c.Width) && uint(y) < uint(c.Height) {
		c.cells[y*c.stride+x] = content
	}
}

// Restyle changes the style of a cell and keeps its character.
func (c Canvas) Restyle(x, y int, s Style) { c.put(x, y, newCell(c.At(x, y).Rune(), s)) }

// unaccented returns the ASCII letter that r is an accented form of, or else '?'.
func unaccented(r rune) rune {
	if base := norm.NFD.String(string(r))[0]; base < utf8.RuneSelf {
		return rune(base)
	}
	return '?'
}

// Fill covers area with a character that is one column wide.
func (c Canvas) Fill(area image.Rectangle, r rune, s Style) {
	c = c.Sub(area)
	if c.Width == 0 {
		return
	}
	c.Set(0, 0, r, s)
	first := c.Row(0)
	for x := range first {
		first[x] = first[0]
	}
	for y := 1; y < c.Height; y++ {
		copy(c.Row(y), first)
	}
}

// Clear blanks c.
func (c Canvas) Clear() { c.Fill(c.Bounds(), ' ', 0) }

// Blit copies from onto c, with its origin at the given cell.
func (c Canvas) Blit(at image.Point, from Canvas) {
	overlap := from.Bounds().Add(at).Intersect(c.Bounds())
	c = c.Sub(overlap)
	from = from.Sub(overlap.Sub(at))
	for y := range c.Height {
		copy(c.Row(y), from.Row(y))
	}
	if c.Height == 0 || c.clusters == from.clusters || len(from.clusters.texts) == 0 {
		return
	}
	// Each grid numbers its own clusters, so their codes must be translated.
	for y := range c.Height {
		for x, copied := range from.Row(y) {
			if copied.IsCluster() {
				c.put(x, y, newCell(c.clusters.code(from.Grapheme(copied)), copied.Style()))
			}
		}
	}
}

// String returns the characters of c, with no styles and no trailing spaces.
func (c Canvas) String() string {
	var text strings.Builder
	for y := range c.Height {
		var line []byte
		for _, cell := range c.Row(y) {
			if !cell.IsRightHalf() {
				line = append(line, c.Grapheme(cell)...)
			}
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}
