// Package model is what a screen or a bot sees of a game of Gravity, and the few calls that drive one.
// Offline play, peers and classic play all implement it, each with further methods of its own.
package model

import "flipfire/game/gravity"

// Inputs is what the players do in one tick, by launcher. Only those of Local players are read.
type Inputs = [2]gravity.Input

// Game is any way to play. One goroutine calls all its methods, and none of them blocks.
type Game interface {
	// Tick plays one tick. Call it at the tick rate in every phase, also behind a menu.
	Tick(Inputs)
	// View returns the game's one View, which its other methods keep up to date.
	View() *View
	// Restart begins the level again, if one has begun.
	Restart()
}

// Role is the part that this process takes in a game.
type Role uint8

// The roles.
const (
	Alone   Role = iota // both bodies are steered from this process
	Hosting             // the peer that listens, and picks the levels
	Joined              // the peer that joined a host
	Classic             // the partner is one of the original clients
)

// Phase is what a game is doing.
type Phase uint8

// The phases. The waiting room shows both Waiting and Receiving.
const (
	Waiting   Phase = iota // for a partner, or for both to be ready
	Receiving              // the level is being transferred
	Playing
	Lost     // paused, because the partner is silent, has left or is rejoining
	Complete // both have reached the goal
	Ended    // for good; View.Err says why
)

func (p Phase) String() string {
	return [...]string{"waiting", "receiving", "playing", "partner lost", "complete", "ended"}[p]
}

// GuestRequest is what a guest asks its host to do. The values are those of the protocol.
type GuestRequest string

// The requests. The empty one is none.
const (
	RequestSwap    GuestRequest = "swap"
	RequestRestart GuestRequest = "restart"
	RequestNext    GuestRequest = "next"
)
