package transport

import (
	"errors"
	"fmt"
	"iter"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"flipfire/net/link"
)

// QueueLength is how many packets can wait for the next tick. Any more are dropped.
const QueueLength = 256

// Socket sends datagrams, and receives them as packets of type P. It reads and decodes on a
// goroutine of its own, so that bad packets never delay a tick.
//
// Its methods are for the game's goroutine, except those that say that a DecodeFunc may call them.
type Socket[P any] struct {
	conn     link.PacketConn
	queue    chan *P
	spare    sync.Pool // of *P
	reader   sync.WaitGroup
	panicErr atomic.Pointer[error]
	closed   bool

	received, dropped atomic.Int64
	sent              int64
	largest           int
}

// DecodeFunc decodes a datagram into p, and reports whether to queue it. It runs on the socket's
// goroutine, must not keep the datagram, and counts what it drops. P may hold an earlier packet,
// whose slices it can reuse.
type DecodeFunc[P any] func(datagram []byte, from netip.AddrPort, p *P) (queue bool)

// NewSocket returns a socket that owns conn. It receives nothing until StartReading is called.
func NewSocket[P any](conn link.PacketConn) *Socket[P] {
	return &Socket[P]{
		conn:  conn,
		queue: make(chan *P, QueueLength),
		spare: sync.Pool{New: func() any { return new(P) }},
	}
}

// StartReading passes each datagram of up to maxSize bytes to decode, until Close. Call it once.
func (s *Socket[P]) StartReading(maxSize int, decode DecodeFunc[P]) {
	s.reader.Go(func() {
		defer s.recoverPanic()
		s.readLoop(maxSize, decode)
	})
}

func (s *Socket[P]) readLoop(maxSize int, decode DecodeFunc[P]) {
	buffer := make([]byte, maxSize+1) // the extra byte reveals a datagram that is too long
	for {
		size, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		s.received.Add(int64(max(0, size)))
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || size > maxSize {
			s.CountDropped(1)
			continue
		}
		p := s.spare.Get().(*P)
		if decode(buffer[:size], from, p) {
			s.enqueue(p)
		} else {
			s.spare.Put(p)
		}
	}
}

func (s *Socket[P]) enqueue(p *P) {
	select {
	case s.queue <- p:
	default:
		s.CountDropped(1)
		s.spare.Put(p)
	}
}

func (s *Socket[P]) recoverPanic() {
	if panicValue := recover(); panicValue != nil {
		err := fmt.Errorf("the game was ended by a bug in flipfire (%v); start it again", panicValue)
		s.panicErr.Store(&err)
	}
}

// Err returns an error once the reading goroutine has panicked. The game should end with it,
// and the other games in the process go on.
func (s *Socket[P]) Err() error {
	if err := s.panicErr.Load(); err != nil {
		return *err
	}
	return nil
}

// Drain yields the packets that were queued when it began, and never blocks. Each is valid until the next.
func (s *Socket[P]) Drain() iter.Seq[*P] {
	return func(yield func(*P) bool) {
		for range len(s.queue) {
			p := <-s.queue
			more := yield(p)
			s.spare.Put(p)
			if !more {
				return
			}
		}
	}
}

// Queue returns the waiting packets, for a caller that blocks in place of calling Drain.
// A DecodeFunc may call it, to read its length.
func (s *Socket[P]) Queue() <-chan *P { return s.queue }

// Send sends a datagram. A failure is treated as packet loss, which both protocols allow for.
func (s *Socket[P]) Send(datagram []byte, to netip.AddrPort) {
	_, _ = s.conn.WriteToUDPAddrPort(datagram, to)
	s.sent += int64(len(datagram))
	s.largest = max(s.largest, len(datagram))
}

// Reply answers a request whose source address may be forged. To prevent amplification, it drops
// a reply that is longer than the request. Replies do not count as sent. A DecodeFunc may call it.
func (s *Socket[P]) Reply(datagram []byte, to netip.AddrPort, requestSize int) {
	if len(datagram) > requestSize {
		s.CountDropped(1)
		return
	}
	_, _ = s.conn.WriteToUDPAddrPort(datagram, to)
}

// CountDropped adds to Traffic.Dropped. A DecodeFunc may call it.
func (s *Socket[P]) CountDropped(n int) { s.dropped.Add(int64(n)) }

// Traffic returns what has been sent and received so far.
func (s *Socket[P]) Traffic() Traffic {
	return Traffic{Sent: s.sent, Received: s.received.Load(), Largest: s.largest, Dropped: s.dropped.Load()}
}

// LocalAddr returns the address that the socket is bound to.
func (s *Socket[P]) LocalAddr() netip.AddrPort { return link.AddrPort(s.conn.LocalAddr()) }

// Close frees the port and waits for the reading goroutine to end. It may be called again.
func (s *Socket[P]) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	err := s.conn.Close()
	s.reader.Wait()
	return err
}
