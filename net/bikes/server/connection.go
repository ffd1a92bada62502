package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"flipfire/game/tick"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// connection is a client's TCP stream, and what the server knows of its way back by UDP.
// Apart from reading the stream, it is used under the server's lock.
type connection struct {
	server *Server
	door   *door
	stream *wire.Stream
	ip     netip.Addr
	known  func() // takes it off the count of strangers
	order  dialOrder

	greeted bool         // its first request has been read
	trusted bool         // it may join without the host's permission
	pending *pendingJoin // set while it waits for that
	member  *member      // nil before the hello and after the goodbye
	goodbye *time.Timer  // set once it is dismissed

	udp      netip.AddrPort // where its token last came from
	udpTicks tick.Count     // how much longer snapshots go there
	wantTCP  bool
	events   int // how many of the round's events it has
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

func (s *Server) accept(d *door) {
	for {
		conn, err := d.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			s.config.Log.Warn("cannot accept a bikes connection", "error", err)
			time.Sleep(acceptRetry)
			continue
		}
		ip := link.AddrPort(conn.RemoteAddr()).Addr()
		known, err := s.strangers.Enter(ip)
		if err != nil {
			_ = conn.Close()
			continue
		}
		c := &connection{server: s, door: d, stream: wire.NewStream(conn, wire.MaxRequest), ip: ip, known: known}
		c.stream.InProcess = d.inProcess
		c.order.accepted = s.accepted.Add(1)
		s.running.Go(c.serve)
	}
}

// locked runs work under the server's lock, which a panic does not leave held.
func (s *Server) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

func (c *connection) serve() {
	s := c.server
	defer c.known()
	defer c.stream.Close()
	defer func() {
		fault := recover()
		s.locked(func() {
			if fault != nil {
				s.report(fmt.Sprint(fault))
			}
			c.end()
		})
	}()
	s.locked(func() {
		if s.connections[c] = struct{}{}; s.ctx.Err() != nil {
			c.dismiss(errStopped)
		}
	})
	frames := rate.NewLimiter(framesPerSecond, frameBurst)
	var inputs wire.Inputs
	for {
		message, err := c.stream.Read()
		if err == nil {
			err = c.handle(message, &inputs)
		}
		if errors.Is(err, wire.ErrMalformed) {
			s.locked(func() { c.reject(err) })
		}
		if err != nil {
			return
		}
		time.Sleep(frames.Reserve().Delay())
	}
}

// handle decodes a message outside the lock, and acts on it inside.
func (c *connection) handle(message []byte, inputs *wire.Inputs) error {
	if !wire.IsJSON(message) {
		err := inputs.Decode(message)
		if err == nil {
			c.server.locked(func() { c.takeInputs(inputs) })
		}
		return err
	}
	var request wire.Request
	if err := json.Unmarshal(message, &request); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	if !c.greeted {
		c.greeted = true
		c.trusted = c.checkTrust(request.Hello)
	}
	c.server.locked(func() { c.takeRequest(request) })
	return nil
}

// checkTrust may be slow, so it runs outside the lock, and not for a hello that only resumes.
func (c *connection) checkTrust(hello *wire.Hello) bool {
	trusted := c.server.config.Trusted
	if trusted == nil || c.door.inProcess {
		return true
	}
	return hello != nil && hello.Resume == wire.Token{} && trusted(c.ip)
}

func (c *connection) takeRequest(request wire.Request) {
	first := c.member == nil && c.pending == nil
	switch {
	case c.goodbye != nil:
	case first && request.Hello == nil:
		c.reject(wire.ErrMalformed)
	case first:
		c.greet(request.Hello)
	case request.Ping != 0:
		c.notify(wire.Notice{Pong: request.Ping})
	case c.pending != nil: // it can only wait or hang up
	default:
		m := c.member
		m.room.guard(func() { m.request(request) })
	}
}

// takeInputs is for those that come over TCP.
func (c *connection) takeInputs(inputs *wire.Inputs) {
	switch {
	case c.member != nil:
		c.wantTCP = inputs.WantTCP
		c.member.takeInputs(inputs)
	case c.goodbye == nil:
		c.reject(wire.ErrMalformed)
	}
}

// receive takes the datagrams that come to a door.
func (s *Server) receive(d *door) {
	buffer := make([]byte, wire.MaxDatagram+1)
	var inputs wire.Inputs
	for {
		size, from, err := d.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		good := err == nil && inputs.Decode(buffer[:size]) == nil
		s.mu.Lock()
		if m := s.members[inputs.Token]; good && m != nil && m.conn.vouchesFor(d, from) {
			m.conn.udp, m.conn.udpTicks = from, udpPatience
			m.room.guard(func() { m.takeInputs(&inputs) })
		} else {
			s.stats.BadPackets++
		}
		s.mu.Unlock()
	}
}

// vouchesFor reports whether a datagram came the way that c did. Its source can be forged,
// so a token alone would let a player aim snapshots at a stranger.
func (c *connection) vouchesFor(d *door, from netip.AddrPort) bool {
	return c != nil && c.door == d && c.ip.WithZone("") == from.Addr().WithZone("")
}

func (c *connection) send(message []byte) {
	c.server.stats.BytesSent += uint64(len(message))
	c.stream.Send(message)
}

func (c *connection) notify(notice wire.Notice) { c.send(wire.Encode(notice)) }

func (c *connection) reject(fault error) {
	c.server.stats.BadPackets++
	c.dismiss(fmt.Errorf("the server could not read what was sent (%.200w); use the same flipfire version as it does", fault))
}

// dismiss tells the client why it must go. Closing at once could reset the connection
// before it has read that, so it has a moment to hang up first.
func (c *connection) dismiss(why error) {
	c.withdraw()
	if c.goodbye == nil {
		c.notify(wire.Notice{Bye: why.Error()})
		c.goodbye = time.AfterFunc(goodbyeTime, c.stream.Close)
	}
}

// end forgets a connection that has failed or hung up. Its member's seat is held.
func (c *connection) end() {
	delete(c.server.connections, c)
	c.withdraw()
	if c.goodbye != nil {
		c.goodbye.Stop()
	}
	if m := c.member; m != nil {
		m.room.guard(m.drop)
	}
}
