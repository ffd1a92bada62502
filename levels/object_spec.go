package levels

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels/lenient"
	"flipfire/levels/packet"
)

// An object spec describes an object in a legend or object line: its kind, its part, and then
// attributes with their values, as in "platform unity travel 8,0 period 4s".

// tokenPattern matches one token of a spec. Spaces around a comma do not end a token.
var tokenPattern = regexp.MustCompile(`[^\s\pZ,]+(?:[\s\pZ]*,[\s\pZ]*[^\s\pZ,]*)*|,`)

const maxTokens = 32

var facingNames = []string{gravity.Up: "up", gravity.Left: "left", gravity.Down: "down", gravity.Right: "right"}

// specForm says whether a spec gives the object's box.
type specForm int

const (
	withoutBox specForm = iota // in a legend line
	withBox                    // in an object line, which needs "at" and may have "size"
)

// FormatObjectSpec returns the spec of o as a legend line has it, without its box.
func FormatObjectSpec(o gravity.Object) string {
	kind := o.Kind.Spec()
	spec := kind.Name + " " + o.Part.String()
	if kind.HasFacing {
		spec += " facing " + facingNames[o.Facing]
	}
	if kind.HasCircuit {
		spec += fmt.Sprint(" circuit ", o.Circuit+1)
	}
	period := o.Motion.Period
	if o.Motion != (gravity.Motion{}) {
		spec += " travel " + formatPair(o.Motion.Travel) + " period " + formatTime(period)
	}
	if o.Motion.Phase != 0 && period != 0 {
		phase := (o.Motion.Phase%period + period) % period // a packet's phase may be negative
		spec += " phase " + formatTime(phase)
	}
	return spec
}

// ParseObjectSpec is the inverse of FormatObjectSpec.
func ParseObjectSpec(spec string) (gravity.Object, error) {
	parser := newSpecParser(spec, withoutBox)
	err := parser.parse()
	return parser.object, err
}

// parseSpecInLine parses spec, which is a substring of line. It reports an error at the token that
// caused it.
func parseSpecInLine(line, spec string, lineNumber int, form specForm, report *reporter) (gravity.Object, bool) {
	parser := newSpecParser(spec, form)
	if err := parser.parse(); err != nil {
		offset := strings.Index(line, spec) + parser.errorOffset()
		report.add(position{lineNumber, 1}.after(line[:offset]), "%v", err)
		return parser.object, false
	}
	return parser.object, true
}

type specParser struct {
	form   specForm
	spec   string
	tokens [][]int // the start and end of each in spec
	// consumed counts the calls of nextToken, so it may exceed len(tokens). An error is about the
	// last token consumed.
	consumed int

	object       gravity.Object
	corner, size fixed.Vec
}

func newSpecParser(spec string, form specForm) specParser {
	spec, _, _ = strings.Cut(spec, commentPrefix)
	return specParser{form: form, spec: spec, tokens: tokenPattern.FindAllStringIndex(spec, maxTokens)}
}

// nextToken returns the next token in lower case, or "" past the end.
func (p *specParser) nextToken() string {
	p.consumed++
	if p.consumed > len(p.tokens) {
		return ""
	}
	span := p.tokens[p.consumed-1]
	return strings.ToLower(p.spec[span[0]:span[1]])
}

// errorOffset returns where in the spec the error of parse is. For a missing token it is 0.
func (p *specParser) errorOffset() int {
	if p.consumed > len(p.tokens) {
		return 0
	}
	return p.tokens[p.consumed-1][0]
}

// parse fills p.object.
func (p *specParser) parse() error {
	if err := p.parseKindAndPart(); err != nil {
		return err
	}
	p.size = p.object.Kind.Spec().Size
	var given []string
	for p.consumed < len(p.tokens) {
		name := p.nextToken()
		if slices.Contains(given, name) {
			return fmt.Errorf("%s is given twice", name)
		}
		given = append(given, name)
		if err := p.parseAttribute(name); err != nil {
			return err
		}
	}

	p.consumed = 1 // the remaining errors are about the whole spec, so they point at its first token
	if slices.Contains(given, "travel") != slices.Contains(given, "period") {
		return errors.New(`motion needs both travel and period, as in "travel 8,0 period 4s"`)
	}
	if p.form == withoutBox {
		return checkIgnoringBox(p.object)
	}
	if !slices.Contains(given, "at") {
		return errors.New(`an object needs the place of its top left corner, as in "at 2.5,4"`)
	}
	p.object.Box = fixed.Box{Min: p.corner, Max: p.corner.Add(p.size)}
	return p.object.Check()
}

func (p *specParser) parseKindAndPart() error {
	var kindNames []string
	for kind := range gravity.KindCount {
		kindNames = append(kindNames, kind.String())
	}
	name := p.nextToken()
	kind := slices.Index(kindNames, name)
	if kind < 0 {
		return fmt.Errorf("the kind %.40q is unknown; the kinds are %s", name, strings.Join(kindNames, ", "))
	}
	partNames := []string{gravity.Unity.String(), gravity.Unreal.String()}
	part := slices.Index(partNames, p.nextToken())
	if part < 0 {
		return fmt.Errorf(`say whose part it is: "%s unity" or "%s unreal"`, name, name)
	}
	p.object.Kind = gravity.Kind(kind)
	p.object.Part = gravity.Launcher(part)
	return nil
}

// parseAttribute reads the value that follows an attribute's name.
func (p *specParser) parseAttribute(name string) (err error) {
	o := &p.object
	kind := o.Kind.Spec()
	switch {
	case name == "facing" && kind.HasFacing:
		o.Facing, err = parseFacing(p.nextToken())
	case name == "circuit" && kind.HasCircuit:
		o.Circuit, err = parseCircuit(p.nextToken())
	case name == "travel" && kind.HasMotion:
		o.Motion.Travel, err = parsePair(p.nextToken())
	case name == "period" && kind.HasMotion:
		o.Motion.Period, err = parseTime(p.nextToken())
	case name == "phase" && kind.HasMotion:
		o.Motion.Phase, err = parseTime(p.nextToken())
	case name == "at" && p.form == withBox:
		p.corner, err = parsePair(p.nextToken())
	case name == "size" && p.form == withBox:
		p.size, err = parsePair(p.nextToken())
	default:
		err = fmt.Errorf("a %s has no %.40q here", kind.Name, name)
	}
	return err
}

func parseFacing(s string) (gravity.Facing, error) {
	facing := slices.Index(facingNames, s)
	if facing < 0 {
		return 0, errors.New("facing is up, down, left or right")
	}
	return gravity.Facing(facing), nil
}

// parseCircuit reads a circuit's number, which files count from 1.
func parseCircuit(s string) (gravity.Circuit, error) {
	n, isWhole := lenient.ParseWhole(s)
	if !isWhole || n < 1 || n > gravity.MaxCircuits {
		return 0, fmt.Errorf("a circuit is a number from 1 to %d", gravity.MaxCircuits)
	}
	return gravity.Circuit(n - 1), nil
}

// formatPair writes v as metres right and down. A packet's Y points up, hence the negation.
func formatPair(v fixed.Vec) string {
	metres := packet.Metres(fixed.Vec{X: v.X, Y: -v.Y})
	return formatNumber(metres[0]) + "," + formatNumber(metres[1])
}

// parsePair is the inverse of formatPair.
func parsePair(s string) (fixed.Vec, error) {
	first, second, _ := strings.Cut(s, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	v, inRange := packet.Vec([2]float64{x, -y})
	if errX != nil || errY != nil || !inRange {
		const limit = gravity.MaxCoordinate / fixed.One
		return v, fmt.Errorf(`expected metres right and down, as in "8,-1.5", each up to %d`, limit)
	}
	return v, nil
}

// formatTime writes t in seconds, to the nearest millisecond.
func formatTime(t tick.Count) string {
	milliseconds := t.Duration().Round(time.Millisecond).Milliseconds()
	return formatNumber(float64(milliseconds)/1000) + "s"
}

// parseTime reads a duration such as "2.5s" or "500ms". A bare number means seconds.
func parseTime(s string) (tick.Count, error) {
	if !strings.HasSuffix(s, "s") {
		s += "s"
	}
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 || d > gravity.MaxPeriod.Duration() {
		return 0, fmt.Errorf(`expected seconds from 0 to %d, as in "2.5s"`, gravity.MaxPeriod/tick.Second)
	}
	return tick.In(d), nil
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
