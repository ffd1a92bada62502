// Package peer runs a game of Gravity: between two peers, on one keyboard, or opposite one
// of the original jam clients. docs/gravity-protocol.md describes the wire.
package peer

import (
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
	Next()
	// Mark points out a spot, for a few seconds, on behalf of a Local player.
	Mark(by gravity.Launcher, at fixed.Vec)
	// Signal raises or lowers a Local player's "ready to flip". A flip lowers it.
	Signal(by gravity.Launcher)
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
	Lost // the partner is silent or gone; all stands still until one comes back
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
	// Confirmed is whether the partner also knows that the level is Complete.
	Confirmed bool
	Traffic   Traffic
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
