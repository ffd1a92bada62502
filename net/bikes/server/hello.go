package server

import (
	"fmt"
	"strings"

	"flipfire/net/bikes/wire"
)

// handleHello answers a connection's first message. If it returns an error, the client is dismissed with that.
func (c *connection) handleHello(hello *wire.Hello) error {
	switch {
	case hello.Version != wire.Version:
		return fmt.Errorf("the server speaks protocol version %d and you speak %d; "+
			"use the same flipfire version on both sides", wire.Version, hello.Version)
	case len(hello.Identity) > maxIdentity:
		return fmt.Errorf("the identity is too long; use at most %d bytes", maxIdentity)
	case hello.List && !c.trusted:
		c.notify(wire.Notice{Listing: c.server.anonymousListing()})
		return errListingSent
	case hello.List:
		c.send(c.server.encodedListing())
		return errListingSent
	}
	return c.resumeOrJoin(hello)
}

// resumeOrJoin gives the client back its seat, or finds it a new one.
func (c *connection) resumeOrJoin(hello *wire.Hello) error {
	s := c.server
	hello.Code = strings.ToUpper(strings.TrimSpace(hello.Code))
	c.order.attempt = hello.Attempt
	m := s.members[hello.Resume]
	if m != nil && c.order.before(m.order) {
		return errReplaced
	}
	if m == nil {
		m = s.claimSeatByIdentity(hello)
	}
	if m == nil && !c.listener.inProcess {
		m = s.heldSeatByAddress(hello, c.ip)
	}
	switch {
	case m != nil:
		return c.resumeSeat(m, hello.Paused)
	case hello.Resume != wire.Token{}:
		return errSeatLost
	case !c.trusted:
		return c.askHost(hello)
	}
	return c.joinRoom(hello)
}

// joinRoom gives a newcomer a place in the room that hello asks for.
func (c *connection) joinRoom(hello *wire.Hello) error {
	release, err := c.listener.limiter.Enter(c.ip)
	if err != nil {
		return err
	}
	r, err := c.server.chooseRoom(hello.Join, c.ip)
	if err == nil {
		err = r.allowJoin(hello, c.ip)
	}
	if err != nil {
		release()
		return err
	}
	r.closeOnPanic(func() { r.addMember(hello, release).attach(c) })
	return nil
}
