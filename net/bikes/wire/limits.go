// Package wire is the Bikes protocol, as docs/bikes-protocol.md gives it: JSON for the
// room, compact binary for play, and the framing that carries both over TCP.
package wire

import (
	"time"

	"flipfire/game/tick"
)

const (
	// Version is the protocol's version. Both sides must have the same one.
	Version = 1
	// DefaultPort is for TCP and UDP alike.
	DefaultPort = 7337

	// MaxDatagram is the most bytes in a UDP payload.
	MaxDatagram = 1200
	// MaxRequest is the most bytes in a message to the server over TCP.
	MaxRequest = 8 << 10
	// MaxNotice is the most bytes in one from it.
	MaxNotice = 1<<16 - 1
	// MaxEvents is the most events in one snapshot.
	MaxEvents = 32

	// MaxChat is the length of the longest chat line, in characters.
	MaxChat = 60
	// MaxTitle is the length of an arena's longest name or title, in characters.
	MaxTitle = 40
	// MaxWins is the most round wins that a match can ask for.
	MaxWins = 99
	// CodeLength is the number of characters in a room code.
	CodeLength = 5

	// SendTicks is the time between snapshots, and between a client's periodic Inputs.
	SendTicks tick.Count = 3
	// MaxInputLag is how far a bike's clock may fall behind the round's. Ticks beyond it are lost.
	MaxInputLag = 2 * tick.Second
	// InputWindow is the most ticks that one message holds inputs for.
	InputWindow tick.Count = 255

	// PingInterval is how often a client pings.
	PingInterval = time.Second
	// ReadTimeout is how long either side waits for a frame before it hangs up.
	ReadTimeout = 5 * time.Second
	// SeatHoldTime is how long a dropped player's seat and score are kept.
	SeatHoldTime = 30 * time.Second
	// AnswerTimeout is how long a newcomer waits for the host's permission.
	AnswerTimeout = time.Minute
)
