package levels

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/text"
	"flipfire/levels/lenient"
	"flipfire/levels/packet"
)

// Format is a way to write a level.
type Format string

// The formats: the text file, and one packet in either dialect.
const (
	Text   Format = "text"
	Unity  Format = "unity"
	Unreal Format = "unreal"
)

// Export returns d, which must pass its Check, in a format. Opening the result gives the
// same objects: what a map cannot show is written in object lines.
func (d *Document) Export(format Format) ([]byte, error) {
	dialect := slices.Index([]Format{gravity.Unity: Unity, gravity.Unreal: Unreal}, format)
	switch {
	case format == Text:
		if err := d.Check(); err != nil {
			return nil, err
		}
		return []byte(d.Text()), nil
	case dialect < 0:
		return nil, fmt.Errorf("the format %.40q is unknown; choose text, unity or unreal", format)
	case d.Game() == Bikes:
		return nil, errors.New("an arena has no packet; export it as text")
	}
	level, err := d.Level()
	if err != nil {
		return nil, err
	}
	if d.Header("title") == "" {
		level.Title = "" // and not the name of this file
	}
	return writePacket(level, gravity.Launcher(dialect))
}

// packetFile is a packet with the header of a level.
type packetFile struct {
	Title string `json:"title,omitzero"`
	Hint  string `json:"hint,omitzero"`
	packet.Packet
}

// writePacket puts each object on a line of its own.
func writePacket(level gravity.Level, dialect gravity.Launcher) ([]byte, error) {
	file := packetFile{Title: level.Title, Hint: level.Hint}
	file.GravityDirection = packet.StartingFlips(dialect)
	for i, o := range level.Objects {
		file.Objects = append(file.Objects, packet.Encode(o, packet.ID(dialect, i+1)))
	}
	data, err := json.Marshal(file)
	return []byte(strings.ReplaceAll(string(data), `{"positionX"`, "\n"+`{"positionX"`) + "\n"), err
}

// readPacket fills d with the text form of the packet in content.
func (d *Document) readPacket(content string, faults *report) error {
	var file packetFile
	objects := packetReader{content: content, faults: faults, at: start}
	options := lenient.Options(json.UnmarshalFromFunc(objects.read), json.UnmarshalFromFunc(readNumber))
	err := json.Unmarshal([]byte(content), &file, options)
	var syntax *jsontext.SyntacticError
	var meaning *json.SemanticError
	switch {
	case errors.Is(err, errEnough):
	case errors.As(err, &syntax):
		faults.add(placeOf(content, int(syntax.ByteOffset)), "broken JSON: %v", syntax.Err)
	case errors.As(err, &meaning) && meaning.JSONPointer != "":
		at := placeOf(content, int(meaning.ByteOffset))
		faults.add(at, "%.40q must be %s", meaning.JSONPointer.LastToken(), lenient.Expected(meaning))
	case err != nil || len(file.Objects) == 0:
		faults.add(start, `a packet is a JSON object with a list of objects called "jsonPackages"`)
	}
	if err := faults.err(); err != nil {
		return err
	}
	d.packet = &objects.all
	d.describe(gravity.Level{Title: file.Title, Hint: file.Hint, Objects: objects.all.objects})
	return nil
}

// strayPacket returns a fault if content has a packet after something else, such as a comment.
func strayPacket(content string, faults *report) error {
	before, _, found := strings.Cut(content, `"jsonPackages"`)
	if brace := strings.Index(before, "{"); found && brace >= 0 {
		return faults.fail(placeOf(content, brace), "a packet must be alone in its file; remove the comments or other text around the JSON")
	}
	return nil
}

// readNumber takes null for a missing number, where the default takes it for zero.
func readNumber(decoder *jsontext.Decoder, n *float64) error {
	if decoder.PeekKind() != 'n' {
		return errors.ErrUnsupported
	}
	*n = math.NaN()
	return decoder.SkipValue()
}

var errEnough = errors.New("no use in reading on")

// packetReader takes the objects of a packet as they are parsed, while their places are known.
type packetReader struct {
	content string
	faults  *report
	all     found
	offset  int   // of the latest object
	at      place // likewise
	ids     map[int32]bool
	dialect gravity.Launcher
}

func (r *packetReader) read(decoder *jsontext.Decoder, w *packet.Object) error {
	type fields packet.Object // which this function does not intercept
	offset := int(decoder.InputOffset())
	w.PositionX, w.PositionY, w.PositionZ = math.NaN(), math.NaN(), math.NaN() // until they are given
	if err := json.UnmarshalDecode(decoder, (*fields)(w)); err != nil {
		return err
	}
	offset += max(0, strings.IndexAny(r.content[offset:], "{n")) // an object, or null
	r.offset, r.at = offset, r.at.after(r.content[r.offset:offset])
	if r.ids == nil {
		r.ids, r.dialect = map[int32]bool{}, w.Dialect()
	}
	respell(w)
	o, err := w.Decode()
	switch {
	case w.ID != 0 && w.Dialect() != r.dialect:
		err = errors.New("its id has another sign than the first, so the dialect is unclear")
	case err != nil:
	case len(r.all.objects) == gravity.MaxObjects:
		err = fmt.Errorf("a level holds at most %d objects", gravity.MaxObjects)
	case r.ids[w.ID]:
		err = errors.New("an earlier object has the same id")
	case w.Slanted():
		err = fmt.Errorf("its angle is %g, and objects turn only by quarters", w.Angle)
	default:
		r.all.add(o, r.at)
		r.ids[w.ID] = true
		return nil
	}
	r.faults.add(r.at, "object %d: %v", w.ID, err)
	if r.faults.full() || len(r.all.objects) == gravity.MaxObjects {
		return errEnough
	}
	return nil
}

// respell gives the type and part of w the letter case that the wire demands.
func respell(w *packet.Object) {
	w.Part = strings.ToLower(w.Part)
	for kind := range gravity.KindCount {
		if wire := kind.Spec().WireType; strings.EqualFold(w.Type, wire) {
			w.Type = wire
		}
	}
}

// describe writes level into the empty d: in the map where that is exact, and else in lines.
func (d *Document) describe(level gravity.Level) {
	d.head = []string{fmt.Sprint("format: ", Version), "game: " + string(Gravity)}
	d.SetHeader("title", text.Clean(level.Title, MaxTitle))
	d.SetHeader("hint", level.Hint)
	if !HasGoal(level.Objects) {
		d.addToHead("goal: none")
	}
	brush := brush{doc: d, symbols: map[gravity.Object]rune{}}
	var drawn, loose []gravity.Object
	for _, o := range level.Objects {
		if brush.draw(o) {
			drawn = append(drawn, o)
		} else {
			loose = append(loose, o)
		}
	}
	// Neighbours with one symbol read back as one object, which only walls may do.
	readBack := map[gravity.Object]bool{}
	for _, o := range d.drawn(d.Legend()).objects {
		readBack[o] = true
	}
	for _, o := range drawn {
		if o.Kind != gravity.Wall && !readBack[o] {
			brush.fill(o.Box, Blank)
			loose = append(loose, o)
		}
	}
	for _, o := range loose {
		d.AddOffGrid(o)
	}
}

// brush draws objects into a map.
type brush struct {
	doc     *Document
	symbols map[gravity.Object]rune
	full    bool // the legend has no symbol left
	visited int  // cells, so that heaps of large boxes cost no more than a full map
}

// draw reports false, and leaves the map alone, unless o fills free cells exactly.
func (b *brush) draw(o gravity.Object) bool {
	left, top, right, bottom := cellsOf(o.Box)
	if left < 0 || top < 0 || right > MaxColumns || bottom > MaxRows || o.Box != CellBox(left, top, right-left, bottom-top) {
		return false
	}
	if b.visited += (right - left) * (bottom - top); b.visited > MaxColumns*MaxRows {
		return false
	}
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			if b.doc.Cell(x, y) != Blank {
				return false
			}
		}
	}
	symbol, known := b.symbols[plain(o)]
	if !known && !b.full {
		var err error
		symbol, err = b.doc.Symbol(o)
		if known, b.full = err == nil, err != nil; known {
			b.symbols[plain(o)] = symbol
		}
	}
	if known {
		b.fill(o.Box, symbol)
	}
	return known
}

func (b *brush) fill(box fixed.Box, symbol rune) {
	left, top, right, bottom := cellsOf(box)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			_ = b.doc.SetCell(x, y, symbol) // draw has checked the limits
		}
	}
}

func cellsOf(box fixed.Box) (left, top, right, bottom int) {
	return box.Min.X.Floor(fixed.Column), box.Min.Y.Floor(fixed.Row), box.Max.X.Floor(fixed.Column), box.Max.Y.Floor(fixed.Row)
}
