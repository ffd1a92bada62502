package canvas

import "strings"

// Width returns how many columns text takes.
func Width(text string) (columns int) {
	for text != "" {
		var width int
		_, width, text = nextGrapheme(text)
		columns += width
	}
	return columns
}

// Fit returns text at exactly width columns: cut between graphemes, or padded with spaces.
func Fit(text string, width int) string {
	head := truncate(text, width)
	return head + strings.Repeat(" ", max(0, width-Width(head)))
}

// truncate cuts text after the last grapheme that fits in width columns.
func truncate(text string, width int) string {
	tail := text
	for tail != "" {
		_, columns, rest := nextGrapheme(tail)
		if columns > width {
			break
		}
		width -= columns
		tail = rest
	}
	return text[:len(text)-len(tail)]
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
			lines = append(lines, line)
			line = ""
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
