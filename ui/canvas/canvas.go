// Package canvas is the grid that every screen is drawn on. Whatever is drawn, it holds
// only printable characters, and only 7-bit ones unless it is Fine.
package canvas

import (
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Cell is a character and its style, packed so that two frames compare in a microsecond.
type Cell uint32

const runeBits = 21

// covered fills the cell under the right half of a wide character.
const covered rune = 0

func cell(r rune, s Style) Cell { return Cell(r) | Cell(s)<<runeBits }

// Rune returns the character, or 0 for the right half of a wide one. If c IsCluster, it is not a valid rune.
func (c Cell) Rune() rune { return rune(c & (1<<runeBits - 1)) }

// Style returns the style.
func (c Cell) Style() Style { return Style(c >> runeBits) }

// IsBackground reports whether c is empty or only scenery, which small things may cover.
func (c Cell) IsBackground() bool { return c == cell(' ', 0) || c.Style() == Faint.Style() }

// Blank returns a space in the style of c.
func (c Cell) Blank() Cell { return cell(' ', c.Style()) }

// Canvas is a window on a grid of cells. Copies share the cells, and drawing is clipped.
type Canvas struct {
	Width, Height int
	// Unicode allows characters beyond ASCII.
	Unicode bool

	cells    []Cell
	stride   int
	clusters *clusterTable
}

// New returns a blank canvas.
func New(width, height int) Canvas {
	c := Canvas{Width: width, Height: height, cells: make([]Cell, width*height), stride: width}
	c.clusters = new(clusterTable)
	c.Clear()
	return c
}

// Bounds returns the whole of c.
func (c Canvas) Bounds() image.Rectangle { return image.Rect(0, 0, c.Width, c.Height) }

// Sub returns the part of c inside area, with its own origin.
func (c Canvas) Sub(area image.Rectangle) Canvas {
	area = area.Intersect(c.Bounds())
	c.Width, c.Height, c.cells = area.Dx(), area.Dy(), c.cells[area.Min.Y*c.stride+area.Min.X:]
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

// At returns the cell at x, y, which outside c is blank.
func (c Canvas) At(x, y int) Cell {
	if !image.Pt(x, y).In(c.Bounds()) {
		return cell(' ', 0)
	}
	return c.cells[y*c.stride+x]
}

// Glyph returns whichever look of one shape suits c.
func (c Canvas) Glyph(ascii, fine rune) rune {
	if c.Unicode {
		return fine
	}
	return ascii
}

// Set draws r and returns how many columns it takes, which does not depend on Fine.
func (c Canvas) Set(x, y int, r rune, s Style) int {
	if r < ' ' || r > '~' {
		grapheme, width := printable(string(r))
		c.setGrapheme(x, y, grapheme, width, s)
		return width
	}
	c.put(x, y, cell(r, s))
	return 1
}

// setGrapheme draws what printable returned.
func (c Canvas) setGrapheme(x, y int, grapheme string, width int, s Style) {
	left, size := utf8.DecodeRuneInString(grapheme)
	right := covered
	switch {
	case width == 0:
		return
	case width == 2 && (x < 0 || x+1 >= c.Width):
		left, right = ' ', ' '
	case !c.Unicode && left >= utf8.RuneSelf:
		left, right = unaccented(left), '?'
	case !c.Unicode:
		right = '?'
	case size < len(grapheme) && image.Pt(x, y).In(c.Bounds()):
		left = c.clusters.code(grapheme)
	}
	c.put(x, y, cell(left, s))
	if width == 2 {
		c.put(x+1, y, cell(right, s))
	}
}

func (c Canvas) put(x, y int, content Cell) {
	if uint(x) < uint(c.Width) && uint(y) < uint(c.Height) {
		c.cells[y*c.stride+x] = content
	}
}

// Restyle changes the style of a cell and keeps its character.
func (c Canvas) Restyle(x, y int, s Style) { c.put(x, y, cell(c.At(x, y).Rune(), s)) }

func unaccented(r rune) rune {
	if base := norm.NFD.String(string(r))[0]; base < utf8.RuneSelf {
		return rune(base)
	}
	return '?'
}

// Fill covers area with a character that is one column wide.
func (c Canvas) Fill(area image.Rectangle, r rune, s Style) {
	if c = c.Sub(area); c.Width == 0 {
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
	shared := from.Bounds().Add(at).Intersect(c.Bounds())
	c, from = c.Sub(shared), from.Sub(shared.Sub(at))
	for y := range c.Height {
		copy(c.Row(y), from.Row(y))
	}
	if c.Height == 0 || c.clusters == from.clusters || len(from.clusters.texts) == 0 {
		return
	}
	for y := range c.Height {
		for x, copied := range from.Row(y) {
			if copied.IsCluster() {
				c.put(x, y, cell(c.clusters.code(from.Grapheme(copied)), copied.Style()))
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
			if cell.Rune() != covered {
				line = append(line, c.Grapheme(cell)...)
			}
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}
