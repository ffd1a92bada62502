package gravitytest

import (
	"bytes"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"

	"flipfire/net/link"
)

// recorder keeps copies of datagrams. It is safe for concurrent use.
type recorder struct {
	mu        sync.Mutex
	datagrams [][]byte
}

func (r *recorder) record(datagram []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.datagrams = append(r.datagrams, bytes.Clone(datagram))
}

func (r *recorder) take() [][]byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	datagrams := r.datagrams
	r.datagrams = nil
	return datagrams
}

// Tap is a network that records the datagrams sent through it, and can drop them.
type Tap struct {
	link.Network
	// Via, if set, sends in place of the socket, as from another address of the machine.
	Via link.PacketConn

	muted atomic.Bool
	sent  recorder
}

// ListenPacket implements link.Network.
func (t *Tap) ListenPacket(addr string) (link.PacketConn, error) {
	conn, err := t.Network.ListenPacket(addr)
	return tappedConn{conn, t}, err
}

// Mute sets whether all that is sent is dropped. It is still recorded.
func (t *Tap) Mute(muted bool) { t.muted.Store(muted) }

// TakeSent returns the datagrams sent since the last call.
func (t *Tap) TakeSent() [][]byte { return t.sent.take() }

type tappedConn struct {
	link.PacketConn
	tap *Tap
}

func (c tappedConn) WriteToUDPAddrPort(datagram []byte, to netip.AddrPort) (int, error) {
	c.tap.sent.record(datagram)
	if c.tap.muted.Load() {
		return len(datagram), nil
	}
	if c.tap.Via != nil {
		return c.tap.Via.WriteToUDPAddrPort(datagram, to)
	}
	return c.PacketConn.WriteToUDPAddrPort(datagram, to)
}

// RawSocket lets a test send any datagram, and records those that arrive.
type RawSocket struct {
	link.PacketConn
	received recorder
}

// ListenRaw opens a RawSocket, which is closed when the test ends.
func ListenRaw(t *testing.T, network link.Network, addr string) *RawSocket {
	s := &RawSocket{PacketConn: Must(network.ListenPacket(addr))}
	t.Cleanup(func() { _ = s.Close() })
	go func() {
		buffer := make([]byte, link.MaxDatagram)
		for {
			size, _, err := s.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			s.received.record(buffer[:size])
		}
	}()
	return s
}

// Send sends a datagram, and panics if it cannot.
func (s *RawSocket) Send(datagram []byte, to netip.AddrPort) {
	Must(s.WriteToUDPAddrPort(datagram, to))
}

// TakeReceived returns the datagrams that have arrived since the last call.
func (s *RawSocket) TakeReceived() [][]byte { return s.received.take() }

// PanicValue is what the sockets of a PanickingNetwork panic with.
const PanicValue = "a test's panic"

// PanickingNetwork is a network whose sockets panic when they are read.
type PanickingNetwork struct{ link.Network }

// ListenPacket implements link.Network.
func (n PanickingNetwork) ListenPacket(addr string) (link.PacketConn, error) {
	conn, err := n.Network.ListenPacket(addr)
	return panickingConn{conn}, err
}

type panickingConn struct{ link.PacketConn }

func (panickingConn) ReadFromUDPAddrPort([]byte) (int, netip.AddrPort, error) { panic(PanicValue) }
