package levels

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flipfire/game/gravity"
	"flipfire/game/text"
)

// Document is a file as it was written, comments and faults included. It is what an editor
// changes; Level and Arena say what it means. It is not safe for concurrent use.
type Document struct {
	file, name string
	shipped    bool
	head       []string // the lines before the one that says "map:"
	mapLine    string   // empty if there is none
	rows       []row
	tail       []string // blank lines and comments after the last row
	newline    string

	source   []byte // the file as it was read
	pristine string // Text before any change
	packet   *found // the objects of source, if that is a packet

	// meanings spares reading most object lines again after a change. It is replaced and never
	// changed, so clones share it.
	meanings map[string]gravity.Object
}

// row is one row of the map.
type row struct {
	above  []string // comment lines, and blank lines before the first row
	cells  []rune
	note   string // a comment after the cells
	noteAt int    // its column
	shared bool   // a clone has the same cells
}

const comment = ";"

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a text level, an arena or a packet. File names it in faults. It fails only if
// data cannot be held without loss; Check finds the rest. The document keeps data.
func Parse(file string, data []byte) (*Document, error) {
	faults := report{file: file}
	if len(data) > MaxBytes {
		return nil, faults.fail(start, "the file is larger than the limit of %d MiB", MaxBytes>>20)
	}
	decoded, err := decodeText(data)
	if err != nil {
		return nil, faults.fail(start, "the file is not text: %v", err)
	}
	content := newlines.Replace(decoded)
	if bad := strings.IndexAny(content, "\x00\uFFFD"); bad >= 0 {
		return nil, faults.fail(placeOf(content, bad), "this is not UTF-8 text; save the file as UTF-8")
	}
	doc := &Document{file: file, name: baseName(file), newline: "\n", source: data}
	if trimmed := strings.TrimSpace(content); strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		err = doc.readPacket(content, &faults)
	} else if err = doc.split(content, &faults); err == nil && doc.headerLine("format") < 0 {
		err = strayPacket(content, &faults)
	}
	if err != nil {
		return nil, err
	}
	if strings.Contains(decoded, "\r\n") {
		doc.newline = "\r\n"
	}
	doc.pristine = doc.Text()
	return doc, nil
}

func decodeText(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	return string(decoded), err
}

// split sorts the lines of content into head, rows and tail.
func (d *Document) split(content string, faults *report) error {
	if strings.Count(content, "\n") > MaxLines {
		return faults.fail(place{MaxLines + 1, 1}, "the file is longer than the limit of %d lines", MaxLines)
	}
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	mapAt := slices.IndexFunc(lines, isMapLine)
	if mapAt < 0 {
		d.head = lines
		return nil
	}
	d.head, d.mapLine = slices.Clip(lines[:mapAt]), lines[mapAt]
	end := len(lines)
	for end > mapAt+1 && isRemark(lines[end-1]) {
		end--
	}
	d.tail = lines[end:]
	var above []string
	for i := mapAt + 1; i < end; i++ {
		cells, note, noted := strings.Cut(lines[i], comment)
		if isRemark(lines[i]) && (noted || len(d.rows) == 0) {
			above = append(above, lines[i])
			continue
		}
		r := row{above: above}
		if noted {
			r.note, r.noteAt = comment+note, utf8.RuneCountInString(cells)
		}
		cells = strings.TrimRightFunc(cells, unicode.IsSpace)
		if utf8.RuneCountInString(cells) > MaxColumns {
			return faults.fail(place{i + 1, MaxColumns + 1}, "the map is wider than the limit of %d columns", MaxColumns)
		}
		if len(d.rows) == MaxRows {
			return faults.fail(place{i + 1, 1}, "the map is taller than the limit of %d rows", MaxRows)
		}
		r.cells, above = []rune(cells), nil
		d.rows = append(d.rows, r)
	}
	return nil
}

func isMapLine(line string) bool {
	key, value, ok := cutKey(line)
	return ok && key == "map" && isRemark(value)
}

// isRemark reports whether line is blank or a comment.
func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, comment)
}

// Text returns d in the text format, with plain newlines.
func (d *Document) Text() string {
	var b strings.Builder
	write := func(lines ...string) {
		for _, line := range lines {
			b.WriteString(line)
			b.WriteByte('\n')
		}
	}
	write(d.head...)
	if d.mapLine != "" {
		write(d.mapLine)
	}
	_, height := d.Size()
	for y, r := range d.rows {
		write(r.above...)
		line := string(r.cells)
		if line == "" && y < height && (y == 0 || r.note != "") {
			line = string(Dot) // or it would not be read as a row
		}
		if r.note != "" {
			line += strings.Repeat(" ", max(0, r.noteAt-utf8.RuneCountInString(line))) + r.note
		}
		if line != "" || y < height {
			write(line)
		}
	}
	write(d.tail...)
	return b.String()
}

// Bytes returns the file to save: the very bytes that were read if nothing has changed, and
// else the text format in UTF-8, with the file's comments and its kind of newline.
func (d *Document) Bytes() []byte {
	if content := d.Text(); content != d.pristine {
		return []byte(strings.ReplaceAll(content, "\n", d.newline))
	}
	return d.source
}

// Converted reports whether d was read from a packet, so that saving a change would replace
// JSON with the text format.
func (d *Document) Converted() bool { return d.packet != nil }

// Clone returns an independent copy, at a cost that grows with the rows and not the cells.
func (d *Document) Clone() *Document {
	for y := range d.rows {
		d.rows[y].shared = true
	}
	clone := *d
	clone.head, clone.rows = slices.Clone(d.head), slices.Clone(d.rows)
	return &clone
}

// Check returns the Faults that keep d from being played, or nil.
func (d *Document) Check() (err error) {
	if d.Game() == Bikes {
		_, err = d.Arena()
	} else {
		_, err = d.Level()
	}
	return err
}

func baseName(path string) string { return text.Clean(filepath.Base(path), MaxTitle) }
