package gravity

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Steer is the horizontal direction that a player holds, as the sign of X.
type Steer int8

// The directions.
const (
	GoLeft  Steer = -1
	Coast   Steer = 0
	GoRight Steer = 1
)

// Input is what a player does in one tick. Flip and Respawn are fresh presses, not held keys.
type Input struct {
	Steer         Steer
	Flip, Respawn bool
}

// DeathTime is how long a body stays dead before it respawns.
const DeathTime = tick.Second * 2 / 3

// Body is one player. Only its own peer steps it; the partner needs just the exported fields.
type Body struct {
	Physics      Physics   // its launcher's, unless it is changed
	Pos, Vel     fixed.Vec // its centre, and the change of that in a tick
	Checkpoint   fixed.Vec // where it respawns
	Deaths       int32
	RespawnTicks tick.Count // ticks left until it respawns; Pos is where it died
	Grounded     bool
	// Waiting is set from a respawn until the body is steered or gravity changes. Meanwhile it
	// neither falls nor can be harmed, so that no checkpoint can kill again and again.
	Waiting   bool
	Riding    int32      // the moving object that it stands on, counted from 1, or 0
	FlippedAt tick.Count // when gravity last changed for it

	appliedFlips uint32     // the value of Shared.Flips that it last acted on
	steppedAt    tick.Count // State.Now at its last step

	// The ticks that are left of flipBufferTime, coyoteTime and flipLockoutTime.
	flipBuffer, coyote, flipLockout tick.Count
}

// Box returns the space that b fills.
func (b *Body) Box() fixed.Box { return fixed.BoxAt(b.Pos, BodySize) }

// Respawn puts b at its checkpoint at once.
func (b *Body) Respawn() {
	b.stop()
	b.Pos = b.Checkpoint
	b.RespawnTicks = 0
	b.Waiting = true
}

// Place sets the checkpoint of a launcher's body and respawns it there, as for a playtest or a
// game that is resumed.
func (s *State) Place(l Launcher, at fixed.Vec) {
	b := &s.Bodies[l]
	b.Checkpoint = at
	b.appliedFlips = s.Flips
	b.steppedAt = s.Now
	b.Respawn()
}

func (b *Body) die() {
	b.stop()
	b.RespawnTicks = DeathTime
	b.Deaths++
}

func (b *Body) stop() {
	b.Vel = fixed.Vec{}
	b.leaveFloor()
}

// leaveFloor puts b in the air, with no flip pending and none allowed until it lands.
func (b *Body) leaveFloor() {
	b.Grounded = false
	b.Riding = 0
	b.flipBuffer = 0
	b.coyote = 0
}
