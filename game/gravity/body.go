package gravity

import (
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Steer is the way that a player pushes.
type Steer int8

// The ways to steer.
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

const (
	// DeathTime is how long a body lies dead.
	DeathTime = tick.Second * 2 / 3

	flipBuffer tick.Count = 10 // a press waits this long for a floor
	ledgeGrace tick.Count = 5  // a floor counts for this long after it is left
	flipDeaf   tick.Count = 12 // presses are ignored this long after the partner's flip, which they would undo
)

// Body is one player. Only its own peer steps it; the partner needs just the exported fields.
type Body struct {
	Physics    Physics   // its launcher's, unless it is changed
	Pos, Vel   fixed.Vec // its centre, and its change in a tick
	Checkpoint fixed.Vec
	Deaths     int32
	Dead       tick.Count // ticks left until it comes back; Pos is where it died
	Grounded   bool
	// Waiting is a body that has come back and hangs at its checkpoint, unharmed, until it
	// is steered or gravity changes. So no checkpoint can kill again and again.
	Waiting   bool
	Riding    int32      // the moving object underfoot, counted from 1, or 0
	FlippedAt tick.Count // when it last felt gravity change

	flips               uint32     // the count that it has felt
	steppedAt           tick.Count // State.Now at its last step
	buffer, grace, deaf tick.Count
}

// Box returns the space that b fills.
func (b *Body) Box() fixed.Box { return fixed.BoxAt(b.Pos, BodySize) }

// Respawn puts b at its checkpoint at once.
func (b *Body) Respawn() {
	b.halt()
	b.Pos, b.Dead, b.Waiting = b.Checkpoint, 0, true
}

// Place makes at the checkpoint of a launcher's body and puts it there, as for a
// playtest or a game that is resumed.
func (s *State) Place(l Launcher, at fixed.Vec) {
	b := &s.Bodies[l]
	b.Checkpoint, b.flips, b.steppedAt = at, s.Flips, s.Now
	b.Respawn()
}

func (b *Body) die() {
	b.halt()
	b.Dead = DeathTime
	b.Deaths++
}

func (b *Body) halt() {
	b.Vel, b.Grounded, b.Riding, b.buffer, b.grace = fixed.Vec{}, false, 0, 0, 0
}

// feel makes b notice a change of gravity.
func (b *Body) feel(s *State) {
	b.flips, b.FlippedAt = s.Flips, s.Now
	b.Grounded, b.Waiting, b.Riding, b.buffer, b.grace = false, false, 0, 0, 0
}

// flip follows the partner's flips and makes b's own.
func (b *Body) flip(s *State, pressed bool) {
	b.buffer, b.grace, b.deaf = max(0, b.buffer-1), max(0, b.grace-1), max(0, b.deaf-1)
	if b.flips != s.Flips {
		b.feel(s)
		b.deaf = flipDeaf
	}
	if b.Grounded || b.Waiting {
		b.grace = ledgeGrace
	}
	if pressed && b.deaf == 0 && b.Dead == 0 {
		b.buffer = flipBuffer
	}
	if b.buffer > 0 && b.grace > 0 {
		s.Flips++
		b.feel(s)
	}
}
