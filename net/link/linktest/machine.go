// Package linktest is a machine on an in-memory network that tests can interrupt as real ones are:
// by an outage, by a stopped process and by a change of address. It works in virtual time.
package linktest

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"time"

	"flipfire/net/link"
)

// Machine is a link.Network whose sockets all listen on the wildcard address. It is safe for concurrent use.
type Machine struct {
	link.Network // at the first address; it only resolves
	memory       *link.Memory

	mu           sync.Mutex
	ip           netip.Addr
	outageUntil  time.Time
	stalledUntil time.Time
	sockets      map[*socket]bool
}

// NewMachine returns the machine at ip.
func NewMachine(memory *link.Memory, ip netip.Addr) *Machine {
	return &Machine{Network: memory.Host(ip), memory: memory, ip: ip, sockets: map[*socket]bool{}}
}

// IP returns the machine's present address.
func (m *Machine) IP() netip.Addr {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.ip
}

// StartOutage starts an outage. Datagrams are lost in both directions. TCP data and new connections wait for its end.
func (m *Machine) StartOutage(length time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.outageUntil = time.Now().Add(length)
}

// Stall starts a time in which the machine's process sends and reads nothing. What arrives is
// queued, as by the system. The caller stops the process's own loop with AwaitRunning.
func (m *Machine) Stall(length time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stalledUntil = time.Now().Add(length)
}

// Move changes the machine's address. UDP sockets keep their ports. TCP connections go silent
// without closing, and TCP listeners stay at the old address.
func (m *Machine) Move(ip netip.Addr) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ip = ip
	for s := range m.sockets {
		if err := s.rebind(m.memory.Host(ip)); err != nil {
			return err
		}
	}
	return nil
}

// AwaitRunning blocks while the process is stalled.
func (m *Machine) AwaitRunning() {
	for wait := m.stallLeft(); wait > 0; wait = m.stallLeft() {
		time.Sleep(wait)
	}
}

func (m *Machine) stallLeft() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Until(m.stalledUntil)
}

func (m *Machine) outageLeft() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Until(m.outageUntil)
}

// awaitConnected blocks during an outage or a stall. It reports false if cancel is closed first.
func (m *Machine) awaitConnected(cancel <-chan struct{}) bool {
	for {
		wait := max(m.outageLeft(), m.stallLeft())
		if wait <= 0 {
			return true
		}
		select {
		case <-time.After(wait):
		case <-cancel:
			return false
		}
	}
}

// Dial implements link.Network.
func (m *Machine) Dial(ctx context.Context, addr string) (net.Conn, error) {
	if !m.awaitConnected(ctx.Done()) {
		return nil, ctx.Err()
	}
	conn, err := m.memory.Host(m.IP()).Dial(ctx, addr)
	if err != nil {
		return nil, err
	}
	return m.newConn(conn), nil
}

// Listen implements link.Network. During an outage or a stall, connections wait in the backlog.
func (m *Machine) Listen(addr string) (net.Listener, error) {
	inner, err := m.memory.Host(m.IP()).Listen(addr)
	if err != nil {
		return nil, err
	}
	return listener{inner, m}, nil
}

type listener struct {
	net.Listener
	machine *Machine
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.machine.awaitConnected(nil)
	return l.machine.newConn(conn), nil
}
