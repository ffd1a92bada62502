package link

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"
)

// Conditions describe a bad link. The zero value is a perfect one.
type Conditions struct {
	RTT    time.Duration // half of it each way
	Jitter time.Duration // each trip takes up to this much more or less, which reorders packets
	// Loss and Duplicate are chances from 0 to 1, for each packet in each direction.
	// On TCP a loss stalls the stream until the segment would have been sent again.
	Loss, Duplicate float64
	BlockUDP        bool // as a firewall might
	Seed            uint64
}

const (
	// retransmitDelay is how much longer than a round trip TCP takes to resend a lost segment.
	retransmitDelay = 100 * time.Millisecond
	// lingerTime is how long a closed stream tries to deliver what was written to it.
	lingerTime = time.Second
	// maxSegmentsInFlight bounds one direction of a stream, as TCP's window does.
	maxSegmentsInFlight = 256
)

// Impair returns network with the conditions applied, in both directions, to the
// connections that it dials and to its UDP sockets. Impair one side of a link only.
// What is still on its way out at Close is sent at once.
func Impair(network Network, c Conditions) Network {
	if c == (Conditions{Seed: c.Seed}) { // a perfect link
		return network
	}
	return &impaired{Network: network, conditions: c, random: rand.New(rand.NewPCG(c.Seed, 0))}
}

type impaired struct {
	Network
	conditions Conditions

	mu     sync.Mutex
	random *rand.Rand
}

// drawImpairment decides at random what happens to one packet.
func (n *impaired) drawImpairment() (delay time.Duration, lost, duplicated bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	c := n.conditions
	jitter := time.Duration((2*n.random.Float64() - 1) * float64(c.Jitter))
	delay = max(0, c.RTT/2+jitter)
	lost = n.random.Float64() < c.Loss
	duplicated = n.random.Float64() < c.Duplicate
	return delay, lost, duplicated
}

// sleep waits for d, or until closed is closed.
func sleep(d time.Duration, closed <-chan struct{}) {
	select {
	case <-time.After(d):
	case <-closed:
	}
}

func (n *impaired) Dial(ctx context.Context, addr string) (net.Conn, error) {
	sleep(n.conditions.RTT, ctx.Done())
	conn, err := n.Network.Dial(ctx, addr)
	if err != nil {
		return nil, err
	}
	near, far := newStream(conn.LocalAddr(), conn.RemoteAddr())
	go n.relay(far, conn, near.closed)
	go func() {
		<-near.closed
		_ = conn.SetWriteDeadline(time.Now().Add(lingerTime))
	}()
	go n.relay(conn, far, near.closed)
	return near, nil
}

// relay copies one direction of a stream, late but in order, and closes to at its end.
// Once flush is closed, nothing more is delayed.
func (n *impaired) relay(to, from net.Conn, flush <-chan struct{}) {
	type segment struct {
		due     time.Time
		payload []byte
	}
	inFlight := make(chan segment, maxSegmentsInFlight)
	go func() {
		for s := range inFlight {
			sleep(time.Until(s.due), flush)
			_, _ = to.Write(s.payload) // the other direction's read reports a broken connection
		}
		_ = to.Close()
	}()
	defer close(inFlight)
	buffer := make([]byte, 4<<10)
	for {
		size, err := from.Read(buffer)
		if err != nil {
			return
		}
		delay, lost, _ := n.drawImpairment()
		if lost {
			delay += n.conditions.RTT + retransmitDelay
		}
		inFlight <- segment{time.Now().Add(delay), bytes.Clone(buffer[:size])}
	}
}

type impairedSocket struct {
	PacketConn
	network *impaired
	inbox   inbox
	closed  chan struct{}

	mu       sync.Mutex // keeps transmit from adding to inFlight after Close
	inFlight sync.WaitGroup
}

func (n *impaired) ListenPacket(addr string) (PacketConn, error) {
	conn, err := n.Network.ListenPacket(addr)
	if err != nil {
		return nil, err
	}
	s := &impairedSocket{PacketConn: conn, network: n, inbox: newInbox(), closed: make(chan struct{})}
	go s.receive()
	return s, nil
}

func (s *impairedSocket) receive() {
	buffer := make([]byte, MaxDatagram)
	for {
		size, from, err := s.PacketConn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			d := datagram{from, bytes.Clone(buffer[:size])}
			s.transmit(func() { s.inbox.put(d) })
		}
	}
}

// transmit calls deliver after a packet's delay: once, twice if it is duplicated, or never if it is lost.
func (s *impairedSocket) transmit(deliver func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delay, lost, duplicated := s.network.drawImpairment()
	if lost || s.network.conditions.BlockUDP || isClosed(s.closed) {
		return
	}
	s.inFlight.Go(func() {
		sleep(delay, s.closed)
		deliver()
		if duplicated {
			sleep(s.network.conditions.Jitter, s.closed)
			deliver()
		}
	})
}

func (s *impairedSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	return s.inbox.take(b, s.closed)
}

func (s *impairedSocket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	payload := bytes.Clone(b)
	s.transmit(func() { _, _ = s.PacketConn.WriteToUDPAddrPort(payload, to) })
	return len(b), nil
}

func (s *impairedSocket) Close() error {
	s.mu.Lock()
	if !isClosed(s.closed) {
		close(s.closed)
	}
	s.mu.Unlock()
	s.inFlight.Wait()
	return s.PacketConn.Close()
}
