package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
)

// connection is a client's TCP stream and its UDP address.
// Apart from reading the stream, it is used under the server's lock.
type connection struct {
	server          *Server
	listener        *listener
	stream          *wire.Stream
	ip              netip.Addr
	order           dialOrder
	releaseUnjoined func() // takes it off the count of connections that are in no room

	trustChecked bool
	trusted      bool         // it may join without the host's permission
	pending      *pendingJoin // set while it waits for that
	member       *member      // nil before the hello and once it is dismissed
	closeTimer   *time.Timer  // set once it is dismissed

	udpAddr      netip.AddrPort // where its token last came from
	udpTicksLeft tick.Count     // how much longer snapshots go there
	wantTCP      bool
	eventsAcked  int // how many of the round's events the client has
}

// serve reads messages until the stream ends. A panic ends only this connection.
func (c *connection) serve() {
	s := c.server
	defer c.releaseUnjoined()
	defer c.stream.Close()
	defer func() {
		panicValue := recover()
		s.locked(func() {
			if panicValue != nil {
				s.logPanic(fmt.Sprint(panicValue))
			}
			c.handleDisconnect()
		})
	}()
	s.locked(func() {
		s.connections[c] = struct{}{}
		if s.ctx.Err() != nil {
			c.dismiss(errStopped)
		}
	})
	frameLimiter := rate.NewLimiter(framesPerSecond, frameBurst)
	var inputs wire.Inputs
	for {
		message, err := c.stream.Read()
		if err == nil {
			err = c.handleMessage(message, &inputs)
		}
		if errors.Is(err, wire.ErrMalformed) {
			s.locked(func() { c.rejectMalformed(err) })
		}
		if err != nil {
			return
		}
		time.Sleep(frameLimiter.Reserve().Delay())
	}
}

// handleMessage decodes a message outside the lock, and acts on it inside. inputs is scratch space.
func (c *connection) handleMessage(message []byte, inputs *wire.Inputs) error {
	if !wire.IsJSON(message) {
		err := inputs.Decode(message)
		if err == nil {
			c.server.locked(func() { c.handleTCPInputs(inputs) })
		}
		return err
	}
	var request wire.Request
	if err := json.Unmarshal(message, &request); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	if !c.trustChecked {
		c.trustChecked = true
		c.trusted = c.checkTrust(request.Hello)
	}
	c.server.locked(func() { c.handleRequest(request) })
	return nil
}

// checkTrust may be slow, so it runs outside the lock, and not for a hello that only resumes.
func (c *connection) checkTrust(hello *wire.Hello) bool {
	trusted := c.server.config.Trusted
	if trusted == nil || c.listener.inProcess {
		return true
	}
	return hello != nil && hello.Resume == wire.Token{} && trusted(c.ip)
}

// handleRequest ignores a dismissed client, and all but the pings of one that waits for permission.
func (c *connection) handleRequest(request wire.Request) {
	if c.dismissed() {
		return
	}
	expectsHello := c.member == nil && c.pending == nil
	switch {
	case expectsHello && request.Hello == nil:
		c.rejectMalformed(wire.ErrMalformed)
	case expectsHello:
		if err := c.handleHello(request.Hello); err != nil {
			c.dismiss(err)
		}
	case request.Ping != 0:
		c.notify(wire.Notice{Pong: request.Ping})
	case c.member != nil:
		c.member.room.closeOnPanic(func() {
			if refusal := c.member.handleRequest(request); refusal != nil {
				c.notify(wire.Notice{Chat: &wire.ChatLine{Text: refusal.Error()}})
			}
		})
	}
}

func (c *connection) handleTCPInputs(inputs *wire.Inputs) {
	switch {
	case c.member != nil:
		c.wantTCP = inputs.WantTCP
		c.member.handleInputs(inputs)
	case !c.dismissed():
		c.rejectMalformed(wire.ErrMalformed)
	}
}

func (c *connection) send(message []byte) {
	c.server.stats.BytesSent += uint64(len(message))
	c.stream.Send(message)
}

func (c *connection) notify(notice wire.Notice) { c.send(wire.Encode(notice)) }

func (c *connection) rejectMalformed(err error) {
	c.server.stats.BadPackets++
	c.dismiss(fmt.Errorf(
		"the server could not read what was sent (%.200w); use the same flipfire version as it does", err))
}

// dismiss sends the client a bye with the reason, and closes the connection after closeGrace.
// Closing at once could reset it before the client has read that.
func (c *connection) dismiss(reason error) {
	c.cancelJoinRequest()
	if !c.dismissed() {
		c.notify(wire.Notice{Bye: reason.Error()})
		c.closeTimer = time.AfterFunc(closeGrace, c.stream.Close)
	}
}

func (c *connection) dismissed() bool { return c.closeTimer != nil }

// handleDisconnect forgets a connection that has failed or been closed. Its member's seat is held.
func (c *connection) handleDisconnect() {
	delete(c.server.connections, c)
	c.cancelJoinRequest()
	if c.dismissed() {
		c.closeTimer.Stop()
	}
	if m := c.member; m != nil {
		m.room.closeOnPanic(m.holdSeat)
	}
}
