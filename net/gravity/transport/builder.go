package transport

import (
	"bytes"

	"github.com/go-json-experiment/json"

	"flipfire/game/gravity"
	"flipfire/levels/packet"
)

// Builder encodes a datagram: first a header, which is every field but the objects, and then as many
// objects as fit. H is packet.Packet, or a struct that begins by embedding it.
//
// The zero value is ready to use. It keeps its buffers, so that steady play allocates nothing.
type Builder[H any] struct {
	datagram   []byte // up to the end of the last object
	tail       []byte // from the bracket that closes the objects
	maxSize    int
	hasObjects bool

	// The encoder takes pointers, so local copies of these two would escape to the heap.
	header  H
	object  packet.Object
	encoded bytes.Buffer
}

// Begin starts a datagram of at most maxSize bytes. The header must have no objects.
func (b *Builder[H]) Begin(header H, maxSize int) {
	b.header = header
	encoded := b.encode(&b.header)
	split := bytes.IndexByte(encoded, '[') + 1 // only numbers come before the objects
	b.datagram = append(b.datagram[:0], encoded[:split]...)
	b.tail = append(b.tail[:0], encoded[split:]...)
	b.maxSize = maxSize
	b.hasObjects = false
}

// AddPlayer appends the sender's own body. Call it first, while there is room.
func (b *Builder[H]) AddPlayer(sender gravity.Launcher, body *gravity.Body) {
	b.add(gravity.Object{Kind: gravity.Player, Part: sender, Box: body.Box()}, packet.ID(sender, PlayerNumber))
}

// AddObject appends objects[index] under the id that follows from its index, or reports false
// if there is no room for it.
func (b *Builder[H]) AddObject(sender gravity.Launcher, objects []gravity.Object, index int) bool {
	return b.add(objects[index], packet.ID(sender, PlayerNumber+1+index))
}

func (b *Builder[H]) add(o gravity.Object, id int32) bool {
	b.object = packet.Encode(o, id)
	entry := b.encode(&b.object)
	if len(b.datagram)+len(",")+len(entry)+len(b.tail) > b.maxSize {
		return false
	}
	if b.hasObjects {
		b.datagram = append(b.datagram, ',')
	}
	b.datagram = append(b.datagram, entry...)
	b.hasObjects = true
	return true
}

// Finish returns the datagram, which is valid until the next one is begun.
func (b *Builder[H]) Finish() []byte {
	b.datagram = append(b.datagram, b.tail...)
	return b.datagram
}

// HeaderOnly returns a whole datagram with no objects, padded with spaces to at least minSize bytes.
// It is valid until the next one is begun.
func (b *Builder[H]) HeaderOnly(header H, minSize int) []byte {
	b.Begin(header, 0)
	b.Finish()
	for len(b.datagram) < minSize {
		b.datagram = append(b.datagram, ' ')
	}
	return b.datagram
}

// encode returns value as JSON, which is valid until the next call.
func (b *Builder[H]) encode(value any) []byte {
	b.encoded.Reset()
	if err := json.MarshalWrite(&b.encoded, value); err != nil {
		panic(err) // our numbers are finite and our text is valid UTF-8
	}
	return b.encoded.Bytes()
}
