package wire

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"errors"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// ErrMalformed is the error for any message that breaks the protocol.
var ErrMalformed = errors.New("malformed message")

// Token is the secret that ties datagrams to a TCP connection.
type Token [8]byte

// NewToken returns a token that cannot be guessed.
func NewToken() (t Token) {
	_, _ = rand.Read(t[:]) // it never fails
	return t
}

// Tag returns the part of t that marks the server's snapshots. A client checks it and not
// their source address, which on a server with several may not be the one dialled.
func (t Token) Tag() [4]byte { return [4]byte(t[:4]) }

// MarshalText implements encoding.TextMarshaler.
func (t Token) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, t[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Token) UnmarshalText(digits []byte) error {
	if len(digits) != hex.EncodedLen(len(t)) {
		return ErrMalformed
	}
	_, err := hex.Decode(t[:], digits)
	return err
}

// reader takes fields from a message. Past the end it gives zeros, and the message is bad.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) require(ok bool) { r.bad = r.bad || !ok }

func (r *reader) more() bool { return len(r.rest) > 0 && !r.bad }

func (r *reader) err() error {
	if r.bad {
		return ErrMalformed
	}
	return nil
}

func (r *reader) fill(field []byte) {
	n := copy(field, r.rest)
	r.require(n == len(field))
	r.rest = r.rest[n:]
}

func (r *reader) u8() byte {
	var b [1]byte
	r.fill(b[:])
	return b[0]
}

func (r *reader) u16() int {
	var b [2]byte
	r.fill(b[:])
	return int(binary.BigEndian.Uint16(b[:]))
}

func (r *reader) tick() tick.Count { return tick.Count(r.u16()) }

func (r *reader) pos() fixed.Vec {
	return fixed.Vec{X: fixed.Num(r.u16()) * bikes.PositionUnit, Y: fixed.Num(r.u16()) * bikes.PositionUnit}
}

func (r *reader) heading(b byte) bikes.Heading {
	r.require(int(b) < bikes.FullTurn)
	return bikes.Heading(b)
}

// input reads the low five bits of b.
func (r *reader) input(b byte) bikes.Input {
	in := bikes.Input{Turn: bikes.Turn(b&3) - 1, Drive: bikes.Drive(b>>2&3) - 1, Fire: b>>4&1 == 1}
	r.require(in.Turn <= bikes.Right && in.Drive <= bikes.Forward)
	return in
}

func inputBits(in bikes.Input) byte { return byte(in.Turn+1) | byte(in.Drive+1)<<2 | bit(in.Fire)<<4 }

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func appendU16[N int | tick.Count | fixed.Num](b []byte, n N) []byte {
	return binary.BigEndian.AppendUint16(b, uint16(n))
}

func appendPos(b []byte, pos fixed.Vec) []byte {
	return appendU16(appendU16(b, pos.X/bikes.PositionUnit), pos.Y/bikes.PositionUnit)
}
