package server

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/netip"

	"golang.org/x/time/rate"

	"flipfire/game/bikes"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// codeLetters leaves out vowels, so that no code is a word, and characters that are easily misread.
const codeLetters = "BCDFGHJKMNPQRSTVWXYZ23456789"

// chooseRoom returns the room that a newcomer from ip asks for, and opens it if need be.
func (s *Server) chooseRoom(join wire.Join, ip netip.Addr) (*room, error) {
	switch {
	case join.Code != "":
		r := s.roomByCode(join.Code)
		if err := s.config.Limiter.CountCodeAttempt(ip, r != nil); err != nil {
			return nil, err
		}
		if r == nil {
			code := text.Clean(join.Code, 2*wire.CodeLength)
			return nil, fmt.Errorf("no room has the code %q; check it with whoever gave it to you", code)
		}
		return r, nil
	case join.Create != nil && join.Spectate:
		return nil, errors.New("a spectator cannot make a room; join as a player")
	case join.Create != nil:
		return s.openRoom(&room{private: join.Private}, *join.Create)
	case s.main != nil && !join.Quick:
		return s.main, nil
	case join.Spectate:
		if r := s.fullestRoom(func(r *room) bool { return !r.private && r.running() }); r != nil {
			return r, nil
		}
		return nil, errNothingToWatch
	}
	return s.quickRoom()
}

// quickRoom returns a room where a newcomer can play within moments.
func (s *Server) quickRoom() (*room, error) {
	joinable := func(r *room) bool { return r.match.CanDropIn() && r.joinLimiter.Tokens() >= 1 }
	if r := s.fullestRoom(joinable); r != nil {
		return r, nil
	}
	settings := wire.DefaultSettings()
	settings.Arena = levels.Arenas()[s.random.IntN(len(levels.Arenas()))].Name
	return s.openRoom(&room{quick: true}, wire.Setup{Settings: settings})
}

// fullestRoom returns the room with the most players of those that match, or nil.
func (s *Server) fullestRoom(matches func(*room) bool) (best *room) {
	for _, r := range s.rooms {
		if matches(r) && (best == nil || r.match.SeatsTaken() > best.match.SeatsTaken()) {
			best = r
		}
	}
	return best
}

func (s *Server) roomByCode(code string) *room {
	return s.fullestRoom(func(r *room) bool { return r.code == code })
}

// openRoom sets up r, in which only private and quick may be set, and adds it to the server.
func (s *Server) openRoom(r *room, setup wire.Setup) (*room, error) {
	if len(s.rooms) >= maxRooms {
		return nil, errTooManyRooms
	}
	r.server = s
	r.match = bikes.NewMatch(bikes.Rules{Arena: levels.Arenas()[0]})
	if err := r.configure(setup); err != nil {
		return nil, err
	}
	r.joinLimiter = rate.NewLimiter(joinsPerSecond, joinBurst)
	r.scene.Shots = make([]bikes.ShotView, 0, bikes.MaxShots)
	r.ticksToSnapshot = tick.Count(s.random.IntN(int(wire.SendTicks)))
	r.code = s.unusedCode()
	s.rooms = append(s.rooms, r)
	return r, nil
}

func (s *Server) unusedCode() string {
	for {
		code := make([]byte, wire.CodeLength)
		_, _ = rand.Read(code) // it never fails
		for i, b := range code {
			code[i] = codeLetters[int(b)%len(codeLetters)]
		}
		if s.roomByCode(string(code)) == nil {
			return string(code)
		}
	}
}
