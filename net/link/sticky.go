package link

import (
	"bytes"
	"net"
	"net/netip"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// maxStickyPeers bounds the peers whose source address a socket remembers. One that
// has been forgotten is remembered again with its next packet.
const maxStickyPeers = 4096

// stickySocket is a socket on a wildcard address that sends to each peer from the address that the peer
// sent to. The system would pick one by the route, and the peer's firewall would not take that for a reply.
type stickySocket struct {
	udpSocket
	ipv6  bool // the socket's family; it then receives IPv4 too
	peers *lru.Cache[netip.AddrPort, stickySource]

	readMu  sync.Mutex
	control []byte // the buffer for a read's control message
}

// stickySource is a local address in the form of control messages.
type stickySource struct {
	received []byte // as it came with the peer's packet, so that a repeat need not be parsed
	send     []byte
}

// withStickySource wraps socket in a stickySocket. On a system that does not report a packet's
// destination, it returns socket unchanged.
func withStickySource(socket udpSocket) PacketConn {
	s := &stickySocket{udpSocket: socket, ipv6: AddrPort(socket.LocalAddr()).Addr().Is6()}
	var err error
	if s.ipv6 {
		s.control = ipv6.NewControlMessage(ipv6.FlagDst)
		err = ipv6.NewPacketConn(socket.UDPConn).SetControlMessage(ipv6.FlagDst, true)
	} else {
		s.control = ipv4.NewControlMessage(ipv4.FlagDst)
		err = ipv4.NewPacketConn(socket.UDPConn).SetControlMessage(ipv4.FlagDst, true)
	}
	if err != nil {
		return socket
	}
	s.peers, _ = lru.New[netip.AddrPort, stickySource](maxStickyPeers) // only a size below 1 fails
	return s
}

func (s *stickySocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	s.readMu.Lock()
	defer s.readMu.Unlock()
	size, controlSize, _, from, err := s.ReadMsgUDPAddrPort(b, s.control)
	if err != nil {
		return 0, netip.AddrPort{}, err
	}
	from = unmapped(from)
	received := s.control[:controlSize]
	if known, _ := s.peers.Get(from); !bytes.Equal(known.received, received) {
		s.peers.Add(from, stickySource{received: bytes.Clone(received), send: sourceControl(s.destination(received))})
	}
	return size, from, nil
}

// destination returns the address that a packet was sent to, or nil if its control message does not say.
func (s *stickySocket) destination(control []byte) net.IP {
	if s.ipv6 {
		var message ipv6.ControlMessage
		_ = message.Parse(control)
		return message.Dst
	}
	var message ipv4.ControlMessage
	_ = message.Parse(control)
	return message.Dst
}

// sourceControl returns the control message that sends a packet from source.
func sourceControl(source net.IP) []byte {
	if source.To4() != nil {
		return (&ipv4.ControlMessage{Src: source}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: source}).Marshal()
}

func (s *stickySocket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if source, known := s.peers.Peek(to); known {
		if size, _, err := s.WriteMsgUDPAddrPort(b, source.send, to); err == nil {
			return size, nil
		}
		s.peers.Remove(to) // the machine has lost the address, or it was one for broadcast
	}
	return s.UDPConn.WriteToUDPAddrPort(b, to)
}
