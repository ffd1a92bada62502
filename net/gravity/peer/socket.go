package peer

import (
	"net/netip"
	"sync/atomic"
	"time"

	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

// socket adds to a transport.Socket the work that this protocol does on the reading goroutine:
// parsing, answering probes, and limiting the packets that lack the token.
type socket struct {
	*transport.Socket[received]

	// The game's goroutine sets these two for the reader.
	status atomic.Pointer[Status] // the reply to a probe; nil unless hosting
	token  atomic.Pointer[string] // of the latest pairing; nil if there has been none

	// Only the reader uses these.
	trusted func(netip.Addr) bool // Options.Trusted; may be nil
	decoder transport.Decoder
	builder packetBuilder
}

// newSocket takes over conn and starts to read from it.
func newSocket(conn link.PacketConn, trusted func(netip.Addr) bool) *socket {
	s := &socket{Socket: transport.NewSocket[received](conn), trusted: trusted}
	s.StartReading(MaxDatagram, s.decode)
	return s
}

// dial opens a socket from which to reach a host. For one on loopback it binds only loopback.
func dial(network link.Network, host netip.AddrPort) (*socket, error) {
	local := link.ClientAddr
	if ip := host.Addr(); ip.IsLoopback() && ip.Is4() {
		local = "127.0.0.1:0"
	} else if ip.IsLoopback() {
		local = "[::1]:0"
	}
	conn, err := network.ListenPacket(local)
	if err != nil {
		return nil, err
	}
	return newSocket(conn, nil), nil
}

// decode is the socket's transport.DecodeFunc.
func (s *socket) decode(datagram []byte, from netip.AddrPort, r *received) (queue bool) {
	if err := r.parse(&s.decoder, datagram); err != nil {
		s.CountDropped(1)
		return false
	}
	r.from = from
	r.at = time.Now()
	if s.trusted != nil && (r.Hello != nil || r.Probe != "") {
		r.untrusted = !s.trusted(from.Addr())
	}
	if status := s.status.Load(); status != nil && r.Probe != "" && r.Status == nil {
		s.answerProbe(r, *status)
		return false
	}
	token := s.token.Load()
	hasToken := token != nil && r.Token == *token
	if !hasToken && len(s.Queue()) >= maxQueuedWithoutToken {
		s.CountDropped(1)
		return false
	}
	return true
}

func (s *socket) answerProbe(r *received, status Status) {
	if r.untrusted {
		status = Status{Version: status.Version, Players: status.Players}
	}
	s.Reply(s.builder.HeaderOnly(message{Probe: r.Probe, Status: &status}, 0), r.from, r.size)
}
