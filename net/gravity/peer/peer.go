// Package peer runs a game of Gravity between two peers, or opposite one of the original jam clients.
// docs/gravity-protocol.md describes the wire.
package peer

import (
	"cmp"
	"log/slog"
	"net/netip"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/levels"
	"flipfire/net/gravity/transport"
)

// Peer is a Host or a Guest. An action that does not apply to its phase is ignored.
//
// On a result, a guest's Swap, Restart and Next only tell the host what it wants, and let the guest
// follow whatever the host chooses. Until one of them is called, the guest keeps its result.
type Peer interface {
	model.Game
	// SetReady says whether this player is ready. Play starts when both are.
	SetReady(ready bool)
	// Swap trades launchers, before a level or after it, and leads to the waiting room.
	Swap()
	// Next goes on from a complete level to the one after it in the campaign.
	Next()
	Traffic() Traffic
	// Close leaves the game, tells the partner, and frees the socket. It may be called again.
	Close() error
}

// Options are the choices of one player. The zero value is usable.
type Options struct {
	Name string
	// Launcher is the one to steer. A guest gets the one that its host leaves.
	Launcher gravity.Launcher
	// Level is what to play. With none, a host starts the campaign, or takes up the level that
	// a guest was cut off from. A guest's is added to the host's.
	Level gravity.Level
	// Trusted, for a host, reports whether a guest at an address may join without the player being asked.
	// It is not called on a tick, so it may be slow. With nil, every address is trusted.
	Trusted func(netip.Addr) bool
	Log     *slog.Logger
}

func (o Options) logger() *slog.Logger { return cmp.Or(o.Log, slog.New(slog.DiscardHandler)) }

func (o Options) levelOrFirst() gravity.Level {
	if len(o.Level.Objects) == 0 {
		return levels.Campaign()[0]
	}
	return o.Level
}

// RequestID tells the join requests of one game apart.
type RequestID uint32

// JoinRequest is somebody who may join only if the host's player agrees: because their address
// is not trusted, or because they would take over another player's seat in a level in progress.
type JoinRequest struct {
	ID        RequestID
	Name      string
	Addr      netip.Addr
	Untrusted bool
}

// Traffic counts the UDP payloads of a game.
type Traffic = transport.Traffic
