package levels

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"flipfire/game/gravity"
	"flipfire/levels/packet"
)

// Format is a file format that a level can be exported in.
type Format string

// The formats: the text file, and one packet in either dialect.
const (
	Text   Format = "text"
	Unity  Format = "unity"
	Unreal Format = "unreal"
)

// Export returns d in a format, or its Diagnostics if it does not pass Check. Opening the result
// gives the same objects, since those that a map cannot represent are written as object lines.
func (d *Document) Export(format Format) ([]byte, error) {
	switch format {
	case Text:
		if err := d.Check(); err != nil {
			return nil, err
		}
		return []byte(d.Text()), nil
	case Unity:
		return d.exportPacket(gravity.Unity)
	case Unreal:
		return d.exportPacket(gravity.Unreal)
	default:
		return nil, fmt.Errorf("the format %.40q is unknown; choose text, unity or unreal", format)
	}
}

// packetFile is a packet stored as a level file, which adds a title and a hint.
type packetFile struct {
	Title string `json:"title,omitzero"`
	Hint  string `json:"hint,omitzero"`
	packet.Packet
}

// exportPacket returns d as a packetFile, with each object on a line of its own.
func (d *Document) exportPacket(dialect gravity.Launcher) ([]byte, error) {
	if d.Game() == Bikes {
		return nil, errors.New("an arena has no packet; export it as text")
	}
	level, err := d.Level()
	if err != nil {
		return nil, err
	}
	file := packetFile{Hint: level.Hint}
	if d.Header("title") != "" { // otherwise level.Title is only the file's name
		file.Title = level.Title
	}
	file.GravityDirection = packet.StartingFlips(dialect)
	for i, o := range level.Objects {
		file.Objects = append(file.Objects, packet.Encode(o, packet.ID(dialect, i+1)))
	}
	data, err := json.Marshal(file)
	const objectStart = `{"positionX"`
	return []byte(strings.ReplaceAll(string(data), objectStart, "\n"+objectStart) + "\n"), err
}
