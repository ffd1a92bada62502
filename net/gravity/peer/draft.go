package peer

import (
	"bytes"

	"github.com/go-json-experiment/json"

	"flipfire/game/gravity"
	"flipfire/levels/packet"
)

// draft builds a datagram: first its other fields, then as many objects as fit.
// It keeps its buffers, so that steady play allocates nothing.
type draft struct {
	datagram []byte // up to the end of the last object
	rest     []byte // from the bracket that closes the objects
	limit    int
	empty    bool
	message  message
	object   packet.Object
	encoded  bytes.Buffer
}

// begin starts a datagram of at most limit bytes with the fields of m.
func (d *draft) begin(m message, limit int) {
	d.message = m
	head := d.encode(&d.message)
	split := bytes.IndexByte(head, '[') + 1 // only numbers come before the objects
	d.datagram, d.rest = append(d.datagram[:0], head[:split]...), append(d.rest[:0], head[split:]...)
	d.limit, d.empty = limit, true
}

// add appends an object, or reports false if there is no room for it.
func (d *draft) add(o gravity.Object, id int32) bool {
	d.object = packet.Encode(o, id)
	entry := d.encode(&d.object)
	if len(d.datagram)+len(",")+len(entry)+len(d.rest) > d.limit {
		return false
	}
	if !d.empty {
		d.datagram = append(d.datagram, ',')
	}
	d.datagram, d.empty = append(d.datagram, entry...), false
	return true
}

// addPlayer appends the entry of the sender's own body.
func (d *draft) addPlayer(l gravity.Launcher, body *gravity.Body) {
	d.add(gravity.Object{Kind: gravity.Player, Part: l, Box: body.Box()}, packet.ID(l, playerNumber))
}

// finish returns the datagram, which is valid until the next begin.
func (d *draft) finish() []byte {
	d.datagram = append(d.datagram, d.rest...)
	return d.datagram
}

// whole returns m as a datagram with no objects, padded with spaces to at least size.
func (d *draft) whole(m message, size int) []byte {
	d.begin(m, MaxDatagram)
	for d.finish(); len(d.datagram) < size; {
		d.datagram = append(d.datagram, ' ')
	}
	return d.datagram
}

func (d *draft) encode(value any) []byte {
	d.encoded.Reset()
	if err := json.MarshalWrite(&d.encoded, value); err != nil {
		panic(err) // our numbers are finite and our text is clean
	}
	return d.encoded.Bytes()
}
