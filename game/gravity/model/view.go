package model

import (
	"time"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// View is all that a screen or a bot knows of a game. Only the game changes it,
// except that its players call PlaceMark and ToggleSignal.
type View struct {
	Role    Role
	Phase   Phase
	Err     error  // why the game Ended, as a sentence for the player
	Notice  string // something to tell the player, if not empty
	Me      gravity.Launcher
	Players [2]Player // by launcher
	Level   LevelInfo
	Percent int           // of the level that has arrived, while Receiving
	Ping    time.Duration // the round trip; 0 until it is known

	// World and State are nil until a level starts. State has the partner's body as it was
	// last reported; Players has it as it should be drawn.
	World *gravity.World
	State *gravity.State
	// Attempt changes whenever a level starts from its beginning.
	Attempt int

	// Confirmed is whether the partner also knows that the level is Complete. From then on
	// the time, deaths and gems are final, and the same on both sides.
	Confirmed bool
	// PartnerConfirmed is whether the partner has that final result too.
	PartnerConfirmed bool
	// GuestRequest is what a host's guest has asked for on a result.
	GuestRequest GuestRequest
	// PartnerOnResult is set on a host that has gone on while its guest still looks at the last result.
	PartnerOnResult bool
	// PartnerLeft is whether the other seat is empty because the partner said goodbye.
	PartnerLeft bool
	// AwaitingPermission is set on a guest while the host's player decides whether to let it in.
	AwaitingPermission bool

	noticeLeft tick.Count // until Notice is cleared; 0 if it stays
}

// LevelInfo is what is known of a level besides its objects.
type LevelInfo struct {
	Name, Title, Hint string
	HasNext           bool // another level follows it in the campaign
}

// InfoOf returns the LevelInfo of level.
func InfoOf(level gravity.Level, hasNext bool) LevelInfo {
	return LevelInfo{Name: level.Name, Title: level.Title, Hint: level.Hint, HasNext: hasNext}
}

// Player is one of the two seats.
type Player struct {
	Name    string
	Present bool
	Local   bool // steered from this process
	Ready   bool
	Body    gravity.Body
	Mark    Mark
	Signal  bool // "ready to flip"

	// A Local player's Signal is lowered after signalLeft, or when the count of flips is no longer signalFlips.
	signalLeft  tick.Count
	signalFlips uint32
}

// Mark is a spot that a player points out.
type Mark struct {
	At    fixed.Vec
	Shown bool
	Age   tick.Count
}

// Self returns the player whose launcher is Me.
func (v *View) Self() *Player { return &v.Players[v.Me] }

// Partner returns the other player.
func (v *View) Partner() *Player { return &v.Players[v.Me.Other()] }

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

// StartAttempt shows a level from its beginning. The game goes on changing state in place.
func (v *View) StartAttempt(world *gravity.World, state *gravity.State) {
	v.EndAttempt()
	v.World = world
	v.State = state
	v.Attempt++
	for l := range v.Players {
		v.Players[l].Body = state.Bodies[l]
	}
}

// EndAttempt removes the level, with its result, marks and signals.
func (v *View) EndAttempt() {
	v.World = nil
	v.State = nil
	v.Confirmed = false
	v.PartnerConfirmed = false
	v.GuestRequest = ""
	for l := range v.Players {
		v.Players[l].Mark = Mark{}
		v.Players[l].Signal = false
	}
}
