package peer

import (
	"errors"
	"fmt"
	"iter"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"flipfire/net/link"
)

var spareMessages = sync.Pool{New: func() any { return new(received) }}

// socket reads and parses on a goroutine of its own, so that rubbish never costs a tick.
type socket struct {
	conn  link.PacketConn
	queue chan *received
	done  chan struct{}
	// fault is set if reading has panicked, which ends this game alone of the many that a process may hold.
	fault atomic.Pointer[error]
	// only, if valid, makes this the socket of a game with the original client at that address.
	only   netip.Addr
	status atomic.Pointer[Status] // what a probe is told; nil unless hosting
	token  atomic.Pointer[string] // of the pairing; nil if there has been none
	// trusted is the host's Options.Trusted, if it has one.
	trusted atomic.Pointer[func(netip.Addr) bool]

	received, dropped atomic.Int64
	sent              int64
	largest           int
	closed            bool
}

func openSocket(network link.Network, addr string, only netip.Addr) (*socket, error) {
	conn, err := network.ListenPacket(addr)
	if err != nil {
		return nil, err
	}
	s := &socket{conn: conn, only: only, queue: make(chan *received, queueLength), done: make(chan struct{})}
	go s.read()
	return s, nil
}

func (s *socket) read() {
	defer close(s.done)
	defer func() {
		if fault := recover(); fault != nil {
			s.fault.Store(new(fmt.Errorf("the game was ended by a fault in flipfire (%v); start it again", fault)))
		}
	}()
	p, limit := parser{classic: s.only.IsValid()}, MaxDatagram
	if p.classic {
		limit = link.MaxDatagram
	}
	buffer := make([]byte, limit+1)
	var reply draft
	for {
		size, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		s.received.Add(int64(max(0, size)))
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil || size > limit || p.classic && from.Addr().WithZone("") != s.only.WithZone(""):
			s.dropped.Add(1)
		default:
			if r := spareMessages.Get().(*received); !s.accept(&p, buffer[:size], from, r, &reply) {
				spareMessages.Put(r)
			}
		}
	}
}

// accept reports whether it has put r in the queue.
func (s *socket) accept(p *parser, data []byte, from netip.AddrPort, r *received, reply *draft) bool {
	skipped, err := p.parse(data, r)
	s.dropped.Add(int64(skipped))
	if err != nil {
		s.dropped.Add(1)
		return false
	}
	r.from, r.at = from, time.Now()
	if trusted := s.trusted.Load(); trusted != nil && (r.Hello != nil || r.Probe != "") {
		r.untrusted = !(*trusted)(from.Addr())
	}
	if status := s.status.Load(); status != nil && r.Probe != "" && r.Status == nil {
		if r.untrusted {
			status = &Status{Version: status.Version, Players: status.Players}
		}
		s.reply(reply.whole(message{Probe: r.Probe, Status: status}, 0), r)
		return false
	}
	room := strangersQueue // so that a flood of theirs cannot crowd out the partner
	if token := s.token.Load(); p.classic || token != nil && r.Token == *token {
		room = queueLength
	}
	if len(s.queue) >= room {
		s.dropped.Add(1)
		return false
	}
	s.queue <- r
	return true
}

// arrivals yields what was queued when it began. Each is valid until the next.
func (s *socket) arrivals() iter.Seq[*received] {
	return func(yield func(*received) bool) {
		for range len(s.queue) {
			r := <-s.queue
			more := yield(r)
			spareMessages.Put(r)
			if !more {
				return
			}
		}
	}
}

// send treats a failure as a loss, which the protocol mends or reports as silence.
func (s *socket) send(datagram []byte, to netip.AddrPort) {
	_, _ = s.conn.WriteToUDPAddrPort(datagram, to)
	s.sent, s.largest = s.sent+int64(len(datagram)), max(s.largest, len(datagram))
}

// reply answers an address that may be forged, and so never with more than it sent.
func (s *socket) reply(datagram []byte, to *received) {
	if len(datagram) > to.size {
		s.dropped.Add(1)
		return
	}
	_, _ = s.conn.WriteToUDPAddrPort(datagram, to.from)
}

func (s *socket) traffic() Traffic {
	return Traffic{Sent: s.sent, Received: s.received.Load(), Largest: s.largest, Dropped: s.dropped.Load()}
}

// close may be called again.
func (s *socket) close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	err := s.conn.Close()
	<-s.done
	return err
}
