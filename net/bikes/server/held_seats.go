package server

import (
	"cmp"
	"net/netip"
	"time"

	"flipfire/game/text"
	"flipfire/net/bikes/wire"
)

// holdSeat keeps the seat and score of a member whose connection has gone, for wire.SeatHoldTime.
// The match is not told: to it, the player only presses no keys.
func (m *member) holdSeat() {
	r := m.room
	m.detach(nil)
	m.ready = false
	var timer *time.Timer
	timer = time.AfterFunc(wire.SeatHoldTime, func() {
		r.server.locked(func() {
			if m.holdTimer == timer {
				r.closeOnPanic(func() { m.leave(errSeatLost) })
			}
		})
	})
	m.holdTimer = timer
	r.server.config.Log.Info("player dropped", "room", r.code, "name", m.Name)
	r.update()
}

// resumeSeat makes c the connection of an existing member.
func (c *connection) resumeSeat(m *member, paused bool) error {
	if !m.requestLimiter.Allow() {
		m.room.closeOnPanic(func() { m.leave(errTooManyReconnects) })
		return errTooManyReconnects
	}
	m.room.pauseRequested = paused
	m.room.closeOnPanic(func() { m.attach(c) })
	return nil
}

// claimSeatByIdentity returns the disconnected member with hello's identity, or nil.
// If hello asks for another room or role, that member's seat is given up.
func (s *Server) claimSeatByIdentity(hello *wire.Hello) *member {
	for _, m := range s.members {
		if m.conn != nil || m.identity == "" || m.identity != hello.Identity {
			continue
		}
		if m.matchesJoin(hello.Join) {
			return m
		}
		m.room.closeOnPanic(func() { m.leave(errLeft) })
	}
	return nil
}

// heldSeatByAddress returns the disconnected member with hello's address and name, or nil. It is for a
// native client that was restarted, and so lost its token and identity. Address and name prove little,
// so a private room also needs its code.
func (s *Server) heldSeatByAddress(hello *wire.Hello, ip netip.Addr) *member {
	if hello.Resume != (wire.Token{}) {
		return nil
	}
	for _, m := range s.members {
		samePlayer := !m.inProcess && m.ip == ip && m.Name == text.Name(hello.Name)
		wantsMain := m.room == s.main && !hello.Quick
		wantsQuick := m.room.quick && s.main == nil
		sameRoom := hello.Code == m.room.code || wantsMain || wantsQuick
		if m.conn == nil && samePlayer && sameRoom && m.matchesJoin(hello.Join) {
			return m
		}
	}
	return nil
}

// matchesJoin reports whether join asks for no other room or role than the member has.
func (m *member) matchesJoin(join wire.Join) bool {
	sameRole := join.Spectate == !m.seated()
	return join.Create == nil && sameRole && (join.Code == "" || join.Code == m.room.code)
}

// dialOrder ranks the connections of one session. A stopped server or a slow path
// can deliver the hello of one that the client gave up after that of its successor.
type dialOrder struct {
	attempt  int // from the hello; 0 from a client that does not count
	accepted uint64
}

func (o dialOrder) before(other dialOrder) bool {
	return cmp.Or(cmp.Compare(o.attempt, other.attempt), cmp.Compare(o.accepted, other.accepted)) < 0
}
