// Package transport is what Gravity's two protocols, peer and classic, have in common: a UDP socket
// that is read off the tick, and the encoding and decoding of the objects in a packet.
package transport

import (
	"errors"

	"flipfire/game/tick"
)

const (
	// DefaultPort is the UDP port of the original clients, and of a host.
	DefaultPort = 1337
	// SafeDatagram is the largest payload, in bytes, that is expected to cross any path unfragmented.
	SafeDatagram = 1200
	// MaxCounter bounds the flips, ticks and deaths in a packet, far below overflow.
	MaxCounter = 1 << 30
	// PlayerNumber is the id, without its sign, under which flipfire sends its player.
	// The objects of its level follow it.
	PlayerNumber = 1

	// LostAfter is how long a partner may be silent before the game pauses.
	LostAfter = tick.Second * 9 / 10
	// ExpireAfter is how long a partner's objects are kept without a packet, as in the original clients.
	ExpireAfter = 5 * tick.Second
)

// ErrLeft is why a game has ended when its own player closed it.
var ErrLeft = errors.New("you left the game")

// Traffic counts the UDP payloads of a game.
type Traffic struct {
	Sent, Received int64 // bytes
	Largest        int   // datagram sent
	Dropped        int64 // bad packets, and bad objects from an original client
}
