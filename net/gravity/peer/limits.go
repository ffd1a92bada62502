package peer

import (
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/net/gravity/transport"
)

const (
	// Version is the protocol version. Both peers must have the same one, and a new kind of object raises it.
	Version = 1
	// DefaultPort is the UDP port of a host.
	DefaultPort = transport.DefaultPort
	// MaxDatagram is the largest payload between two peers.
	MaxDatagram = transport.SafeDatagram
)

// Silence.
const (
	lostAfter   = transport.LostAfter   // the game pauses
	expireAfter = transport.ExpireAfter // the pairing ends

	callInterval = tick.Second / 2   // between a host's calls to a silent guest
	callTimeout  = 600 * tick.Second // the host stops calling
)

// Joining.
const (
	helloInterval = tick.Second / 4
	joinTimeout   = 5 * tick.Second
	// fullTimeout is how long a guest keeps asking a host that is full. It is longer than lostAfter,
	// so that a restarted guest gets its own seat back.
	fullTimeout = tick.Second * 3 / 2
	// permissionTimeout is how long a guest waits for the host's player to let it in.
	permissionTimeout = 60 * tick.Second
	// requestTimeout is the time without a hello after which a JoinRequest is withdrawn.
	requestTimeout = 2 * tick.Second
	// refusalTime is how long an address that the host's player has refused cannot ask again.
	refusalTime = 60 * tick.Second

	// A reply is never longer than its request, so requests are padded to these sizes.
	helloBytes = 256
	probeBytes = 512

	maxCookieLength = 64 // characters, also of a guest's id
	// maxQueuedWithoutToken keeps most of the socket's queue for the partner during a flood.
	maxQueuedWithoutToken = 64
)

// Reports.
const (
	heartbeatInterval = tick.Second / 10 // the most between two reports
	minReportInterval = tick.Count(2)
	// bodyRefresh is how long a body that has come to rest is still in every report,
	// and from then on how often it is repeated.
	bodyRefresh = tick.Second / 2
	// maxBytesPerSecond is the rate to keep within, once the level has been transferred.
	maxBytesPerSecond = 13_000
	byeCopies         = 3
)

// The transfer of a level.
const (
	transferBurst  = 12   // datagrams a tick
	transferWindow = 2048 // objects beyond the last that was acknowledged in order
	maxIDs         = gravity.MaxObjects + transport.PlayerNumber

	// Acknowledged objects are sent again in turn: all in a refreshCycle, or maxRefreshed if there are more.
	refreshCycle = tick.Second * 22 / 5
	maxRefreshed = 256
)
