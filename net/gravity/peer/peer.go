// Package peer runs a game of Gravity between two flipfire processes, a Host and a Guest. Each steps
// only its own body, and merges the other's reports. docs/gravity-protocol.md describes the wire.
package peer

import (
	"log/slog"
	"net/netip"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/net/gravity/transport"
)

// Peer is a Host or a Guest. An action that does not apply to its phase is ignored.
//
// On the result of a level, a guest's Swap, Restart and Next only show its request to the host's player,
// and let the guest follow whatever that player chooses. Until one of them is called, the guest keeps its result.
type Peer interface {
	model.Game
	// SetReady says whether this player is ready. Play starts when both are.
	SetReady(ready bool)
	// Swap trades launchers, before a level or after it, and leads to the waiting room.
	Swap()
	// Next goes on from a complete level to the one after it in the campaign.
	Next()
	// Traffic returns what has been sent and received so far.
	Traffic() Traffic
	// Close leaves the game, tells the partner, and frees the socket. It may be called again.
	Close() error
}

// Options are the choices of one player. The zero value is usable.
type Options struct {
	Name string
	// Launcher is the one to steer. A guest gets the one that its host leaves.
	Launcher gravity.Launcher
	// Level is what to play. With none, a host starts the campaign, or resumes the level that
	// a reconnecting guest was playing. A guest's is added to the host's.
	Level gravity.Level
	// Trusted, for a host, reports whether a guest at an address may join without the player being asked.
	// It is not called on a tick, so it may be slow. With nil, every address is trusted.
	Trusted func(netip.Addr) bool
	// Log, if set, is told when a guest joins, moves or leaves.
	Log *slog.Logger
}

// Traffic counts the UDP payloads of a game.
type Traffic = transport.Traffic
