package levels

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"flipfire/game/gravity"
)

// Legend gives the symbols of a Gravity map their meanings: objects without a box.
type Legend map[rune]gravity.Object

// standard is the legend that every file starts with. Each pair is Unity's symbol, then
// Unreal's. A kind needs no entry here: a file can always name it in a line of its own.
var standard = func() Legend {
	legend := Legend{}
	for pair, o := range map[string]gravity.Object{
		"#%": {Kind: gravity.Wall},
		"^M": {Kind: gravity.Spike, Facing: gravity.Up},
		"vW": {Kind: gravity.Spike, Facing: gravity.Down},
		"<{": {Kind: gravity.Spike, Facing: gravity.Left},
		">}": {Kind: gravity.Spike, Facing: gravity.Right},
		"cC": {Kind: gravity.Checkpoint},
		"pP": {Kind: gravity.Player},
		"gG": {Kind: gravity.Goal},
		"lL": {Kind: gravity.Lever},
		"tT": {Kind: gravity.Plate},
		"dD": {Kind: gravity.Door},
		"bB": {Kind: gravity.Bridge},
		"~&": {Kind: gravity.Crumble},
		":!": {Kind: gravity.Glass},
		"xX": {Kind: gravity.Hazard},
		"*$": {Kind: gravity.Gem},
	} {
		for _, o.Part = range gravity.Launchers {
			legend[rune(pair[o.Part])] = o
		}
	}
	return legend
}()

// spare is the order in which Symbol hands out symbols, for each part.
var spare = [2]string{"aefhijkmnoqrsuwyz", "AEFHIJKNOQRSUYZ"}

const spareForEither = "1234567890=+-_|/\\@?()[],'\"`"

// ErrLegendFull is the error of Symbol when every symbol is in use.
var ErrLegendFull = errors.New("the map uses every symbol there is; reuse a circuit or a motion")

// isSymbol reports whether a legend can give r a meaning.
func isSymbol(r rune) bool { return r > Blank && r <= '~' && r != Dot && string(r) != comment }

// cutLegend splits a line such as "a = lever unity" into its symbol and the rest.
func cutLegend(line string) (symbol rune, words string, ok bool) {
	line = strings.TrimSpace(line)
	symbol, size := utf8.DecodeRuneInString(line)
	words, ok = strings.CutPrefix(strings.TrimSpace(line[size:]), "=")
	return symbol, words, ok && !isRemark(line)
}

// Legend returns the standard symbols and those that d defines without fault.
func (d *Document) Legend() Legend {
	legend, _ := d.readLegend(&report{})
	return legend
}

// readLegend also returns the line of each definition, faulty or not.
func (d *Document) readLegend(faults *report) (Legend, map[rune]int) {
	legend, defined := maps.Clone(standard), map[rune]int{}
	for i, line := range d.head {
		symbol, words, ok := cutLegend(line)
		switch at := (place{i + 1, 1}); {
		case !ok:
		case !isSymbol(symbol):
			faults.add(at, "%q cannot be a symbol; use an ASCII letter, digit or sign other than %q", symbol, Dot)
		case defined[symbol] > 0:
			faults.add(at, "%q is already defined on line %d", symbol, defined[symbol])
		default:
			defined[symbol] = i + 1
			delete(legend, symbol)
			if o, ok := readPhrase(line, words, i+1, false, faults); ok {
				legend[symbol] = o
			}
		}
	}
	return legend, defined
}

// Symbol returns the symbol that draws objects like o, whatever its box, and adds a line to
// the legend if there is none. When symbols run out it redefines one that the map lacks.
func (d *Document) Symbol(o gravity.Object) (rune, error) {
	o = plain(o)
	if err := checkPlain(o); err != nil {
		return 0, err
	}
	legend, defined := d.readLegend(&report{})
	for _, symbol := range slices.Sorted(maps.Keys(legend)) {
		if legend[symbol] == o {
			return symbol, nil
		}
	}
	used := d.usedSymbols()
	free := slices.DeleteFunc([]rune(spare[o.Part]+spareForEither+spare[o.Part.Other()]), func(r rune) bool { return used[r] })
	if len(free) == 0 {
		return 0, ErrLegendFull
	}
	symbol := free[max(0, slices.IndexFunc(free, func(r rune) bool { return defined[r] == 0 }))]
	line := string(symbol) + " = " + FormatObjectSpec(o)
	if at := defined[symbol]; at > 0 {
		if _, note, noted := strings.Cut(d.head[at-1], comment); noted {
			line += " " + comment + note
		}
		d.head[at-1] = line
	} else {
		d.addToHead(line)
	}
	return symbol, nil
}

// addToHead puts line after the last one that is neither blank nor a comment.
func (d *Document) addToHead(line string) {
	end := len(d.head)
	for end > 0 && isRemark(d.head[end-1]) {
		end--
	}
	d.head = slices.Insert(d.head, end, line)
}

// plain returns o without its box and without the fields that its kind does not use.
func plain(o gravity.Object) gravity.Object {
	p, spec := gravity.Object{Kind: o.Kind, Part: o.Part}, o.Kind.Spec()
	if spec.HasFacing {
		p.Facing = o.Facing
	}
	if spec.HasCircuit {
		p.Circuit = o.Circuit
	}
	if spec.HasMotion {
		p.Motion = o.Motion
	}
	return p
}

func checkPlain(o gravity.Object) error {
	o.Box = CellBox(0, 0, 1, 1)
	return o.Check()
}
