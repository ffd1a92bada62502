package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/time/rate"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// Why a client is refused or dismissed, as sentences for the player.
var (
	errStopped   = errors.New("the server has stopped; join again when it is back")
	errFault     = errors.New("the room was closed by a fault in the server; join another")
	errSeatLost  = errors.New("your seat is no longer held; join again")
	errReplaced  = errors.New("your seat was taken over by a newer connection of yours")
	errRemoved   = errors.New("the room's owner removed you; join another room")
	errBarred    = errors.New("the room's owner has just removed someone at your address; wait five minutes or join another room")
	errBusy      = errors.New("too many people are coming and going in that room; try again in a moment")
	errRestless  = errors.New("your connection dropped too often; join again")
	errLeft      = errors.New("you have left the room")
	errDeserted  = errors.New("all the players have left; join another room")
	errListed    = errors.New("that is the whole list")
	errRoomFull  = errors.New("the room is full; watch as a spectator or join another")
	errCrowded   = errors.New("the room has no place for another spectator; try again later")
	errNoMatch   = errors.New("nobody is playing in a public room, so there is nothing to watch; join as a player")
	errManyRooms = errors.New("the server has no space for another room; join one from its list")
)

// codeLetters leaves out vowels, so that no code is a word, and those that are misread.
const codeLetters = "BCDFGHJKMNPQRSTVWXYZ23456789"

func (c *connection) greet(hello *wire.Hello) {
	var err error
	switch {
	case hello.Version != wire.Version:
		err = fmt.Errorf("the server speaks protocol version %d and you speak %d; use the same flipfire version on both sides",
			wire.Version, hello.Version)
	case len(hello.Identity) > maxIdentity:
		err = fmt.Errorf("the identity is too long; use at most %d bytes", maxIdentity)
	case hello.List && !c.trusted:
		c.notify(wire.Notice{Listing: c.server.anonymousListing()})
		err = errListed
	case hello.List:
		if c.server.listed == nil {
			c.server.listed = wire.Encode(wire.Notice{Listing: c.server.listing()})
		}
		c.send(c.server.listed)
		err = errListed
	default:
		err = c.enter(hello)
	}
	if err != nil {
		c.dismiss(err)
	}
}

// enter gives the client back its seat, or finds it a new one.
func (c *connection) enter(hello *wire.Hello) error {
	s := c.server
	hello.Code = strings.ToUpper(strings.TrimSpace(hello.Code))
	c.order.attempt = hello.Attempt
	m := s.members[hello.Resume]
	if m != nil && c.order.before(m.latest) {
		return errReplaced
	}
	if m == nil {
		m = s.heldSeat(hello)
	}
	if m == nil && !c.door.inProcess {
		m = s.seatOfRestarted(hello, c.ip)
	}
	switch {
	case m != nil:
		return c.resume(m, hello.Paused)
	case hello.Resume != wire.Token{}:
		return errSeatLost
	case !c.trusted:
		return c.askHost(hello)
	}
	return c.joinRoom(hello)
}

func (c *connection) resume(m *member, paused bool) error {
	if !m.requests.Allow() {
		m.room.guard(func() { m.leave(errRestless) })
		return errRestless
	}
	m.room.pauseAsked = paused
	m.room.guard(func() { m.attach(c) })
	return nil
}

// joinRoom gives a newcomer a place in the room that hello asks for.
func (c *connection) joinRoom(hello *wire.Hello) error {
	leave, err := c.door.gate.Enter(c.ip)
	if err != nil {
		return err
	}
	r, err := c.chooseRoom(hello.Join)
	if err == nil {
		err = r.refusal(hello, c.ip)
	}
	if err != nil {
		leave()
		return err
	}
	r.guard(func() { r.admit(hello, leave).attach(c) })
	return nil
}

// heldSeat returns the dropped member that hello comes back as. One who wants to be
// somewhere else gives the seat up.
func (s *Server) heldSeat(hello *wire.Hello) *member {
	for _, m := range s.members {
		if m.conn != nil || m.identity == "" || m.identity != hello.Identity {
			continue
		}
		if m.isAskedFor(hello) {
			return m
		}
		m.room.guard(func() { m.leave(errLeft) })
	}
	return nil
}

// seatOfRestarted returns the held seat of a native player whose program was restarted, and so lost its secrets.
// They are known by address and name. That proves little, so a private room also needs its code.
func (s *Server) seatOfRestarted(hello *wire.Hello, ip netip.Addr) *member {
	if hello.Resume != (wire.Token{}) {
		return nil
	}
	for _, m := range s.members {
		samePlayer := !m.inProcess && m.ip == ip && m.Name == text.Name(hello.Name)
		sameRoom := hello.Code == m.room.code || m.room == s.main && !hello.Quick || m.room.quick && s.main == nil
		if m.conn == nil && samePlayer && sameRoom && m.isAskedFor(hello) {
			return m
		}
	}
	return nil
}

// isAskedFor reports whether hello asks for no other room or role than the member has.
func (m *member) isAskedFor(hello *wire.Hello) bool {
	sameRole := hello.Spectate == (m.Seat == bikes.Nobody)
	return hello.Create == nil && sameRole && (hello.Code == "" || hello.Code == m.room.code)
}

func (c *connection) chooseRoom(join wire.Join) (*room, error) {
	s := c.server
	switch {
	case join.Code != "":
		r := s.roomCalled(join.Code)
		if err := s.config.Limiter.CountCodeAttempt(c.ip, r != nil); err != nil {
			return nil, err
		}
		if r == nil {
			return nil, fmt.Errorf("no room has the code %q; check it with whoever gave it to you", text.Clean(join.Code, 2*wire.CodeLength))
		}
		return r, nil
	case join.Create != nil && join.Spectate:
		return nil, errors.New("a spectator cannot make a room; join as a player")
	case join.Create != nil:
		r, err := s.openRoom(*join.Create)
		if err == nil {
			r.private = join.Private
		}
		return r, err
	case s.main != nil && !join.Quick:
		return s.main, nil
	case join.Spectate:
		if r := s.fullest(func(r *room) bool { return !r.private && r.running() }); r != nil {
			return r, nil
		}
		return nil, errNoMatch
	}
	return s.quickRoom()
}

// quickRoom returns a room where a newcomer can ride within moments.
func (s *Server) quickRoom() (*room, error) {
	if r := s.fullest((*room).welcoming); r != nil {
		return r, nil
	}
	settings := wire.DefaultSettings()
	settings.Arena = levels.Arenas()[s.random.IntN(len(levels.Arenas()))].Name
	r, err := s.openRoom(wire.Setup{Settings: settings})
	if err == nil {
		r.quick = true
	}
	return r, err
}

func (s *Server) fullest(suits func(*room) bool) (best *room) {
	for _, r := range s.rooms {
		if suits(r) && (best == nil || r.seated() > best.seated()) {
			best = r
		}
	}
	return best
}

func (s *Server) roomCalled(code string) *room {
	return s.fullest(func(r *room) bool { return r.code == code })
}

func (s *Server) openRoom(setup wire.Setup) (*room, error) {
	if len(s.rooms) >= maxRooms {
		return nil, errManyRooms
	}
	r := &room{server: s, arena: levels.Arenas()[0], match: wire.Match{Phase: wire.Waiting, Winner: bikes.Nobody}}
	if err := r.configure(setup); err != nil {
		return nil, err
	}
	r.arrivals = rate.NewLimiter(arrivalsPerSecond, arrivalBurst)
	r.scene.Shots = make([]bikes.ShotView, 0, bikes.MaxFlying)
	r.sendIn = tick.Count(s.random.IntN(int(wire.SendTicks)))
	for r.code == "" || s.roomCalled(r.code) != nil {
		code := make([]byte, wire.CodeLength)
		_, _ = rand.Read(code) // it never fails
		for i, b := range code {
			code[i] = codeLetters[int(b)%len(codeLetters)]
		}
		r.code = string(code)
	}
	s.rooms = append(s.rooms, r)
	return r, nil
}

func (s *Server) listing() *wire.Listing {
	rooms := []wire.RoomSummary{}
	for _, r := range s.rooms {
		if r.private {
			continue
		}
		summary := wire.RoomSummary{
			Code: r.code, Arena: r.arena.Name, Players: r.seated(), Seats: r.settings.Seats, Playing: r.match.Phase.Live(),
		}
		if owner := r.owner(); owner != nil {
			summary.Owner = owner.Name
		}
		rooms = append(rooms, summary)
	}
	// Fuller rooms come first, but full ones last.
	slices.SortStableFunc(rooms, func(a, b wire.RoomSummary) int {
		return cmp.Or(a.Players/a.Seats-b.Players/b.Seats, b.Players-a.Players)
	})
	return &wire.Listing{Main: s.main != nil, Players: s.players(), Rooms: rooms[:min(len(rooms), maxListed)]}
}
