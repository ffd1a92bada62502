package transport

import (
	"errors"

	"github.com/go-json-experiment/json"

	"flipfire/game/gravity"
	"flipfire/levels/packet"
)

// ErrOutOfRange is a packet that is valid JSON, but has a value that no sender could mean.
var ErrOutOfRange = errors.New("a value is out of range")

// Object is a decoded entry of a packet.
type Object struct {
	gravity.Object
	Number  int64            // its id, without the sign
	Dialect gravity.Launcher // whose id that is
}

// Decoder decodes a datagram in two steps: DecodeHeader, and then AppendObjects.
// The zero value is ready to use, by one goroutine.
type Decoder struct {
	entries []packet.Object // of the last datagram
}

// DecodeHeader unmarshals a datagram into header, and checks the fields that every packet has.
// Base is the packet.Packet that header is or embeds. Its Objects are left nil.
func (d *Decoder) DecodeHeader(datagram []byte, header any, base *packet.Packet) error {
	// A datagram without gravityDirection leaves the -1, and so fails the check.
	*base = packet.Packet{GravityDirection: -1, Objects: d.entries[:0]}
	err := json.Unmarshal(datagram, header)
	d.entries = base.Objects
	base.Objects = nil
	if err != nil {
		return err
	}
	if !IsCounter(base.GravityDirection) || base.PacketID < 0 {
		return ErrOutOfRange
	}
	return nil
}

// AppendObjects appends the valid objects of the last datagram, and counts the others.
func (d *Decoder) AppendObjects(objects []Object) (_ []Object, invalid int) {
	for i := range d.entries {
		entry := &d.entries[i]
		o, err := entry.Decode()
		if err != nil {
			invalid++
			continue
		}
		objects = append(objects, Object{Object: o, Number: entry.Number(), Dialect: entry.Dialect()})
	}
	return objects, invalid
}

// IsCounter reports whether n is from 0 to MaxCounter.
func IsCounter(n int32) bool { return n >= 0 && n <= MaxCounter }
