package server

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// member is a person in a room, connected or not. It is used under the server's lock.
type member struct {
	wire.Member
	room     *room
	identity string
	token    wire.Token
	release  func()

	// Of the latest connection:
	ip        netip.Addr
	latest    dialOrder
	inProcess bool

	conn *connection // nil while Away
	hold *time.Timer // set while Away

	requests, chat *rate.Limiter
	pilot          pilot
}

// attach makes c the member's connection, and tells it everything.
func (m *member) attach(c *connection) {
	r := m.room
	m.detach(errReplaced)
	m.conn = c
	m.ip = c.ip
	m.latest = c.order
	m.inProcess = c.door.inProcess
	m.Away = false
	m.pilot = pilot{}
	c.member = m
	c.known()
	c.events = len(r.round.Events)
	for c.events > 0 && r.round.Events[c.events-1].Fired > r.round.Now-joinHistory {
		c.events--
	}
	welcome := wire.Welcome{You: m.ID, Token: m.token}
	for _, arena := range levels.Arenas() {
		welcome.Arenas = append(welcome.Arenas, arena.Name)
	}
	c.notify(wire.Notice{Welcome: &welcome})
	c.notify(wire.Notice{Arena: (*wire.Arena)(r.arena)})
	r.changed()
}

// detach parts the member from its connection, or ends the wait for one.
func (m *member) detach(why error) {
	if m.conn != nil {
		m.conn.member = nil
		if why != nil {
			m.conn.dismiss(why)
		}
	}
	if m.hold != nil {
		m.hold.Stop()
	}
	m.conn, m.hold = nil, nil
}

// drop holds the place of a member whose connection has gone.
func (m *member) drop() {
	r := m.room
	m.detach(nil)
	m.Away = true
	m.Ready = false
	var hold *time.Timer
	hold = time.AfterFunc(wire.SeatHoldTime, func() {
		r.server.locked(func() {
			if m.hold == hold {
				r.guard(func() { m.leave(errSeatLost) })
			}
		})
	})
	m.hold = hold
	r.server.config.Log.Info("player dropped", "room", r.code, "name", m.Name)
	r.changed()
}

// forget frees all that the server holds for the member.
func (m *member) forget(why error) {
	m.detach(why)
	m.release()
	delete(m.room.server.members, m.token)
	m.room.server.config.Log.Info("player left", "room", m.room.code, "name", m.Name)
}

func (m *member) leave(why error) {
	r := m.room
	m.forget(why)
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.dismount(m)
	r.changed()
}

func (m *member) request(request wire.Request) {
	r := m.room
	switch {
	case request.Leave:
		m.leave(errLeft)
	case request.Pause != nil: // it disturbs nobody else, and a refusal to resume would strand the player
		if len(r.members) == 1 {
			r.pauseAsked = *request.Pause
			r.announceMatch()
		}
	case !m.requests.Allow():
		m.tell(errors.New("that was too many changes at once; try again"))
	case request.Chat != "":
		m.say(request.Chat)
	case request.Ready != nil:
		m.Ready = *request.Ready && m.Seat != bikes.Nobody && !r.match.Phase.Live()
		r.changed()
	case request.Setup == nil && request.Remove == 0 && !request.Restart: // from a later version
	case m != r.owner():
		m.tell(errors.New("only the room's owner can do that"))
	case request.Setup != nil:
		m.tell(r.changeSetup(*request.Setup))
	case request.Remove != 0:
		r.remove(request.Remove)
	case r.enoughRiders():
		r.startMatch()
	default:
		m.tell(errors.New("a match needs two bikes; add a bot or wait for a player"))
	}
}

func (m *member) say(line string) {
	if !m.chat.Allow() {
		m.tell(errors.New("you are chatting too fast; wait a moment"))
	} else if line = text.Clean(line, wire.MaxChat); line != "" {
		m.room.broadcast(wire.Notice{Chat: &wire.ChatLine{From: m.Name, Text: line}})
	}
}

// tell shows the member alone why a request was refused, if it was.
func (m *member) tell(refusal error) {
	if refusal != nil {
		m.conn.notify(wire.Notice{Chat: &wire.ChatLine{Text: refusal.Error()}})
	}
}

// changeSetup returns everyone to the waiting room, unready, since they agreed to other terms.
func (r *room) changeSetup(setup wire.Setup) error {
	if r.match.Phase.Live() {
		return errors.New("the settings cannot change during a match; wait for its end")
	}
	before := r.arena
	if err := r.configure(setup); err != nil {
		return err
	}
	r.stopMatch()
	if r.arena != before {
		r.broadcast(wire.Notice{Arena: (*wire.Arena)(r.arena)})
	}
	r.changed()
	return nil
}

func (r *room) remove(id wire.MemberID) {
	if m := r.find(func(m *member) bool { return m.ID == id && m != r.owner() }); m != nil {
		out := removal{identity: m.identity, at: time.Now()}
		if m.ip != r.owner().ip {
			out.ip = m.ip
		}
		r.removed = append(r.removed[max(0, len(r.removed)+1-maxRemoved):], out)
		m.leave(errRemoved)
	}
}

func (m *member) takeInputs(inputs *wire.Inputs) {
	r := m.room
	if inputs.RoundID != r.match.RoundID {
		return
	}
	m.conn.events = max(m.conn.events, min(inputs.Events, len(r.round.Events)))
	if m.riding() {
		m.pilot.store(inputs, r.round.Clocks[m.Seat])
	}
}

// riding reports whether the member has a bike in this round.
func (m *member) riding() bool { return m.Seat != bikes.Nobody && m.room.riders[m.Seat] == m }
