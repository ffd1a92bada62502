package linktest

import (
	"bytes"
	"fmt"
	"net"
	"net/netip"
	"sync"

	"flipfire/net/link"
)

// queuedDatagrams is how many datagrams wait for a stalled process. Later ones are lost.
const queuedDatagrams = 512

type datagram struct {
	from    netip.AddrPort
	payload []byte
}

// socket is a UDP socket that follows its machine to a new address.
type socket struct {
	machine *Machine
	queue   chan datagram
	closed  chan struct{}

	mu    sync.Mutex
	bound link.PacketConn
}

// ListenPacket implements link.Network.
func (m *Machine) ListenPacket(addr string) (link.PacketConn, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	bound, err := m.memory.Host(m.ip).ListenPacket(addr)
	if err != nil {
		return nil, err
	}
	s := &socket{
		machine: m,
		queue:   make(chan datagram, queuedDatagrams),
		closed:  make(chan struct{}),
		bound:   bound,
	}
	m.sockets[s] = true
	go s.receive(bound)
	return s, nil
}

func (s *socket) current() link.PacketConn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bound
}

// rebind moves the socket to the same port of another address.
func (s *socket) rebind(network link.Network) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	port := link.AddrPort(s.bound.LocalAddr()).Port()
	bound, err := network.ListenPacket(fmt.Sprint(":", port))
	if err != nil {
		return err
	}
	old := s.bound
	s.bound = bound
	go s.receive(bound)
	return old.Close()
}

func (s *socket) receive(bound link.PacketConn) {
	buffer := make([]byte, link.MaxDatagram)
	for {
		size, from, err := bound.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		if s.machine.outageLeft() > 0 {
			continue
		}
		select {
		case s.queue <- datagram{from, bytes.Clone(buffer[:size])}:
		default:
		}
	}
}

func (s *socket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case d := <-s.queue:
		s.machine.AwaitRunning()
		return copy(b, d.payload), d.from, nil
	case <-s.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (s *socket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if s.machine.outageLeft() > 0 || s.machine.stallLeft() > 0 {
		return len(b), nil
	}
	return s.current().WriteToUDPAddrPort(b, to)
}

func (s *socket) LocalAddr() net.Addr { return s.current().LocalAddr() }

func (s *socket) Close() error {
	s.machine.mu.Lock()
	defer s.machine.mu.Unlock()
	if s.machine.sockets[s] {
		delete(s.machine.sockets, s)
		close(s.closed)
	}
	return s.current().Close()
}
