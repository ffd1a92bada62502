package levels

import (
	"strings"

	"flipfire/game/gravity"
)

// OffGrid returns the objects that d gives in "object:" lines and not in its map.
func (d *Document) OffGrid() []gravity.Object {
	var parsed parsedObjects
	d.parseOffGrid(&parsed, &reporter{})
	return parsed.objects
}

// parseOffGrid appends the objects of the object lines to parsed. It rebuilds d.parseCache if too
// many lines were missing from it.
func (d *Document) parseOffGrid(parsed *parsedObjects, report *reporter) {
	const linesPerMiss = 16 // the cache is rebuilt when more than one line in this many misses
	first := len(parsed.objects)
	misses := 0
	for i, line := range d.header {
		o, ok := d.parseObjectLine(line, i+1, report)
		if !ok {
			continue
		}
		if _, cached := d.parseCache[line]; !cached {
			misses++
		}
		parsed.add(o, position{i + 1, 1})
	}
	count := len(parsed.objects) - first
	if misses*linesPerMiss <= count {
		return
	}
	d.parseCache = make(map[string]gravity.Object, count)
	for i := first; i < len(parsed.objects); i++ {
		line := d.header[parsed.positions[i].line-1]
		d.parseCache[line] = parsed.objects[i]
	}
}

// parseObjectLine parses a line of the header, and reports whether it is a valid object line.
func (d *Document) parseObjectLine(line string, lineNumber int, report *reporter) (gravity.Object, bool) {
	if o, cached := d.parseCache[line]; cached {
		return o, true
	}
	key, spec, _ := cutKey(line)
	if key != "object" {
		return gravity.Object{}, false
	}
	return parseSpecInLine(line, spec, lineNumber, withBox, report)
}

func formatObjectLine(o gravity.Object) string {
	return "object: " + FormatObjectSpec(o) + " at " + formatPair(o.Box.Min) + " size " + formatPair(o.Box.Size())
}

// AddOffGrid adds an object line for o.
func (d *Document) AddOffGrid(o gravity.Object) { d.appendToHeader(formatObjectLine(o)) }

// EditOffGrid replaces each object of OffGrid with what change returns, or removes it if keep is
// false. A comment on the object's line is preserved either way.
func (d *Document) EditOffGrid(change func(gravity.Object) (changed gravity.Object, keep bool)) {
	header := d.header[:0]
	var ignored reporter
	for _, line := range d.header {
		o, isObject := d.parseObjectLine(line, 0, &ignored)
		if !isObject {
			header = append(header, line)
			continue
		}
		changed, keep := change(o)
		_, comment, hasComment := strings.Cut(line, commentPrefix)
		switch {
		case keep && changed == o:
			header = append(header, line)
		case keep:
			header = append(header, withCommentOf(line, formatObjectLine(changed)))
		case hasComment:
			header = append(header, commentPrefix+comment)
		}
	}
	d.header = header
	if d.mapLine == "" && d.headerIndex("object") < 0 {
		d.mapLine = "map:" // a valid file has a map or an object line
	}
}
