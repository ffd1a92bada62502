package levels

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"flipfire/game/gravity"
	"flipfire/game/text"
)

// Document is a file as it was written, including its comments and any errors. Editors change a
// Document; Level and Arena turn it into something playable. It is not safe for concurrent use.
type Document struct {
	file    string // the path shown in diagnostics
	name    string // the shipped name, or the last element of file
	shipped bool

	header  []string // the lines before "map:"
	mapLine string   // the "map:" line as written, or empty if there is none
	rows    []row
	trailer []string // blank lines and comments after the last row
	newline string

	source        []byte         // the file as it was read
	originalText  string         // the result of Text before any change
	packetObjects *parsedObjects // nil unless source is a JSON packet

	// parseCache maps object lines to their objects, so that a change does not parse them all again.
	// Clones share the map, so it is replaced and never modified.
	parseCache map[string]gravity.Object
}

// row is one row of the map.
type row struct {
	linesAbove    []string // comment lines, and for the first row also blank lines
	cells         []rune
	comment       string // after the cells, including commentPrefix
	commentColumn int    // counted from 0
	shared        bool   // a clone uses the same cells, so they must be copied before a write
}

const commentPrefix = ";"

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, commentPrefix)
}

// Text returns d in the text format, with LF line endings.
func (d *Document) Text() string {
	var b strings.Builder
	write := func(lines ...string) {
		for _, line := range lines {
			b.WriteString(line)
			b.WriteByte('\n')
		}
	}
	write(d.header...)
	if d.mapLine != "" {
		write(d.mapLine)
	}
	_, height := d.Size()
	for y, r := range d.rows {
		write(r.linesAbove...)
		line := string(r.cells)
		inMap := y < height
		// Parse skips blank lines before the first row, and lines that hold only a comment.
		wouldBeSkipped := line == "" && (y == 0 || r.comment != "")
		if inMap && wouldBeSkipped {
			line = string(Dot)
		}
		if r.comment != "" {
			padding := max(0, r.commentColumn-utf8.RuneCountInString(line))
			line += strings.Repeat(" ", padding) + r.comment
		}
		if inMap || line != "" {
			write(line)
		}
	}
	write(d.trailer...)
	return b.String()
}

// Bytes returns the content to save. If nothing has changed, that is exactly the bytes that were
// read. Otherwise it is the text format in UTF-8, with the file's comments and line endings.
func (d *Document) Bytes() []byte {
	content := d.Text()
	if content == d.originalText {
		return d.source
	}
	return []byte(strings.ReplaceAll(content, "\n", d.newline))
}

// FromPacket reports whether d was read from a packet, in which case saving a change would
// replace JSON with the text format.
func (d *Document) FromPacket() bool { return d.packetObjects != nil }

// Clone returns an independent copy. Rows are copied on write, so the cost grows with the number
// of rows and not of cells.
func (d *Document) Clone() *Document {
	for y := range d.rows {
		d.rows[y].shared = true
	}
	clone := *d
	clone.header = slices.Clone(d.header)
	clone.rows = slices.Clone(d.rows)
	return &clone
}

// Check returns the Diagnostics that keep d from being played, or nil.
func (d *Document) Check() error {
	if d.Game() == Bikes {
		_, err := d.Arena()
		return err
	}
	_, err := d.Level()
	return err
}

func baseName(path string) string { return text.Clean(filepath.Base(path), MaxTitle) }
