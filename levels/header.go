package levels

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"flipfire/game/text"
	"flipfire/levels/lenient"
)

// cutKey splits a line such as "Title: Up" into its key, in lower case, and its value.
func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.TrimSpace(key)
	if !ok || key == "" || strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return "", "", false
	}
	if key = strings.ToLower(key); key != "title" && key != "hint" {
		value, _, _ = strings.Cut(value, comment)
	}
	return key, strings.TrimSpace(value), true
}

func (d *Document) headerLine(key string) int {
	return slices.IndexFunc(d.head, func(line string) bool {
		k, _, _ := cutKey(line)
		return k == key
	})
}

// Header returns the value of a key such as "title" or "hint", or "" if it has none.
func (d *Document) Header(key string) string {
	i := d.headerLine(key)
	if i < 0 {
		return ""
	}
	_, value, _ := cutKey(d.head[i])
	return value
}

// SetHeader gives a key a value, or removes it if the value is empty.
func (d *Document) SetHeader(key, value string) {
	value = strings.ReplaceAll(text.Clean(value, MaxHint), "\uFFFD", "?") // which Parse takes for another encoding
	switch i, line := d.headerLine(key), key+": "+value; {
	case value == d.Header(key):
	case value == "":
		d.head = slices.Delete(d.head, i, i+1)
	case i >= 0:
		d.head[i] = line
	default:
		after := max(d.headerLine("format"), d.headerLine("game"), d.headerLine("title"))
		d.head = slices.Insert(d.head, after+1, line)
	}
}

// Game returns the game that d is for: Gravity, unless its header says Bikes.
func (d *Document) Game() Game {
	if strings.EqualFold(d.Header("game"), string(Bikes)) {
		return Bikes
	}
	return Gravity
}

// Title returns the title as printable text, or failing that the name of the file.
func (d *Document) Title() string { return cmp.Or(text.Clean(d.Header("title"), MaxTitle), d.name) }

// checkHeader reports the faults of all but legend and object lines. It returns false if the
// file is of a kind that is not worth reading on.
func (d *Document) checkHeader(game Game, faults *report) bool {
	at := func(key string) place { return place{max(0, d.headerLine(key)) + 1, 1} }
	switch version, whole := lenient.Whole(d.Header("format")); {
	case d.headerLine("format") < 0:
		faults.add(start, "a level starts with the line \"format: %d\"; `flipfire level new` writes an example", Version)
	case !whole || version < 1:
		faults.add(at("format"), "the format is a whole number, such as %d", Version)
	case version > Version:
		faults.add(at("format"), "this is format %d, and this flipfire reads up to %d; update flipfire", version, Version)
	case !strings.EqualFold(d.Header("game"), string(d.Game())):
		faults.add(at("game"), `the header needs "game: gravity" or "game: bikes"`)
	case d.Game() != game:
		faults.add(at("game"), "this file is for %s, not %s", d.Game(), game)
	case d.mapLine == "" && d.headerLine("object") < 0:
		faults.add(place{len(d.head), 1}, `there is no map; put a line that says only "map:" above its first row`)
	default:
		d.checkKeys(game, faults)
		return true
	}
	return false
}

func (d *Document) checkKeys(game Game, faults *report) {
	keys := []string{"format", "game", "title", "hint", "goal", "object"}
	if game == Bikes {
		keys = keys[:3]
	}
	longest := map[string]int{"title": MaxTitle, "hint": MaxHint}
	seen := map[string]int{}
	for i, line := range d.head {
		key, value, isKey := cutKey(line)
		_, _, isLegend := cutLegend(line)
		switch at := (place{i + 1, 1}); {
		case isRemark(line) || isLegend && game == Gravity:
		case strings.HasPrefix(strings.TrimSpace(line), "#"):
			faults.add(at, `comments start with %q, and rows of the map go below "map:"`, comment)
		case !isKey:
			faults.add(at, `expected "key: value", or a comment that starts with %q`, comment)
		case key == "map":
			faults.add(at, `the rows of the map start on the line below "map:"`)
		case !slices.Contains(keys, key):
			faults.add(at, "the key %.40q is unknown; the keys are %s and map", key, strings.Join(keys, ", "))
		case seen[key] > 0 && key != "object":
			faults.add(at, "%s is already given on line %d", key, seen[key])
		case longest[key] > 0 && text.Clean(value, MaxHint+2) != text.Clean(value, longest[key]):
			faults.add(at, "a %s has at most %d characters", key, longest[key])
		case key == "goal" && !strings.EqualFold(value, "none"):
			faults.add(at, `the only value of goal is "none"; a goal itself is drawn in the map`)
		default:
			seen[key] = i + 1
		}
	}
}
