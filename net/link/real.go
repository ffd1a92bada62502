package link

import (
	"context"
	"net"
	"net/netip"
	"slices"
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
func (Real) Dial(ctx context.Context, addr string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", addr)
}

// ListenPacket implements Network.
func (Real) ListenPacket(addr string) (PacketConn, error) {
	conn, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, listenError(addr, err)
	}
	socket := udpSocket{conn.(*net.UDPConn)}
	// Room for a burst from many clients. The system may grant less, which only costs packets.
	_ = socket.SetReadBuffer(2 << 20)
	return socket, nil
}

// Resolve implements Network.
func (Real) Resolve(ctx context.Context, addr string) (netip.AddrPort, error) {
	if literal, err := parse(addr); err == nil {
		return netip.AddrPortFrom(orLoopback(literal.Addr()), literal.Port()), nil
	}
	host, service, err := net.SplitHostPort(addr)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return netip.AddrPort{}, err
	}
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return netip.AddrPort{}, UnknownHost(host)
	}
	ip := slices.MinFunc(ips, func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() })
	return netip.AddrPortFrom(ip.Unmap(), uint16(port)), nil
}

func orLoopback(ip netip.Addr) netip.Addr {
	if ip.IsUnspecified() {
		return loopback
	}
	return ip
}

type udpSocket struct{ *net.UDPConn }

func (s udpSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	n, from, err := s.UDPConn.ReadFromUDPAddrPort(b)
	return n, unmapped(from), err
}
