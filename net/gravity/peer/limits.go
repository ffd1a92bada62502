package peer

import (
	"time"

	"flipfire/game/gravity"
	"flipfire/game/tick"
)

const (
	// Version is the protocol's. Peers play only with their own, so a new kind raises it.
	Version = 1
	// DefaultPort is the UDP port of the original clients, and of a host.
	DefaultPort = 1337
	// MaxDatagram is the largest payload between two peers.
	MaxDatagram = 1200
	// MaxClassicObjects is the most that either side brings to a game with an original client.
	MaxClassicObjects = 10_000
)

// Timing.
const (
	heartbeat    = tick.Second / 10
	minGap       = tick.Count(2)        // between two reports
	bodyRefresh  = tick.Second / 2      // a body at rest is repeated for this long, then this often
	lostAfter    = tick.Second * 9 / 10 // of silence
	expireAfter  = 5 * tick.Second      // of silence, as in the original clients
	refreshCycle = tick.Second * 22 / 5

	helloEvery   = tick.Second / 4
	joinPatience = 5 * tick.Second
	// fullPatience outlasts lostAfter, so that a restarted guest gets its own seat back.
	fullPatience = tick.Second * 3 / 2
	// permissionTimeout is how long a guest waits for the host's player to let it in.
	permissionTimeout = 60 * tick.Second
	requestTimeout    = 2 * tick.Second  // without a hello, after which a request to join is withdrawn
	refusalTime       = 60 * tick.Second // for which a refused address cannot ask again
	callEvery         = tick.Second / 2
	callFor           = 600 * tick.Second // of silence

	// maxRoundTrip is the longest that counts as the link's delay, and not as a stall of either process.
	maxRoundTrip = 2 * time.Second
	// clockAllowance is how much more than the shortest round trip the level's clock allows for.
	clockAllowance = 100 * time.Millisecond

	probeEvery = 250 * time.Millisecond
	probeFor   = 2 * time.Second
)

// Rates and sizes.
const (
	steadyBytes    = 13_000 // a second, once the level has arrived
	maxRefreshed   = 256    // objects in a refreshCycle
	transferBurst  = 12     // datagrams a tick
	transferWindow = 2048   // objects beyond the last that was acknowledged in order
	queueLength    = 256    // packets that wait for a tick
	strangersQueue = 64     // of which without the token
	helloBytes     = 256    // a hello is padded to leave room for its reply
	probeBytes     = 512
	byeCopies      = 3
	maxCookie      = 64 // characters

	maxCounter = 1 << 30 // far from overflow, for flips, ticks and deaths
	maxIDs     = gravity.MaxObjects + playerNumber
)

// playerNumber is the id of the sender's player, without its sign. Its level follows it.
const playerNumber = 1
