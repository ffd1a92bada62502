package peer

import (
	"errors"
	"net/netip"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels/packet"
	"flipfire/net/gravity/transport"
)

// received is a message whose values are all in range.
type received struct {
	message // without Objects
	objects []transport.Object
	from    netip.AddrPort
	size    int // of the datagram
	at      time.Time
	// untrusted is set on a hello or a probe from an address that Options.Trusted does not cover.
	untrusted bool
}

var errInvalidObject = errors.New("an object is invalid")

// parse replaces r with the message in a datagram. One bad value or object is an error for all of it.
func (r *received) parse(decoder *transport.Decoder, datagram []byte) error {
	*r = received{objects: r.objects[:0], size: len(datagram)}
	if err := decoder.DecodeHeader(datagram, &r.message, &r.Packet); err != nil {
		return err
	}
	if !r.inRange() {
		return transport.ErrOutOfRange
	}
	var invalid int
	r.objects, invalid = decoder.AppendObjects(r.objects)
	if invalid > 0 {
		return errInvalidObject
	}
	return nil
}

// inRange checks the fields that we add to the original packet.
func (m *message) inRange() bool {
	const bitsetBytes = gravity.BitsetSize / 8
	const maxCrumbles = len(gravity.BodyEffects{}.Crumbles)
	transferOK := m.IDs >= 0 && m.IDs <= maxIDs && m.AckedCount >= 0 && len(m.AckBits) <= transferWindow/8
	sharedOK := len(m.Gems) <= bitsetBytes && len(m.Broken) <= bitsetBytes && len(m.Crumbles) <= maxCrumbles
	playOK := transport.IsCounter(int32(m.Now)) && isPoint(m.Mark) && m.Body.inRange()
	resumeOK := m.Resume == nil || transport.IsCounter(m.Resume.Deaths) && isPoint(m.Resume.Checkpoint)
	return transferOK && sharedOK && playOK && resumeOK
}

func (b *bodyReport) inRange() bool {
	velocity, finite := packet.Vec(b.Velocity)
	velocityOK := finite && max(velocity.X.Abs(), velocity.Y.Abs()) <= fixed.One
	steerOK := b.Steer >= gravity.GoLeft && b.Steer <= gravity.GoRight
	deathsOK := transport.IsCounter(b.Deaths) && b.RespawnTicks >= 0 && b.RespawnTicks <= gravity.DeathTime
	return velocityOK && steerOK && deathsOK && transport.IsCounter(b.Riding) && isPoint(b.Checkpoint)
}

func isPoint(metres [2]float64) bool {
	_, ok := packet.Vec(metres)
	return ok
}

// toVec converts a point of a received message, which is known to be in range.
func toVec(metres [2]float64) fixed.Vec {
	v, _ := packet.Vec(metres)
	return v
}
