package server

import "time"

const (
	maxRooms      = 2000
	maxListed     = 100 // rooms in a listing
	maxSpectators = 16  // in a room
	maxBans       = 64  // in a room; the oldest is dropped
	maxIdentity   = 128 // bytes

	// maxPendingJoins is how many people may wait for the host's permission at once.
	maxPendingJoins = 8

	// Connections that have not joined a room.
	maxUnjoined           = 2048
	maxUnjoinedPerAddress = 256

	// A connection's frames are read no faster than this, after a burst.
	framesPerSecond = 200
	frameBurst      = 400

	// Requests that cause a broadcast are refused beyond this rate, after a burst. A reconnection counts as one.
	requestsPerSecond = 10
	requestBurst      = 30

	chatInterval = time.Second
	chatBurst    = 5

	// Each newcomer to a room causes a broadcast too.
	joinsPerSecond = 2
	joinBurst      = 40

	// addressBanTime is how long the address of a removed player is refused, as a new identity is easy to get.
	addressBanTime = 5 * time.Minute

	// closeGrace is how long a dismissed client has to read the reason, before its connection is closed.
	closeGrace = time.Second
	// acceptRetryDelay is the wait after a failure to accept, such as running out of files.
	acceptRetryDelay = 100 * time.Millisecond
)
