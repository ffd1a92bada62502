package levels

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var newlineNormaliser = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a text level, an arena or a packet. File is the name used in diagnostics. Parse fails
// only if a Document cannot represent data without loss; Check finds all other problems.
// The Document keeps data, so the caller must not modify it.
func Parse(file string, data []byte) (*Document, error) {
	report := reporter{file: file}
	if len(data) > MaxBytes {
		return nil, report.fail(fileStart, "the file is larger than the limit of %d MiB", MaxBytes>>20)
	}
	decoded, err := decodeText(data)
	if err != nil {
		return nil, report.fail(fileStart, "the file is not text: %v", err)
	}
	content := newlineNormaliser.Replace(decoded)
	if bad := strings.IndexAny(content, "\x00\uFFFD"); bad >= 0 {
		return nil, report.fail(positionOf(content, bad), "this is not UTF-8 text; save the file as UTF-8")
	}
	doc := &Document{file: file, name: baseName(file), newline: "\n", source: data}
	if err := doc.parseContent(content, &report); err != nil {
		return nil, err
	}
	if strings.Contains(decoded, "\r\n") {
		doc.newline = "\r\n"
	}
	doc.originalText = doc.Text()
	return doc, nil
}

// decodeText decodes UTF-8, or UTF-16 with a byte-order mark. Invalid bytes become U+FFFD.
func decodeText(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	return string(decoded), err
}

// parseContent fills the empty d from a packet or from the text format.
func (d *Document) parseContent(content string, report *reporter) error {
	trimmed := strings.TrimSpace(content)
	if strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		return d.parsePacket(content, report)
	}
	if err := d.parseText(content, report); err != nil {
		return err
	}
	if d.headerIndex("format") < 0 {
		return checkNoEmbeddedPacket(content, report)
	}
	return nil
}

// parseText splits content into the header, the rows and the trailer.
func (d *Document) parseText(content string, report *reporter) error {
	if strings.Count(content, "\n") > MaxLines {
		return report.fail(position{MaxLines + 1, 1}, "the file is longer than the limit of %d lines", MaxLines)
	}
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	mapIndex := slices.IndexFunc(lines, isMapLine)
	if mapIndex < 0 {
		d.header = lines
		return nil
	}
	d.header = slices.Clip(lines[:mapIndex])
	d.mapLine = lines[mapIndex]
	body := lines[mapIndex+1:]
	end := endOfContent(body)
	d.trailer = body[end:]
	return d.parseRows(body[:end], report)
}

// parseRows reads the lines between "map:" and the trailer.
func (d *Document) parseRows(lines []string, report *reporter) error {
	var linesAbove []string
	for i, line := range lines {
		cells, comment, hasComment := strings.Cut(line, commentPrefix)
		// A blank line below the first row is an empty row.
		if isBlankOrComment(line) && (hasComment || len(d.rows) == 0) {
			linesAbove = append(linesAbove, line)
			continue
		}
		r := row{linesAbove: linesAbove}
		linesAbove = nil
		if hasComment {
			r.comment = commentPrefix + comment
			r.commentColumn = utf8.RuneCountInString(cells)
		}
		cells = strings.TrimRightFunc(cells, unicode.IsSpace)
		lineNumber := d.mapPosition().line + 1 + i
		if utf8.RuneCountInString(cells) > MaxColumns {
			at := position{lineNumber, MaxColumns + 1}
			return report.fail(at, "the map is wider than the limit of %d columns", MaxColumns)
		}
		if len(d.rows) == MaxRows {
			return report.fail(position{lineNumber, 1}, "the map is taller than the limit of %d rows", MaxRows)
		}
		r.cells = []rune(cells)
		d.rows = append(d.rows, r)
	}
	return nil
}

func isMapLine(line string) bool {
	key, value, ok := cutKey(line)
	return ok && key == "map" && isBlankOrComment(value)
}

// endOfContent returns the index just past the last line that is neither blank nor a comment.
func endOfContent(lines []string) int {
	end := len(lines)
	for end > 0 && isBlankOrComment(lines[end-1]) {
		end--
	}
	return end
}
