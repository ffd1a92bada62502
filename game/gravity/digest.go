package gravity

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
)

// Digest identifies a set of objects, whatever their order: 32 hexadecimal digits.
// Players' records are stored under it, so its encoding must never change.
// docs/settings.md specifies it.
type Digest string

// DigestOf returns the digest of objects, each of which passes its Check.
func DigestOf(objects []Object) Digest {
	const digestBytes = 16
	lines := make([][]byte, len(objects))
	for i, o := range objects {
		lines[i] = digestLine(o)
	}
	slices.SortFunc(lines, bytes.Compare)
	hash := sha256.New()
	for _, line := range lines {
		hash.Write(line)
	}
	return Digest(hex.EncodeToString(hash.Sum(nil)[:digestBytes]))
}

// digestLine encodes one object. Fields that are zero are left out, so a new field can be
// added at the end without changing the digests of the levels that do not use it.
func digestLine(o Object) []byte {
	const usualLength = 80
	line := make([]byte, 0, usualLength)
	line = append(line, o.Kind.String()...)
	for _, field := range [...]struct {
		name  string
		value int64
	}{
		{"part", int64(o.Part)},
		{"left", int64(o.Box.Min.X)},
		{"top", int64(o.Box.Min.Y)},
		{"right", int64(o.Box.Max.X)},
		{"bottom", int64(o.Box.Max.Y)},
		{"facing", int64(o.Facing)},
		{"circuit", int64(o.Circuit)},
		{"dx", int64(o.Motion.Travel.X)},
		{"dy", int64(o.Motion.Travel.Y)},
		{"period", int64(o.Motion.Period)},
		{"phase", int64(o.Motion.Phase)},
	} {
		if field.value != 0 {
			line = append(line, ' ')
			line = append(line, field.name...)
			line = append(line, '=')
			line = strconv.AppendInt(line, field.value, 10)
		}
	}
	return append(line, '\n')
}
