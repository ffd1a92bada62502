package rooms

import (
	"time"

	"flipfire/net/admit"
	"flipfire/net/bikes/wire"
	"flipfire/net/gravity/peer"
)

// holdLimits caps the held seats. One seat for each key is no limit, because keys cost nothing to make.
var holdLimits = admit.Limits{Players: 512, PerAddress: 64}

// Seat is what a user needs to return to a game.
type Seat struct {
	// Gravity is the user's side of a game, still open. It gets no ticks while it is held, so the
	// partner sees the user as lost. It is nil for a seat in Bikes.
	Gravity peer.Peer
	// Bikes is the request that leads back into the room, where the Bikes server holds the seat itself.
	Bikes wire.Join
}

func (s Seat) release() {
	if s.Gravity != nil {
		_ = s.Gravity.Close() // nobody is left to tell of an error
	}
}

// hold is a seat whose user has dropped.
type hold struct {
	seat         Seat
	expiry       *time.Timer
	releaseLimit func() // takes it off the hub's holdLimiter
}

// HoldSeat keeps a seat for wire.SeatHoldTime, in place of any other that is held for the user's key,
// and then closes its game. It returns false for a user with no SSH key, who could not be recognised,
// and when too many seats are held. The caller must then close the game.
func (u *User) HoldSeat(seat Seat) bool {
	if u.key == "" {
		return false
	}
	u.releaseHeldSeat()
	uncount, err := u.hub.holdLimiter.Enter(u.addr)
	if err != nil {
		return false
	}
	u.hub.mu.Lock()
	defer u.hub.mu.Unlock()
	held := &hold{seat: seat, releaseLimit: uncount}
	held.expiry = time.AfterFunc(wire.SeatHoldTime, func() { u.hub.expire(u.key, held) })
	u.hub.holds[u.key] = held
	return true
}

// HasHeldSeat reports whether a seat is held for the user's key.
func (u *User) HasHeldSeat() bool {
	u.hub.mu.Lock()
	defer u.hub.mu.Unlock()
	return u.hub.holds[u.key] != nil
}

// TakeHeldSeat returns the seat that is held for the user's key, if there is one. Its game is then the caller's.
func (u *User) TakeHeldSeat() (Seat, bool) {
	u.hub.mu.Lock()
	defer u.hub.mu.Unlock()
	held := u.hub.holds[u.key]
	if held == nil {
		return Seat{}, false
	}
	delete(u.hub.holds, u.key)
	if !held.expiry.Stop() {
		return Seat{}, false // the timer has fired, and is about to release it
	}
	held.releaseLimit()
	return held.seat, true
}

func (u *User) releaseHeldSeat() {
	if seat, found := u.TakeHeldSeat(); found {
		seat.release()
	}
}

func (h *Hub) expire(key string, held *hold) {
	h.mu.Lock()
	if h.holds[key] == held {
		delete(h.holds, key)
	}
	h.mu.Unlock()
	held.releaseLimit()
	held.seat.release()
}
