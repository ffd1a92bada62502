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

// A phrase describes an object in a legend or object line: its kind, its part, and then
// names with values, as in "platform unity travel 8,0 period 4s".

// word matches one word of a phrase. Spaces around a comma do not end it.
var word = regexp.MustCompile(`[^\s\pZ,]+(?:[\s\pZ]*,[\s\pZ]*[^\s\pZ,]*)*|,`)

const maxWords = 32

var facings = []string{gravity.Up: "up", gravity.Left: "left", gravity.Down: "down", gravity.Right: "right"}

// FormatObjectSpec returns o as a legend line says it, without its box.
func FormatObjectSpec(o gravity.Object) string {
	spec := o.Kind.Spec()
	phrase := spec.Name + " " + o.Part.String()
	if spec.HasFacing {
		phrase += " facing " + facings[o.Facing]
	}
	if spec.HasCircuit {
		phrase += fmt.Sprint(" circuit ", o.Circuit+1)
	}
	if o.Motion != (gravity.Motion{}) {
		phrase += " travel " + formatPair(o.Motion.Travel) + " period " + formatTime(o.Motion.Period)
	}
	if o.Motion.Phase != 0 && o.Motion.Period != 0 {
		phrase += " phase " + formatTime((o.Motion.Phase%o.Motion.Period+o.Motion.Period)%o.Motion.Period)
	}
	return phrase
}

func formatPair(v fixed.Vec) string {
	m := packet.Metres(fixed.Vec{X: v.X, Y: -v.Y})
	return strconv.FormatFloat(m[0], 'f', -1, 64) + "," + strconv.FormatFloat(m[1], 'f', -1, 64)
}

func formatTime(t tick.Count) string {
	return strconv.FormatFloat(float64(t.Duration().Round(time.Millisecond).Milliseconds())/1000, 'f', -1, 64) + "s"
}

// readPhrase reads words, which are part of line. A placed object has "at" and may have "size".
func readPhrase(line, words string, lineNumber int, placed bool, faults *report) (gravity.Object, bool) {
	offset := strings.Index(line, words)
	words, _, _ = strings.Cut(words, comment)
	spans := word.FindAllStringIndex(words, maxWords)
	p := phrase{placed: placed}
	for _, span := range spans {
		p.words = append(p.words, strings.ToLower(words[span[0]:span[1]]))
	}
	err := p.read()
	if err != nil {
		if p.next > 0 && p.next <= len(spans) {
			offset += spans[p.next-1][0]
		}
		faults.add(place{lineNumber, 1}.after(line[:offset]), "%v", err)
	}
	return p.object, err == nil
}

type phrase struct {
	words  []string
	next   int // a fault is at the word before this one
	placed bool

	object       gravity.Object
	corner, size fixed.Vec
}

func (p *phrase) take() string {
	if p.next++; p.next > len(p.words) {
		return ""
	}
	return p.words[p.next-1]
}

func (p *phrase) read() error {
	if err := p.readKindAndPart(); err != nil {
		return err
	}
	o := &p.object
	p.size = o.Kind.Spec().Size
	var given []string
	for p.next < len(p.words) {
		name := p.take()
		if slices.Contains(given, name) {
			return fmt.Errorf("%s is given twice", name)
		}
		given = append(given, name)
		if err := p.readValue(name); err != nil {
			return err
		}
	}
	p.next = 1
	switch {
	case slices.Contains(given, "travel") != slices.Contains(given, "period"):
		return errors.New(`motion needs both travel and period, as in "travel 8,0 period 4s"`)
	case !p.placed:
		return checkPlain(*o)
	case !slices.Contains(given, "at"):
		return errors.New(`an object needs the place of its top left corner, as in "at 2.5,4"`)
	}
	o.Box = fixed.Box{Min: p.corner, Max: p.corner.Add(p.size)}
	return o.Check()
}

func (p *phrase) readKindAndPart() error {
	var names []string
	for kind := range gravity.KindCount {
		names = append(names, kind.String())
	}
	name := p.take()
	kind := slices.Index(names, name)
	if kind < 0 {
		return fmt.Errorf("the kind %.40q is unknown; the kinds are %s", name, strings.Join(names, ", "))
	}
	part := slices.Index([]string{gravity.Unity.String(), gravity.Unreal.String()}, p.take())
	if part < 0 {
		return fmt.Errorf(`say whose part it is: "%s unity" or "%s unreal"`, name, name)
	}
	p.object.Kind, p.object.Part = gravity.Kind(kind), gravity.Launcher(part)
	return nil
}

func (p *phrase) readValue(name string) (err error) {
	o, spec := &p.object, p.object.Kind.Spec()
	switch {
	case name == "facing" && spec.HasFacing:
		facing := slices.Index(facings, p.take())
		if facing < 0 {
			return errors.New("facing is up, down, left or right")
		}
		o.Facing = gravity.Facing(facing)
	case name == "circuit" && spec.HasCircuit:
		n, whole := lenient.Whole(p.take())
		if !whole || n < 1 || n > gravity.MaxCircuits {
			return fmt.Errorf("a circuit is a number from 1 to %d", gravity.MaxCircuits)
		}
		o.Circuit = gravity.Circuit(n - 1)
	case name == "travel" && spec.HasMotion:
		o.Motion.Travel, err = parsePair(p.take())
	case name == "period" && spec.HasMotion:
		o.Motion.Period, err = parseTime(p.take())
	case name == "phase" && spec.HasMotion:
		o.Motion.Phase, err = parseTime(p.take())
	case name == "at" && p.placed:
		p.corner, err = parsePair(p.take())
	case name == "size" && p.placed:
		p.size, err = parsePair(p.take())
	default:
		err = fmt.Errorf("a %s has no %.40q here", spec.Name, name)
	}
	return err
}

func parsePair(s string) (fixed.Vec, error) {
	first, second, _ := strings.Cut(s, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	v, ok := packet.Vec([2]float64{x, -y})
	if errX != nil || errY != nil || !ok {
		return v, fmt.Errorf(`expected metres right and down, as in "8,-1.5", each up to %d`, gravity.MaxCoordinate/fixed.One)
	}
	return v, nil
}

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
