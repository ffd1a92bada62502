package levels

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"flipfire/game/gravity"
)

// Legend maps the symbols of a Gravity map to the objects that they draw, without their boxes.
type Legend map[rune]gravity.Object

// standardLegend is the legend that every file starts with. Each pair is Unity's symbol, then
// Unreal's. A new kind needs no entry here, since a file can define a symbol for any kind.
var standardLegend = func() Legend {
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
		for _, part := range gravity.Launchers {
			o.Part = part
			legend[rune(pair[part])] = o
		}
	}
	return legend
}()

// The symbols that SymbolFor may define. It tries the letters of the object's part, then the
// signs, then the letters of the other part.
var spareLetters = [...]string{gravity.Unity: "aefhijkmnoqrsuwyz", gravity.Unreal: "AEFHIJKNOQRSUYZ"}

const spareSigns = "1234567890=+-_|/\\@?()[],'\"`"

// ErrLegendFull is returned by SymbolFor when every symbol is in use.
var ErrLegendFull = errors.New("the map uses every symbol there is; reuse a circuit or a motion")

// isValidSymbol reports whether a legend line may define r.
func isValidSymbol(r rune) bool {
	return r > Blank && r <= '~' && r != Dot && string(r) != commentPrefix
}

// cutLegend splits a line such as "a = lever unity" into its symbol and its object spec.
func cutLegend(line string) (symbol rune, spec string, ok bool) {
	line = strings.TrimSpace(line)
	symbol, size := utf8.DecodeRuneInString(line)
	spec, ok = strings.CutPrefix(strings.TrimSpace(line[size:]), "=")
	return symbol, spec, ok && !isBlankOrComment(line)
}

// Legend returns the standard symbols and those that d's valid legend lines define.
func (d *Document) Legend() Legend {
	legend, _ := d.parseLegend(&reporter{})
	return legend
}

// parseLegend also returns the line number of each definition, even one whose spec is invalid.
func (d *Document) parseLegend(report *reporter) (legend Legend, definedOn map[rune]int) {
	legend = maps.Clone(standardLegend)
	definedOn = map[rune]int{}
	for i, line := range d.header {
		symbol, spec, isLegend := cutLegend(line)
		if !isLegend {
			continue
		}
		at := position{i + 1, 1}
		switch {
		case !isValidSymbol(symbol):
			report.add(at, "%q cannot be a symbol; use an ASCII letter, digit or sign other than %q", symbol, Dot)
		case definedOn[symbol] > 0:
			report.add(at, "%q is already defined on line %d", symbol, definedOn[symbol])
		default:
			definedOn[symbol] = at.line
			delete(legend, symbol)
			if o, ok := parseSpecInLine(line, spec, at.line, withoutBox, report); ok {
				legend[symbol] = o
			}
		}
	}
	return legend, definedOn
}

// SymbolFor returns the symbol that draws objects like o, ignoring its box. If there is none, it adds
// a legend line. When no undefined symbol is left, it redefines one that the map does not use.
func (d *Document) SymbolFor(o gravity.Object) (rune, error) {
	o = legendEntry(o)
	if err := checkIgnoringBox(o); err != nil {
		return 0, err
	}
	legend, definedOn := d.parseLegend(&reporter{})
	for _, symbol := range slices.Sorted(maps.Keys(legend)) {
		if legend[symbol] == o {
			return symbol, nil
		}
	}
	symbol, found := d.spareSymbol(o.Part, definedOn)
	if !found {
		return 0, ErrLegendFull
	}
	line := string(symbol) + " = " + FormatObjectSpec(o)
	if lineNumber := definedOn[symbol]; lineNumber > 0 {
		d.header[lineNumber-1] = withCommentOf(d.header[lineNumber-1], line)
	} else {
		d.appendToHeader(line)
	}
	return symbol, nil
}

// spareSymbol returns a symbol that the map does not use, if possible one without a legend line.
func (d *Document) spareSymbol(part gravity.Launcher, definedOn map[rune]int) (symbol rune, found bool) {
	used := d.usedSymbols()
	candidates := []rune(spareLetters[part] + spareSigns + spareLetters[part.Other()])
	unused := slices.DeleteFunc(candidates, func(r rune) bool { return used[r] })
	if len(unused) == 0 {
		return 0, false
	}
	for _, symbol := range unused {
		if definedOn[symbol] == 0 {
			return symbol, true
		}
	}
	return unused[0], true
}

// PruneLegend removes the legend lines of symbols that the map does not use. It leaves those of the
// symbols in keep, and any line that is invalid or has a comment.
func (d *Document) PruneLegend(keep Legend) {
	used := d.usedSymbols()
	d.header = slices.DeleteFunc(d.header, func(line string) bool {
		symbol, spec, isLegend := cutLegend(line)
		if !isLegend || !isValidSymbol(symbol) {
			return false
		}
		_, kept := keep[symbol]
		if kept || used[symbol] || strings.Contains(spec, commentPrefix) {
			return false
		}
		_, err := ParseObjectSpec(spec)
		return err == nil
	})
}

// usedSymbols returns which ASCII symbols the map contains. All others count as DEL, which is not
// a valid symbol.
func (d *Document) usedSymbols() (used [utf8.RuneSelf]bool) {
	for _, r := range d.rows {
		for _, symbol := range r.cells {
			used[min(symbol, utf8.RuneSelf-1)] = true
		}
	}
	return used
}

// legendEntry returns o without its box and without the fields that its kind does not use.
func legendEntry(o gravity.Object) gravity.Object {
	entry := gravity.Object{Kind: o.Kind, Part: o.Part}
	spec := o.Kind.Spec()
	if spec.HasFacing {
		entry.Facing = o.Facing
	}
	if spec.HasCircuit {
		entry.Circuit = o.Circuit
	}
	if spec.HasMotion {
		entry.Motion = o.Motion
	}
	return entry
}

// checkIgnoringBox is o.Check for an object that has no box yet.
func checkIgnoringBox(o gravity.Object) error {
	o.Box = CellBox(0, 0, 1, 1)
	return o.Check()
}
