package levels

import (
	"fmt"
	"slices"
	"strings"

	"flipfire/game/gravity"
	"flipfire/game/text"
)

// parsedObjects is the objects of a level, with the position of each in the file.
type parsedObjects struct {
	objects   []gravity.Object
	positions []position
}

func (p *parsedObjects) add(o gravity.Object, at position) {
	p.objects = append(p.objects, o)
	p.positions = append(p.positions, at)
}

// Level returns the Gravity level that d describes. If the error is Diagnostics, the level still
// has every object that could be read. The objects of the map come before those of OffGrid.
func (d *Document) Level() (gravity.Level, error) { return d.level(true) }

// Extra is Level for objects that are added to another level, and so need no player, goal
// or lever of their own.
func (d *Document) Extra() (gravity.Level, error) { return d.level(false) }

func (d *Document) level(mustBePlayable bool) (gravity.Level, error) {
	level := gravity.Level{Name: d.levelName(), Title: d.Title(), Hint: text.Clean(d.Header("hint"), MaxHint)}
	report := reporter{file: d.file}
	if !d.checkHeader(Gravity, &report) {
		return level, report.err()
	}
	parsed := d.packetObjects
	levelPosition := fileStart
	if parsed == nil || d.Text() != d.originalText {
		parsed = d.parseObjects(&report)
		levelPosition = d.mapPosition()
	}
	level.Objects = slices.Clone(parsed.objects)
	parsed.checkLimits(&report)
	if mustBePlayable && len(report.diagnostics) == 0 {
		needsGoal := d.Header("goal") == ""
		parsed.checkPlayable(levelPosition, needsGoal, &report)
	}
	return level, report.err()
}

// levelName returns d's name, with "./" in front if it could be mistaken for a campaign level's.
func (d *Document) levelName() string {
	sameName := func(file string) bool { return strings.EqualFold(shippedName(file), d.name) }
	if !d.shipped && slices.ContainsFunc(shippedFiles("campaign"), sameName) {
		return "./" + d.name
	}
	return d.name
}

// parseObjects returns the objects of the map, followed by those of the object lines.
func (d *Document) parseObjects(report *reporter) *parsedObjects {
	legend, definedOn := d.parseLegend(report)
	if lineNumber, found := d.findLegendLineInMap(); found {
		report.add(position{lineNumber, 1}, `legend lines go above "map:"`)
	} else {
		known := func(symbol rune) bool {
			_, inLegend := legend[symbol]
			return inLegend || definedOn[symbol] > 0
		}
		advice := func(symbol rune) string {
			return fmt.Sprintf(`define it above the map, as in "%c = lever unity circuit 2"`, symbol)
		}
		d.checkSymbols(report, known, advice)
	}
	parsed := d.parseMap(legend)
	d.parseOffGrid(&parsed, report)
	return &parsed
}

// findLegendLineInMap returns the line number of the first row that is really a legend line.
func (d *Document) findLegendLineInMap() (lineNumber int, found bool) {
	for y, r := range d.rows {
		_, spec, isLegend := cutLegend(string(r.cells))
		if !isLegend {
			continue
		}
		if _, err := ParseObjectSpec(spec); err == nil {
			return d.rowLineNumbers()[y], true
		}
	}
	return 0, false
}

// parseMap returns the objects of the map. A horizontal run of one symbol is one object, which
// extends down over identical runs in the rows below; see splitsIntoMetres for the exceptions.
// It stops at the end of the row in which gravity.MaxObjects is exceeded.
func (d *Document) parseMap(legend Legend) parsedObjects {
	var parsed parsedObjects
	lastObject := map[symbolRun]int{} // the index of the latest object that began with each run
	lineNumbers := d.rowLineNumbers()
	for y, r := range d.rows {
		if len(parsed.objects) > gravity.MaxObjects {
			break
		}
		for x := 0; x < len(r.cells); {
			run := runAt(r.cells, x)
			x = run.right
			o, known := legend[run.symbol]
			if !known {
				continue
			}
			if splitsIntoMetres(o.Kind) {
				parsed.addMetrePieces(o, run, y, lineNumbers[y])
				continue
			}
			o.Box = CellBox(run.left, y, run.right-run.left, 1)
			if i, found := lastObject[run]; found && parsed.objects[i].Box.Max.Y == o.Box.Min.Y {
				parsed.objects[i].Box.Max = o.Box.Max
				continue
			}
			lastObject[run] = len(parsed.objects)
			parsed.add(o, position{lineNumbers[y], run.left + 1})
		}
	}
	return parsed
}

// symbolRun is one symbol repeated from column left up to, but not including, column right.
type symbolRun struct {
	symbol      rune
	left, right int
}

// runAt returns the longest run that starts at column left.
func runAt(cells []rune, left int) symbolRun {
	right := left + 1
	for right < len(cells) && cells[right] == cells[left] {
		right++
	}
	return symbolRun{symbol: cells[left], left: left, right: right}
}

// splitsIntoMetres reports whether a run of this kind is one object per metre, and not one long
// object. That is so for spikes, gems and players.
func splitsIntoMetres(kind gravity.Kind) bool {
	spec := kind.Spec()
	return spec.HasFacing || spec.Effect == gravity.Rewards || spec.Effect == gravity.Starts
}

// addMetrePieces adds a copy of o for each metre of a run in row y. The last may be narrower.
func (p *parsedObjects) addMetrePieces(o gravity.Object, run symbolRun, y, lineNumber int) {
	const columnsPerMetre = 2
	for x := run.left; x < run.right; x += columnsPerMetre {
		o.Box = CellBox(x, y, min(columnsPerMetre, run.right-x), 1)
		if o.Kind == gravity.Player {
			o.Box.Max = o.Box.Min.Add(gravity.BodySize)
		}
		p.add(o, position{lineNumber, x + 1})
	}
}
