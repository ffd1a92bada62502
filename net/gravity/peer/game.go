// Package peer runs a game of Gravity: between two peers, on one keyboard, or opposite one
// of the original jam clients. docs/gravity-protocol.md describes the wire.
package peer

import (
	"net/netip"
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// Inputs is what the players do in one tick, by launcher. Only those of Local players are read.
type Inputs = [2]gravity.Input

// Game is any way to play. One goroutine calls all its methods, none of which blocks.
// An action that does not apply to the game or its phase does nothing.
type Game interface {
	// Tick plays one tick. Call it at the tick rate in every phase, menus included.
	Tick(Inputs)
	// View returns what to draw. It is valid until the next call of another method.
	View() *View

	// SetReady says whether this player is ready. Play starts when both are.
	SetReady(ready bool)
	// Swap trades launchers, before a level or after it, and leads to the waiting room.
	Swap()
	// Pick changes the level, and leads two peers to the waiting room. A guest cannot pick.
	Pick(gravity.Level) error
	// Restart begins the level again.
	Restart()
	// Next goes on from a complete level to the one after it in the campaign.
	//
	// On a result, a guest's Swap, Restart and Next only tell the host its wish, and let the guest
	// follow whatever the host chooses. Until one of them is called, the guest keeps its result.
	Next()
	// Mark points out a spot, for a few seconds, on behalf of a Local player.
	Mark(by gravity.Launcher, at fixed.Vec)
	// Signal raises or lowers a Local player's "ready to flip". A flip lowers it.
	Signal(by gravity.Launcher)
	// Answer lets in or refuses the sender of View.Request. It does nothing if that request is no longer showing.
	Answer(id RequestID, admit bool)
	// Pause stops time, if there is no partner on a network to keep up with.
	Pause(paused bool)
	// Close leaves the game, tells the partner, and frees the socket. It may be called again.
	Close() error
}

// Role is the part that this process takes in a game.
type Role uint8

// The roles.
const (
	Alone   Role = iota // both bodies are steered from here
	Hosting             // it picks the levels
	Joined
	Classic // the partner is an original client
)

// Phase is what a game is doing.
type Phase uint8

// The phases. The waiting room shows both Waiting and Receiving, which alternate in it.
const (
	Waiting   Phase = iota // for a partner, or for both to be ready
	Receiving              // the level is on its way
	Playing
	Lost // the partner is silent, gone or rejoining; all stands still until both can play
	Complete
	Ended // for good; View.Err says why
)

func (p Phase) String() string {
	return [...]string{"waiting", "receiving", "playing", "partner lost", "complete", "ended"}[p]
}

// View is all that a screen or a bot knows of a game.
type View struct {
	Role    Role
	Phase   Phase
	Err     error  // once Ended: a sentence for the player
	Notice  string // something to tell the player, for as long as it is not empty
	Me      gravity.Launcher
	Players [2]Player // by launcher
	Level   Heading
	Percent int           // of the level that has arrived, while Receiving
	Ping    time.Duration // the round trip; 0 until it is known

	// World and State are nil until a level starts. State has the partner's body as it was
	// last reported; Players has it as it should be drawn.
	World *gravity.World
	State *gravity.State
	// Attempt changes whenever a level starts afresh.
	Attempt int
	// Confirmed is whether the partner also knows that the level is Complete. From then on
	// the time, deaths and gems are final, and the same on both sides.
	Confirmed bool
	// PartnerConfirmed is whether the partner has that final result too.
	PartnerConfirmed bool
	// PartnerWish is what a guest has asked for on a result, if anything. Only a host has it.
	PartnerWish Wish
	// PartnerOnResult is set on a host that has gone on while its guest still looks at the last result.
	PartnerOnResult bool
	// PartnerLeft is whether the seat is empty because the partner said goodbye.
	PartnerLeft bool
	// AwaitingPermission is set on a guest while the host's player decides whether to let it in.
	AwaitingPermission bool
	// Request is somebody who waits for this host's player to call Answer, or nil.
	Request *JoinRequest
	Traffic Traffic
}

// Wish is what a guest asks its host to do.
type Wish string

// The wishes.
const (
	WishSwap    Wish = "swap"
	WishRestart Wish = "restart"
	WishNext    Wish = "next"
)

// RequestID tells the requests of one game apart.
type RequestID uint32

// JoinRequest is somebody who may join only if the host's player agrees: because their address
// is not trusted, or because they would take over another player's seat in a level in progress.
type JoinRequest struct {
	ID        RequestID
	Name      string
	Addr      netip.Addr
	Untrusted bool
}

// Heading is what is known of a level besides its objects.
type Heading struct {
	Name, Title, Hint string
	HasNext           bool // Next leads somewhere
}

// Player is one of the two seats.
type Player struct {
	Name    string
	Present bool
	Local   bool // steered from here
	Ready   bool
	Body    gravity.Body
	Mark    Mark
	Signal  bool // ready to flip
}

// Mark is a spot that a player points out.
type Mark struct {
	At    fixed.Vec
	Shown bool
	Age   tick.Count
}

// Traffic counts the UDP payloads of a game.
type Traffic struct {
	Sent, Received int64 // bytes
	Largest        int   // datagram sent
	Dropped        int64 // bad packets, and bad objects from an original client
}

// Time returns how long the level has been played.
func (v *View) Time() time.Duration {
	if v.State == nil {
		return 0
	}
	return v.State.Now.Duration()
}

// Deaths returns how often the two players have died in this attempt.
func (v *View) Deaths() int {
	if v.State == nil {
		return 0
	}
	return int(v.State.Bodies[gravity.Unity].Deaths) + int(v.State.Bodies[gravity.Unreal].Deaths)
}

// Gems returns how many gems have been taken, and how many there are.
func (v *View) Gems() (taken, all int) {
	if v.State == nil {
		return 0, 0
	}
	return min(v.State.Gems.Count(), v.World.Gems()), v.World.Gems()
}
