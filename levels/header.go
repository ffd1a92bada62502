package levels

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"flipfire/game/text"
	"flipfire/levels/lenient"
)

// headerKeys lists the keys that each game allows above "map:".
var headerKeys = map[Game][]string{
	Gravity: {"format", "game", "title", "hint", "goal", "object"},
	Bikes:   {"format", "game", "title"},
}

// maxValueLength is the limit in characters for the keys that hold free text.
var maxValueLength = map[string]int{"title": MaxTitle, "hint": MaxHint}

// cutKey splits a line such as "Title: Up" into its key, in lower case, and its value. A trailing
// comment is removed from the value, except from a title or hint, where ";" is ordinary text.
func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.TrimSpace(key)
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	if !ok || key == "" || strings.ContainsFunc(key, notLetter) {
		return "", "", false
	}
	key = strings.ToLower(key)
	if key != "title" && key != "hint" {
		value, _, _ = strings.Cut(value, commentPrefix)
	}
	return key, strings.TrimSpace(value), true
}

// headerIndex returns the index in d.header of the first line with a key, or -1.
func (d *Document) headerIndex(key string) int {
	return slices.IndexFunc(d.header, func(line string) bool {
		lineKey, _, _ := cutKey(line)
		return lineKey == key
	})
}

// Header returns the value of a key such as "title" or "hint", or "" if it has none.
func (d *Document) Header(key string) string {
	i := d.headerIndex(key)
	if i < 0 {
		return ""
	}
	_, value, _ := cutKey(d.header[i])
	return value
}

// SetHeader gives a key a value, or removes it if the value is empty.
func (d *Document) SetHeader(key, value string) {
	// Parse refuses a file that contains U+FFFD, as a sign of the wrong encoding.
	value = strings.ReplaceAll(text.Clean(value, MaxHint), "\uFFFD", "?")
	if value == d.Header(key) {
		return
	}
	i := d.headerIndex(key)
	line := key + ": " + value
	switch {
	case value == "":
		d.header = slices.Delete(d.header, i, i+1)
	case i >= 0:
		d.header[i] = line
	default:
		after := max(d.headerIndex("format"), d.headerIndex("game"), d.headerIndex("title"))
		d.header = slices.Insert(d.header, after+1, line)
	}
}

// appendToHeader inserts line after the last header line that is neither blank nor a comment.
func (d *Document) appendToHeader(line string) {
	d.header = slices.Insert(d.header, endOfContent(d.header), line)
}

// withCommentOf returns newLine with the trailing comment of oldLine, if that has one.
func withCommentOf(oldLine, newLine string) string {
	if _, comment, found := strings.Cut(oldLine, commentPrefix); found {
		return newLine + " " + commentPrefix + comment
	}
	return newLine
}

// Game returns the game that d is for: Gravity, unless its header says Bikes.
func (d *Document) Game() Game {
	if strings.EqualFold(d.Header("game"), string(Bikes)) {
		return Bikes
	}
	return Gravity
}

// Title returns the title as printable text, or the name of the file if there is no title.
func (d *Document) Title() string { return cmp.Or(text.Clean(d.Header("title"), MaxTitle), d.name) }

// InHeader reports whether a diagnostic of d points at a line above the map.
func (d *Document) InHeader(diagnostic Diagnostic) bool {
	return diagnostic.Line < d.mapPosition().line
}

// CheckEditable returns Diagnostics if the format, the game or the map is missing or invalid, so
// that an editor cannot open d. It ignores all other problems.
func (d *Document) CheckEditable() error {
	report := reporter{file: d.file}
	d.checkFileType(d.Game(), &report)
	return report.err()
}

// checkHeader reports the problems in all header lines except legend and object lines. It returns
// false if the rest of the file cannot be interpreted.
func (d *Document) checkHeader(game Game, report *reporter) bool {
	if !d.checkFileType(game, report) {
		return false
	}
	d.checkKeys(game, report)
	return true
}

// checkFileType reports whether d is in a supported format, is for game, and has a map or objects.
// If not, it adds one diagnostic.
func (d *Document) checkFileType(game Game, report *reporter) bool {
	at := func(key string) position { return position{max(0, d.headerIndex(key)) + 1, 1} }
	version, isWhole := lenient.ParseWhole(d.Header("format"))
	switch {
	case d.headerIndex("format") < 0:
		report.add(fileStart,
			"a level starts with the line \"format: %d\"; `flipfire level new` writes an example", Version)
	case !isWhole || version < 1:
		report.add(at("format"), "the format is a whole number, such as %d", Version)
	case version > Version:
		report.add(at("format"),
			"this is format %d, and this flipfire reads up to %d; update flipfire", version, Version)
	case !strings.EqualFold(d.Header("game"), string(d.Game())):
		report.add(at("game"), `the header needs "game: gravity" or "game: bikes"`)
	case d.Game() != game:
		report.add(at("game"), "this file is for %s, not %s", d.Game(), game)
	case d.mapLine == "" && d.headerIndex("object") < 0:
		report.add(position{len(d.header), 1}, `there is no map; put a line that says only "map:" above its first row`)
	default:
		return true
	}
	return false
}

// checkKeys reports malformed lines, unknown and repeated keys, and invalid values.
func (d *Document) checkKeys(game Game, report *reporter) {
	keys := headerKeys[game]
	seenOn := map[string]int{} // line numbers
	for i, line := range d.header {
		_, _, isLegend := cutLegend(line)
		if isBlankOrComment(line) || (isLegend && game == Gravity) {
			continue
		}
		key, value, isKey := cutKey(line)
		limit := maxValueLength[key]
		at := position{i + 1, 1}
		switch {
		case strings.HasPrefix(strings.TrimSpace(line), "#"):
			report.add(at, `comments start with %q, and rows of the map go below "map:"`, commentPrefix)
		case !isKey:
			report.add(at, `expected "key: value", or a comment that starts with %q`, commentPrefix)
		case key == "map":
			report.add(at, `the rows of the map start on the line below "map:"`)
		case !slices.Contains(keys, key):
			report.add(at, "the key %.40q is unknown; the keys are %s and map", key, strings.Join(keys, ", "))
		case seenOn[key] > 0 && key != "object":
			report.add(at, "%s is already given on line %d", key, seenOn[key])
		case limit > 0 && wouldBeTruncated(value, limit):
			report.add(at, "a %s has at most %d characters", key, limit)
		case key == "goal" && !strings.EqualFold(value, "none"):
			report.add(at, `the only value of goal is "none"; a goal itself is drawn in the map`)
		default:
			seenOn[key] = at.line
		}
	}
}

// wouldBeTruncated reports whether text.Clean shortens value at a limit of up to MaxHint.
func wouldBeTruncated(value string, limit int) bool {
	// Two more characters, since Clean trims a space at the end.
	return text.Clean(value, MaxHint+2) != text.Clean(value, limit)
}
