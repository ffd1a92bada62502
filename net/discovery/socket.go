package discovery

import (
	"context"
	"errors"
	"net"
	"net/netip"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"

	"flipfire/net/link"
)

const (
	mdnsPort = 5353
	// maxMessageBytes and hopLimit are from RFC 6762, sections 17 and 11.
	maxMessageBytes = 9000
	hopLimit        = 255
)

var (
	groupIPv4 = netip.AddrPortFrom(netip.MustParseAddr("224.0.0.251"), mdnsPort)
	groupIPv6 = netip.AddrPortFrom(netip.MustParseAddr("ff02::fb"), mdnsPort)
)

// packet is a message from a machine on the socket's interface.
type packet struct {
	dnsmessage.Message
	from netip.AddrPort
}

// socket is port 5353 on one interface, for one IP version.
type socket struct {
	iface   link.Interface
	group   netip.AddrPort
	packets <-chan packet
	send    func(message dnsmessage.Message, to netip.AddrPort) // a failure is a lost packet
}

// socketHandler uses a socket until ctx ends. It may still send then.
type socketHandler func(ctx context.Context, s socket)

// listenMulticast joins group on iface, sharing the port with the machine's other mDNS programs, which
// also receive what it sends. Control is the control message to send with.
func listenMulticast(iface link.Interface, group netip.AddrPort) (conn *net.UDPConn, control []byte, err error) {
	network := "udp6"
	if group.Addr().Is4() {
		network = "udp4"
	}
	system := &net.Interface{Index: iface.Index, Name: iface.Name, Flags: iface.Flags}
	conn, err = net.ListenMulticastUDP(network, system, net.UDPAddrFromAddrPort(group))
	if err != nil {
		return nil, nil, err
	}
	// Without these options other machines are still reached.
	if group.Addr().Is6() {
		options := ipv6.NewPacketConn(conn)
		_ = options.SetMulticastLoopback(true)
		_ = options.SetMulticastHopLimit(hopLimit)
		return conn, nil, nil
	}
	options := ipv4.NewPacketConn(conn)
	_ = options.SetMulticastLoopback(true)
	_ = options.SetMulticastTTL(hopLimit)
	if iface.Flags&net.FlagLoopback != 0 {
		// Linux would send from 0.0.0.0, or from another interface's address.
		control = (&ipv4.ControlMessage{Src: net.IPv4(127, 0, 0, 1)}).Marshal()
	}
	return conn, control, nil
}

// receive passes on the messages whose source is on one of iface's subnets, until conn is closed.
// The socket also gets those of other interfaces, and unicast from anywhere.
func receive(ctx context.Context, conn *net.UDPConn, iface link.Interface, packets chan<- packet) {
	buffer := make([]byte, maxMessageBytes)
	for {
		size, from, err := conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || !iface.Contains(from.Addr()) {
			continue
		}
		p := packet{from: from}
		if p.Unpack(buffer[:size]) != nil || p.OpCode != 0 || p.RCode != 0 {
			continue
		}
		select {
		case packets <- p:
		case <-ctx.Done():
		}
	}
}
