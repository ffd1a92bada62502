package canvas

import (
	"image"
	"slices"
	"strings"
)

// Width returns how many columns text takes.
func Width(text string) (columns int) {
	for text != "" {
		var width int
		_, width, text = nextGrapheme(text)
		columns += width
	}
	return columns
}

// Fit returns text at exactly width columns: cut between graphemes, or filled with spaces.
func Fit(text string, width int) string {
	head, _ := split(text, width)
	return head + strings.Repeat(" ", max(0, width-Width(head)))
}

// split cuts text after the last grapheme that fits in width columns.
func split(text string, width int) (head, tail string) {
	for tail = text; tail != ""; {
		_, columns, rest := nextGrapheme(tail)
		if columns > width {
			break
		}
		width -= columns
		tail = rest
	}
	return text[:len(text)-len(tail)], tail
}

// Text draws one line and returns the column after it.
func (c Canvas) Text(x, y int, text string, s Style) int {
	for text != "" {
		grapheme, width, rest := nextGrapheme(text)
		c.setGrapheme(x, y, grapheme, width, s)
		x += width
		text = rest
	}
	return x
}

// Centre draws one line in the middle of row y.
func (c Canvas) Centre(y int, text string, s Style) {
	c.Text(max(0, (c.Width-Width(text))/2), y, text, s)
}

// Right draws one line that ends at the right edge and returns its first column.
func (c Canvas) Right(y int, text string, s Style) int {
	x := c.Width - Width(text)
	c.Text(x, y, text, s)
	return x
}

// Wrap breaks text into lines of at most width columns, between words where it can.
func Wrap(text string, width int) (lines []string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && Width(line)+1+Width(word) > width {
			lines, line = append(lines, line), ""
		} else if line != "" {
			line += " "
		}
		for word != "" {
			_, columns, rest := nextGrapheme(word)
			if line != "" && Width(line)+columns > width {
				lines = append(lines, line)
				line = ""
			}
			line += word[:len(word)-len(rest)]
			word = rest
		}
	}
	return append(lines, line)
}

// Frame draws a border and a title on the edge of c, and returns the blanked inside.
func (c Canvas) Frame(title string, ink Colour) Canvas {
	right, bottom := c.Width-1, c.Height-1
	c.Fill(c.Bounds(), c.Glyph('-', '─'), ink.Style())
	c.Fill(image.Rect(0, 1, c.Width, bottom), c.Glyph('|', '│'), ink.Style())
	c.Set(0, 0, c.Glyph('.', '╭'), ink.Style())
	c.Set(right, 0, c.Glyph('.', '╮'), ink.Style())
	c.Set(0, bottom, c.Glyph('\'', '╰'), ink.Style())
	c.Set(right, bottom, c.Glyph('\'', '╯'), ink.Style())
	if title != "" {
		c.Centre(0, " "+title+" ", ink.Bold())
	}
	c.Sub(c.Bounds().Inset(1)).Clear()
	return c.Sub(image.Rect(2, 1, right-1, bottom))
}

// Panel draws a framed box in the middle of c and returns its inside, of at most the given size.
func (c Canvas) Panel(width, height int, title string, ink Colour) Canvas {
	return c.Middle(width+4, height+2).Frame(title, ink)
}

// Hint is a key and what it does.
type Hint struct{ Key, Action string }

// Hints draws hints in the middle of row y. If they do not fit, it leaves out those before the last.
func (c Canvas) Hints(y int, hints []Hint) {
	const gap = 2
	width := -gap
	for _, hint := range hints {
		width += gap + Width(hint.Key) + 1 + Width(hint.Action)
	}
	if n := len(hints); width > c.Width && n > 1 {
		c.Hints(y, slices.Concat(hints[:n-2], hints[n-1:]))
		return
	}
	x := (c.Width - width) / 2
	for _, hint := range hints {
		x = c.Text(x, y, hint.Key, Plain.Bold())
		x = c.Text(x+1, y, hint.Action, Dim.Style()) + gap
	}
}
