package server

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"flipfire/game/text"
	"flipfire/net/admit"
	"flipfire/net/bikes/wire"
)

// JoinRequest is somebody at an untrusted address who waits for Answer.
type JoinRequest struct {
	ID       RequestID
	Name     string // safe to show
	Addr     netip.Addr
	Spectate bool
}

// Question returns who asks and why permission is needed, as a sentence for the host.
func (r JoinRequest) Question() string {
	action := "join"
	if r.Spectate {
		action = "watch"
	}
	return fmt.Sprintf("%s at %s, outside your network, asks to %s.", r.Name, r.Addr, action)
}

// RequestID tells join requests apart. None is used twice.
type RequestID uint64

// pendingJoin is a JoinRequest that has not ended. It is used under the server's lock.
type pendingJoin struct {
	JoinRequest
	hello  *wire.Hello
	expiry *time.Timer
	// conn is nil for a client that cannot wait. Once admitted, it has until expiry to join again.
	conn     *connection
	admitted bool
}

// JoinRequest returns the oldest request that has no answer, if there is one.
func (s *Server) JoinRequest() (JoinRequest, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.findPending(func(p *pendingJoin) bool { return !p.admitted }); p != nil {
		return p.JoinRequest, true
	}
	return JoinRequest{}, false
}

// Answer admits or refuses a request. It does nothing to one that was withdrawn or has expired.
func (s *Server) Answer(id RequestID, admitted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.findPending(func(p *pendingJoin) bool { return p.ID == id && !p.admitted })
	if p == nil {
		return
	}
	s.requestLimits.Answered(p.Addr, admitted)
	switch {
	case !admitted:
		s.endPending(p, admit.ErrRefused)
	case p.conn == nil:
		p.admitted = true
		p.expiry.Reset(wire.AnswerTimeout)
	default:
		s.endPending(p, p.conn.joinRoom(p.hello))
	}
}

func (s *Server) findPending(matches func(*pendingJoin) bool) *pendingJoin {
	if i := slices.IndexFunc(s.pending, matches); i >= 0 {
		return s.pending[i]
	}
	return nil
}

// endPending forgets a request. If refusal is not nil, it dismisses the client that waits.
func (s *Server) endPending(p *pendingJoin, refusal error) {
	p.expiry.Stop()
	s.pending = slices.DeleteFunc(s.pending, func(other *pendingJoin) bool { return other == p })
	if p.conn == nil {
		return
	}
	p.conn.pending = nil
	if refusal != nil {
		p.conn.dismiss(refusal)
	}
}

// cancelJoinRequest ends the connection's request, if it has one.
func (c *connection) cancelJoinRequest() {
	if c.pending != nil {
		c.server.endPending(c.pending, nil)
	}
}

// askHost makes a newcomer wait for Answer. It looks at no room, so its errors reveal nothing about any.
func (c *connection) askHost(hello *wire.Hello) error {
	s := c.server
	name := text.Name(hello.Name)
	earlier := s.findPending(func(p *pendingJoin) bool { return admit.SameAddress(p.Addr, c.ip) })
	switch {
	case earlier != nil && earlier.admitted && earlier.Name == name:
		s.endPending(earlier, nil)
		return c.joinRoom(hello)
	case earlier != nil:
		return errAlreadyPending
	case len(s.pending) >= maxPendingJoins:
		return errTooManyPending
	}
	if err := s.requestLimits.Count(c.ip); err != nil {
		return err
	}
	s.lastRequest++
	request := JoinRequest{ID: s.lastRequest, Name: name, Addr: c.ip, Spectate: hello.Spectate}
	p := &pendingJoin{JoinRequest: request, hello: hello}
	p.expiry = time.AfterFunc(wire.AnswerTimeout, func() {
		s.locked(func() {
			if slices.Contains(s.pending, p) {
				s.endPending(p, errAnswerTimeout)
			}
		})
	})
	s.pending = append(s.pending, p)
	if !hello.CanWait {
		return errJoinAgainLater
	}
	p.conn = c
	c.pending = p
	c.notify(wire.Notice{Pending: true})
	return nil
}
