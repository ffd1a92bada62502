package server

import (
	"time"

	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

const (
	maxRooms      = 2000
	maxListed     = 100 // rooms in a listing
	maxSpectators = 16  // in a room
	maxRemoved    = 64  // players that a room remembers to keep out
	maxIdentity   = 128 // bytes

	// maxPendingJoins is how many people may wait for the host's permission at once.
	maxPendingJoins = 8

	// Connections that have not got into a room.
	maxStrangers, maxStrangersPerAddress = 2048, 256

	// A connection's frames are read no faster than this, after a burst.
	framesPerSecond, frameBurst = 200, 400
	// Requests that the whole room hears of are ignored beyond this rate, after a burst.
	requestsPerSecond, requestBurst = 10, 30
	chatInterval, chatBurst         = time.Second, 5
	// The whole room also hears of each newcomer. A reconnection counts as a request.
	arrivalsPerSecond, arrivalBurst = 2, 40

	// addressBar is how long the address of a removed player is kept out, as a new identity is easily had.
	addressBar = 5 * time.Minute

	// goodbyeTime is how long a dismissed client has to read why, before its connection is closed.
	goodbyeTime = time.Second
	// acceptRetry is the wait after a failure to accept, such as running out of files.
	acceptRetry = 100 * time.Millisecond
)

// The pauses of a match.
const (
	roundPause  = 2 * tick.Second // between rounds
	finalPause  = tick.Second     // between the last round and the result
	resultPause = 4 * tick.Second // on the result, in quick play
	joinPause   = tick.Second     // the most of those that a newcomer to quick play sits through
)

const (
	// udpPatience is how long snapshots keep going to an address that has fallen silent.
	udpPatience = tick.Second * 2 / 5
	// eagerRepeats is how many snapshots in a row carry a new event. After that, one in
	// eagerRepeats+1 does until it is acknowledged, which keeps a long round trip cheap.
	eagerRepeats = 3
	// joinHistory is how old a shot may be and still be shown to someone who arrives mid-round.
	joinHistory = 2 * tick.Second

	// maxSpend is the most ticks that a bike plays in one, to catch up.
	maxSpend = 3
	// maxCushion is the most input kept in hand to ride out gaps in its arrival.
	maxCushion = 3 * wire.SendTicks
	// stallTicks is how long a bike waits for input before others are told that it stands still.
	stallTicks = 2 * wire.SendTicks
)
