package levels

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"flipfire/game/gravity"
	"flipfire/game/text"
)

// found is the objects of a level, and where each is written.
type found struct {
	objects []gravity.Object
	places  []place
}

func (f *found) add(o gravity.Object, at place) {
	f.objects, f.places = append(f.objects, o), append(f.places, at)
}

// Level returns the Gravity level that d describes. With Faults it still returns all the
// objects that it could read.
func (d *Document) Level() (gravity.Level, error) { return d.level(true) }

// Extra is Level for objects that are added to another level, and so need no player, goal
// or lever of their own.
func (d *Document) Extra() (gravity.Level, error) { return d.level(false) }

func (d *Document) level(whole bool) (gravity.Level, error) {
	level := gravity.Level{Name: d.levelName(), Title: d.Title(), Hint: text.Clean(d.Header("hint"), MaxHint)}
	faults := report{file: d.file}
	if !d.checkHeader(Gravity, &faults) {
		return level, faults.err()
	}
	all, wholePlace := d.packet, start
	if all == nil || d.Text() != d.pristine {
		all, wholePlace = d.written(&faults), d.mapPlace()
	}
	level.Objects = slices.Clone(all.objects)
	if all.checkCounts(&faults) && whole && len(faults.faults) == 0 {
		all.checkPlayable(wholePlace, d.Header("goal") == "", &faults)
	}
	return level, faults.err()
}

// levelName keeps a file from being taken for the campaign level of the same name.
func (d *Document) levelName() string {
	sameName := func(file string) bool { return strings.EqualFold(shippedName(file), d.name) }
	if !d.shipped && slices.ContainsFunc(shippedFiles("campaign"), sameName) {
		return "./" + d.name
	}
	return d.name
}

// written returns the objects of the map and of the object lines.
func (d *Document) written(faults *report) *found {
	legend, defined := d.readLegend(faults)
	if !d.misplacedLegend(faults) {
		d.strangeSymbols(faults, func(r rune) bool {
			_, known := legend[r]
			return known || defined[r] > 0
		}, func(r rune) string {
			return fmt.Sprintf(`define it above the map, as in "%c = lever unity circuit 2"`, r)
		})
	}
	all := d.drawn(legend)
	d.readLoose(&all, faults)
	return &all
}

// misplacedLegend reports the first legend line that stands among the rows of the map.
func (d *Document) misplacedLegend(faults *report) bool {
	for y, r := range d.rows {
		if _, words, ok := cutLegend(string(r.cells)); ok {
			if _, ok := readPhrase(words, words, 0, false, &report{}); ok {
				faults.add(place{d.rowLines()[y], 1}, `legend lines go above "map:"`)
				return true
			}
		}
	}
	return false
}

// OffGrid returns the objects that d gives in object lines, and not in its map.
func (d *Document) OffGrid() []gravity.Object {
	var loose found
	d.readLoose(&loose, &report{})
	return loose.objects
}

func (d *Document) readLoose(all *found, faults *report) {
	const staleShare = 16 // meanings is made again when it lacks more than one line in this many
	first, unknown := len(all.objects), 0
	for i, line := range d.head {
		if o, ok := d.objectOf(line, i+1, faults); ok {
			if _, known := d.meanings[line]; !known {
				unknown++
			}
			all.add(o, place{i + 1, 1})
		}
	}
	if loose := all.objects[first:]; unknown*staleShare > len(loose) {
		d.meanings = make(map[string]gravity.Object, len(loose))
		for i, o := range loose {
			d.meanings[d.head[all.places[first+i].line-1]] = o
		}
	}
}

// objectOf reads a line of the head, and reports whether it is a good object line.
func (d *Document) objectOf(line string, lineNumber int, faults *report) (o gravity.Object, ok bool) {
	if o, ok = d.meanings[line]; ok {
		return o, true
	}
	if key, words, _ := cutKey(line); key == "object" {
		return readPhrase(line, words, lineNumber, true, faults)
	}
	return o, false
}

// drawn returns the objects of the map. A run of one symbol is one object, which grows down
// over runs of the same columns; small things are cut into metres instead. It stops soon
// after there are too many.
func (d *Document) drawn(legend Legend) found {
	type run struct {
		symbol      rune
		left, right int
	}
	var all found
	latest, lines := map[run]int{}, d.rowLines()
	for y := 0; y < len(d.rows) && len(all.objects) <= gravity.MaxObjects; y++ {
		cells := d.rows[y].cells
		for x, end := 0, 0; x < len(cells); x = end {
			for end = x + 1; end < len(cells) && cells[end] == cells[x]; {
				end++
			}
			o, known := legend[cells[x]]
			if !known {
				continue
			}
			if at := (place{lines[y], x + 1}); isSmall(o.Kind) {
				all.addSmall(o, x, end, y, at)
				continue
			}
			o.Box = CellBox(x, y, end-x, 1)
			if i, ok := latest[run{cells[x], x, end}]; ok && all.objects[i].Box.Max.Y == o.Box.Min.Y {
				all.objects[i].Box.Max = o.Box.Max
				continue
			}
			latest[run{cells[x], x, end}] = len(all.objects)
			all.add(o, place{lines[y], x + 1})
		}
	}
	return all
}

// isSmall reports whether a row of this kind is many objects and not one long one.
func isSmall(kind gravity.Kind) bool {
	spec := kind.Spec()
	return spec.HasFacing || spec.Effect == gravity.Rewards || spec.Effect == gravity.Starts
}

func (f *found) addSmall(o gravity.Object, left, right, y int, at place) {
	for x := left; x < right; x, at.column = x+2, at.column+2 {
		o.Box = CellBox(x, y, min(2, right-x), 1)
		if o.Kind == gravity.Player {
			o.Box.Max = o.Box.Min.Add(gravity.BodySize)
		}
		f.add(o, at)
	}
}

// checkCounts reports the first object that is one too many.
func (f *found) checkCounts(faults *report) bool {
	err := gravity.CheckObjects(f.objects)
	if err != nil {
		first := sort.Search(len(f.objects), func(i int) bool { return gravity.CheckObjects(f.objects[:i+1]) != nil })
		faults.add(f.places[first], "%v", err)
	}
	return err == nil
}

func (f *found) checkPlayable(whole place, needsGoal bool, faults *report) {
	var started [2]bool
	var switched [gravity.MaxCircuits]bool
	for i, o := range f.objects {
		switch o.Kind.Spec().Effect {
		case gravity.Starts:
			if started[o.Part] {
				faults.add(f.places[i], "%s already has a player", o.Part.Title())
			} else {
				f.checkStart(i, faults)
			}
			started[o.Part] = true
		case gravity.Finishes:
			needsGoal = false
		case gravity.Latches, gravity.Presses:
			switched[o.Circuit] = true
		default:
		}
	}
	for i, o := range f.objects {
		if o.Kind.Spec().HasCircuit && !switched[o.Circuit] {
			faults.add(f.places[i], "this %s is on circuit %d, which has no lever or plate", o.Kind, o.Circuit+1)
		}
	}
	if started == [2]bool{} {
		faults.add(whole, "the level has no player; a map has pp for Unity's and PP for Unreal's")
	}
	if needsGoal {
		faults.add(whole, `the level has no goal; draw gg, or put "goal: none" in the header`)
	}
}

// checkStart reports a player that starts well inside a wall or a spike.
func (f *found) checkStart(player int, faults *report) {
	core := f.objects[player].Box.Grow(-gravity.BodySize.X / 4)
	for _, o := range f.objects {
		effect := o.Kind.Spec().Effect
		if (effect == gravity.Blocks || effect == gravity.Kills) && o.Box.Move(o.Motion.Offset(0)).Overlaps(core) {
			faults.add(f.places[player], "the player starts inside a %s; a player is two columns wide", o.Kind)
			return
		}
	}
}
