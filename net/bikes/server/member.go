package server

import (
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"flipfire/game/bikes"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// member is a player or spectator in a room, connected or not. It is used under the server's lock.
type member struct {
	bikes.Person
	room     *room
	identity string
	token    wire.Token
	release  func() // takes the member off the listener's count of players
	ready    bool

	// Of the latest connection:
	ip        netip.Addr
	order     dialOrder
	inProcess bool

	conn      *connection // nil while the seat is held
	holdTimer *time.Timer // set while the seat is held

	requestLimiter, chatLimiter *rate.Limiter
	inputs                      inputBuffer
}

// seated reports whether the member is a player and not a spectator.
func (m *member) seated() bool { return m.room.match.SeatOf(m.ID) != bikes.Nobody }

// bike returns the seat of the member's bike in this round, or Nobody.
func (m *member) bike() bikes.Seat { return m.room.match.BikeOf(m.ID) }

// setReady counts only for a player, between matches.
func (m *member) setReady(ready bool) { m.ready = ready && m.seated() && !m.room.match.Phase.Live() }

// attach makes c the member's connection, and sends it the whole state of the room.
func (m *member) attach(c *connection) {
	r := m.room
	m.detach(errReplaced)
	m.conn = c
	m.ip = c.ip
	m.order = c.order
	m.inProcess = c.listener.inProcess
	m.inputs = inputBuffer{}
	c.member = m
	c.releaseUnjoined()
	c.eventsAcked = firstRecentEvent(&r.match.Round)
	welcome := wire.Welcome{You: wire.MemberID(m.ID), Token: m.token}
	for _, arena := range levels.Arenas() {
		welcome.Arenas = append(welcome.Arenas, arena.Name)
	}
	c.notify(wire.Notice{Welcome: &welcome})
	c.notify(r.arenaNotice())
	r.update()
}

// detach separates the member from its connection, which is dismissed if reason is not nil.
// If the seat is held, it stops the timer for that.
func (m *member) detach(reason error) {
	if m.conn != nil {
		m.conn.member = nil
		if reason != nil {
			m.conn.dismiss(reason)
		}
		m.conn = nil
	}
	if m.holdTimer != nil {
		m.holdTimer.Stop()
		m.holdTimer = nil
	}
}

// free releases all that the server keeps for the member outside its room.
func (m *member) free(reason error) {
	s := m.room.server
	m.detach(reason)
	m.release()
	delete(s.members, m.token)
	s.config.Log.Info("player left", "room", m.room.code, "name", m.Name)
}

// leave takes the member out of the room and its match.
func (m *member) leave(reason error) {
	r := m.room
	m.free(reason)
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.step(bikes.Leave{ID: m.ID})
	r.update()
}

func (m *member) handleInputs(inputs *wire.Inputs) {
	if inputs.RoundID != m.room.roundID() {
		return
	}
	round := &m.room.match.Round
	m.conn.eventsAcked = max(m.conn.eventsAcked, min(inputs.Events, len(round.Events)))
	if seat := m.bike(); seat != bikes.Nobody {
		m.inputs.store(inputs, round.BikeTicks[seat])
	}
}
