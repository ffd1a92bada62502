package levels

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"flipfire/game/gravity"
	"flipfire/levels/lenient"
	"flipfire/levels/packet"
)

// parsePacket fills the empty d with the text form of the packet in content.
func (d *Document) parsePacket(content string, report *reporter) error {
	var file packetFile
	parser := packetParser{content: content, report: report, lastPosition: fileStart}
	options := lenient.Options(json.UnmarshalFromFunc(parser.unmarshalObject), json.UnmarshalFromFunc(unmarshalFloat))
	err := json.Unmarshal([]byte(content), &file, options)
	var syntaxErr *jsontext.SyntacticError
	var typeErr *json.SemanticError
	switch {
	case errors.Is(err, errStopParsing):
		return report.err()
	case errors.As(err, &syntaxErr):
		return report.fail(positionOf(content, int(syntaxErr.ByteOffset)), "broken JSON: %v", syntaxErr.Err)
	case errors.As(err, &typeErr) && typeErr.JSONPointer != "":
		at := positionOf(content, int(typeErr.ByteOffset))
		return report.fail(at, "%.40q must be %s", typeErr.JSONPointer.LastToken(), lenient.Expected(typeErr))
	case err != nil || len(file.Objects) == 0:
		return report.fail(fileStart, `a packet is a JSON object with a list of objects called "jsonPackages"`)
	}
	if err := report.err(); err != nil {
		return err
	}
	d.packetObjects = &parser.parsed
	d.fillFromLevel(gravity.Level{Title: file.Title, Hint: file.Hint, Objects: parser.parsed.objects})
	return nil
}

// checkNoEmbeddedPacket fails if content has a packet after other text, such as a comment.
func checkNoEmbeddedPacket(content string, report *reporter) error {
	before, _, found := strings.Cut(content, `"jsonPackages"`)
	brace := strings.Index(before, "{")
	if !found || brace < 0 {
		return nil
	}
	return report.fail(positionOf(content, brace),
		"a packet must be alone in its file; remove the comments or other text around the JSON")
}

// unmarshalFloat reads null as NaN, which marks a missing number. The default would read it as zero.
func unmarshalFloat(decoder *jsontext.Decoder, n *float64) error {
	if decoder.PeekKind() != 'n' {
		return errors.ErrUnsupported
	}
	*n = math.NaN()
	return decoder.SkipValue()
}

// errStopParsing ends json.Unmarshal early, after the reason has been reported as a diagnostic.
var errStopParsing = errors.New("parsing stopped")

// packetParser converts the objects of a packet during json.Unmarshal, which is the only time that
// their positions in the file are known.
type packetParser struct {
	content string
	report  *reporter
	parsed  parsedObjects

	// The start of the latest object. The next position is counted from here, so that content is
	// scanned only once.
	lastOffset   int
	lastPosition position

	seenIDs map[int32]bool   // nil before the first object
	dialect gravity.Launcher // of the first object
}

// unmarshalObject reads one object, and adds it to p.parsed or reports what is wrong with it.
func (p *packetParser) unmarshalObject(decoder *jsontext.Decoder, wire *packet.Object) error {
	type plainObject packet.Object // a distinct type, so that decoding it does not call this method again
	offset := int(decoder.InputOffset())
	wire.PositionX, wire.PositionY, wire.PositionZ = math.NaN(), math.NaN(), math.NaN() // missing until read
	if err := json.UnmarshalDecode(decoder, (*plainObject)(wire)); err != nil {
		return err
	}
	offset += max(0, strings.IndexAny(p.content[offset:], "{n")) // skip to the object, or to "null"
	p.lastPosition = p.lastPosition.after(p.content[p.lastOffset:offset])
	p.lastOffset = offset
	if p.seenIDs == nil {
		p.seenIDs = map[int32]bool{}
		p.dialect = wire.Dialect()
	}

	o, err := p.convert(wire)
	if err == nil {
		p.parsed.add(o, p.lastPosition)
		p.seenIDs[wire.ID] = true
		return nil
	}
	p.report.add(p.lastPosition, "object %d: %v", wire.ID, err)
	if p.report.full() || len(p.parsed.objects) == gravity.MaxObjects {
		return errStopParsing
	}
	return nil
}

// convert decodes an object, and checks it against those before it.
func (p *packetParser) convert(wire *packet.Object) (gravity.Object, error) {
	normaliseCase(wire)
	o, err := wire.Decode()
	switch {
	case wire.ID != 0 && wire.Dialect() != p.dialect:
		return o, errors.New("its id has another sign than the first, so the dialect is unclear")
	case err != nil:
		return o, err
	case len(p.parsed.objects) == gravity.MaxObjects:
		return o, fmt.Errorf("a level holds at most %d objects", gravity.MaxObjects)
	case p.seenIDs[wire.ID]:
		return o, errors.New("an earlier object has the same id")
	case wire.Slanted():
		return o, fmt.Errorf("its angle is %g, and objects turn only by quarters", wire.Angle)
	}
	return o, nil
}

// normaliseCase gives the type and part of an object the letter case that Decode requires.
func normaliseCase(wire *packet.Object) {
	wire.Part = strings.ToLower(wire.Part)
	for kind := range gravity.KindCount {
		if wireType := kind.Spec().WireType; strings.EqualFold(wire.Type, wireType) {
			wire.Type = wireType
		}
	}
}
