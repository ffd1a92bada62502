// Package link is the one interface to the network, with three implementations:
// the machine's sockets ([Real]), a network inside the process ([Memory]), and a wrapper that adds
// delay and loss to either ([Impair]). The last two block only on channels, so they run in virtual time.
package link

import (
	"context"
	"net"
	"net/netip"
)

// Network is one host's access to TCP and UDP. Addresses are "host:port", and port 0
// picks a free one. It is safe for concurrent use; callers close what they open.
type Network interface {
	Listen(addr string) (net.Listener, error)
	// Dial connects to the first of addr's addresses that accepts.
	Dial(ctx context.Context, addr string) (net.Conn, error)
	// ListenPacket opens a UDP socket. On a wildcard address, what it sends to a peer leaves from
	// the address that the peer last sent to. See also ClientAddr.
	ListenPacket(addr string) (PacketConn, error)
	// Resolve returns the one or more addresses that addr stands for, in the order in which to try them.
	Resolve(ctx context.Context, addr string) ([]netip.AddrPort, error)
}

// ClientAddr makes ListenPacket open a socket on a free port for the side that sends first.
// The system picks the source address of each packet, so the socket follows a change of network.
const ClientAddr = ""

// PacketConn is a UDP socket. IPv4 senders are never reported as mapped IPv6.
// A write does not block or keep its bytes. Close makes a read fail with net.ErrClosed.
type PacketConn interface {
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error)
	LocalAddr() net.Addr
	Close() error
}

// MaxDatagram is the size of a buffer that holds any UDP payload.
const MaxDatagram = 64 << 10
