package server

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"flipfire/net/admit"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// listener is one address that the server listens on.
type listener struct {
	tcp       net.Listener
	udp       link.PacketConn
	limiter   *admit.Limiter // counts the players who join here
	inProcess bool
}

// Listen serves addr on network, TCP and UDP on one port number, until Close. It returns
// the address bound. A server can listen on any number of networks.
func (s *Server) Listen(network link.Network, addr string) (netip.AddrPort, error) {
	return s.listen(network, addr, &listener{limiter: s.config.Limiter})
}

// ListenInProcess is Listen for players in this process. They do not count against Config.Limiter,
// need no permission, and never time out.
func (s *Server) ListenInProcess(network link.Network, addr string) (netip.AddrPort, error) {
	return s.listen(network, addr, &listener{limiter: admit.NewLimiter(admit.Limits{}), inProcess: true})
}

func (s *Server) listen(network link.Network, addr string, l *listener) (netip.AddrPort, error) {
	if err := l.bind(network, addr); err != nil {
		return netip.AddrPort{}, err
	}
	context.AfterFunc(s.ctx, func() {
		_ = l.tcp.Close()
		_ = l.udp.Close()
	})
	s.goroutines.Go(func() { s.acceptConnections(l) })
	s.goroutines.Go(func() { s.readDatagrams(l) })
	return link.AddrPort(l.tcp.Addr()), nil
}

// bind opens both sockets. It retries, because with port 0 the number that TCP picks may be taken for UDP.
func (l *listener) bind(network link.Network, addr string) (err error) {
	const tries = 5
	for range tries {
		l.tcp, err = network.Listen(addr)
		if err != nil {
			return err
		}
		l.udp, err = network.ListenPacket(link.AddrPort(l.tcp.Addr()).String())
		if err == nil {
			return nil
		}
		_ = l.tcp.Close()
	}
	return err
}

func (s *Server) acceptConnections(l *listener) {
	for {
		conn, err := l.tcp.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			s.config.Log.Warn("cannot accept a bikes connection", "error", err)
			time.Sleep(acceptRetryDelay)
			continue
		}
		ip := link.AddrPort(conn.RemoteAddr()).Addr()
		release, err := s.unjoined.Enter(ip)
		if err != nil {
			_ = conn.Close()
			continue
		}
		c := &connection{
			server:          s,
			listener:        l,
			stream:          wire.NewStream(conn, wire.MaxRequest),
			ip:              ip,
			order:           dialOrder{accepted: s.accepted.Add(1)},
			releaseUnjoined: release,
		}
		c.stream.InProcess = l.inProcess
		s.goroutines.Go(c.serve)
	}
}

func (s *Server) readDatagrams(l *listener) {
	buffer := make([]byte, wire.MaxDatagram+1)
	var inputs wire.Inputs
	for {
		size, from, err := l.udp.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			err = inputs.Decode(buffer[:size])
		}
		s.mu.Lock()
		if m := s.members[inputs.Token]; err == nil && m != nil && m.conn.matchesSource(l, from) {
			m.conn.udpAddr = from
			m.conn.udpTicksLeft = udpTimeout
			m.room.closeOnPanic(func() { m.handleInputs(&inputs) })
		} else {
			s.stats.BadPackets++
		}
		s.mu.Unlock()
	}
}

// matchesSource reports whether a datagram came to c's listener from c's IP address; c may be nil.
// A datagram's source can be forged, so a token alone would let a player send snapshots to a third party.
func (c *connection) matchesSource(l *listener, from netip.AddrPort) bool {
	return c != nil && c.listener == l && c.ip.WithZone("") == from.Addr().WithZone("")
}
