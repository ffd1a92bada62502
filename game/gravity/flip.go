package gravity

import "flipfire/game/tick"

const (
	// flipBufferTime is how long a press in the air is kept, to take effect on landing.
	flipBufferTime tick.Count = 10
	// coyoteTime is how long a body can still flip after it has left a floor.
	coyoteTime tick.Count = 5
	// flipLockoutTime is how long presses are ignored after the partner's flip, which they would undo.
	flipLockoutTime tick.Count = 12
)

// stepFlip does one tick of flipping for b: first any flip by the partner, and then its own.
func (b *Body) stepFlip(s *State, pressed bool) {
	b.flipBuffer = max(0, b.flipBuffer-1)
	b.coyote = max(0, b.coyote-1)
	b.flipLockout = max(0, b.flipLockout-1)

	if b.appliedFlips != s.Flips {
		b.followPartnerFlip(s)
	}
	if b.Grounded || b.Waiting {
		b.coyote = coyoteTime
	}
	if pressed && b.flipLockout == 0 && b.RespawnTicks == 0 {
		b.flipBuffer = flipBufferTime
	}
	if b.flipBuffer > 0 && b.coyote > 0 {
		b.makeFlip(s)
	}
}

// makeFlip reverses gravity for both players. The partner's peer learns of it through mergeFlips.
func (b *Body) makeFlip(s *State) {
	s.Flips++
	b.applyFlip(s)
}

// followPartnerFlip turns b over for a flip that it did not make.
func (b *Body) followPartnerFlip(s *State) {
	b.applyFlip(s)
	b.flipLockout = flipLockoutTime
}

// applyFlip starts b falling in the direction that s.Flips gives.
func (b *Body) applyFlip(s *State) {
	b.appliedFlips = s.Flips
	b.FlippedAt = s.Now
	b.Waiting = false
	b.leaveFloor()
}
