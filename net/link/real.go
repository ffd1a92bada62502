package link

import (
	"context"
	"net"
	"net/netip"
)

const (
	// readBufferBytes holds a burst from many clients.
	readBufferBytes = 2 << 20
	// writeBufferBytes holds a few of the largest datagrams. macOS refuses to send one that is
	// larger than the buffer, which there is 9,216 bytes by default.
	writeBufferBytes = 4 * MaxDatagram
)

// Real is the machine's own network.
type Real struct{}

// Listen implements Network.
func (Real) Listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, listenError(addr, err)
	}
	return listener, nil
}

// Dial implements Network.
func (r Real) Dial(ctx context.Context, addr string) (net.Conn, error) {
	addrs, err := r.Resolve(ctx, addr)
	if err != nil {
		return nil, err
	}
	dial := func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", to.String())
	}
	return TryEach(ctx, addrs, dial, func(spare net.Conn) { _ = spare.Close() })
}

// ListenPacket implements Network.
func (Real) ListenPacket(addr string) (PacketConn, error) {
	conn, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, listenError(addr, err)
	}
	socket := newUDPSocket(conn.(*net.UDPConn))
	if addr != ClientAddr && AddrPort(conn.LocalAddr()).Addr().IsUnspecified() {
		return withStickySource(socket), nil
	}
	return socket, nil
}

// udpSocket is a PacketConn on one of the machine's sockets.
type udpSocket struct{ *net.UDPConn }

func newUDPSocket(conn *net.UDPConn) udpSocket {
	// The system may grant less, which only costs packets.
	_ = conn.SetReadBuffer(readBufferBytes)
	_ = conn.SetWriteBuffer(writeBufferBytes)
	return udpSocket{conn}
}

func (s udpSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	n, from, err := s.UDPConn.ReadFromUDPAddrPort(b)
	return n, unmapped(from), err
}
