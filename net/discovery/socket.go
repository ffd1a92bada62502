package discovery

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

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

	interfacePollInterval = time.Second
)

var (
	groupIPv4 = netip.AddrPortFrom(netip.MustParseAddr("224.0.0.251"), mdnsPort)
	groupIPv6 = netip.AddrPortFrom(netip.MustParseAddr("ff02::fb"), mdnsPort)
)

// errInterfaceChanged is the cause with which a socket's context ends when its interface has changed or gone.
var errInterfaceChanged = errors.New("the interface changed")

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

// onEveryInterface runs handle for each interface and IP version, and again whenever the interface changes.
// Stop waits for the handlers. It fails only if there are sockets to open now and none of them opens.
func onEveryInterface(handle socketHandler) (stop func(), err error) {
	set := socketSet{handle: handle}
	if err := set.update(); err != nil && len(set.open) == 0 {
		return func() {}, fmt.Errorf("no LAN discovery: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var polling sync.WaitGroup
	polling.Go(func() {
		for {
			select {
			case <-time.After(interfacePollInterval):
				_ = set.update() // what failed is tried again
			case <-ctx.Done():
				for _, s := range set.open {
					s.close(context.Canceled)
				}
				return
			}
		}
	})
	return func() {
		cancel()
		polling.Wait()
	}, nil
}

// socketSet is the sockets that are open, each with its running handler.
type socketSet struct {
	handle socketHandler
	open   []openSocket
}

type openSocket struct {
	socket
	close func(cause error)
}

// update closes and opens sockets to match the machine's interfaces.
func (set *socketSet) update() (err error) {
	wanted := wantedSockets(link.Interfaces())
	set.open = slices.DeleteFunc(set.open, func(s openSocket) bool {
		stale := !slices.ContainsFunc(wanted, s.equal)
		if stale {
			s.close(errInterfaceChanged)
		}
		return stale
	})
	for _, s := range wanted {
		if !slices.ContainsFunc(set.open, func(open openSocket) bool { return open.equal(s) }) {
			err = errors.Join(err, set.add(s))
		}
	}
	return err
}

// wantedSockets includes loopback, so that two terminals on one machine find each other with no network.
// It leaves out point-to-point links, which are VPNs and modems and not LANs.
func wantedSockets(interfaces []link.Interface) (wanted []socket) {
	for _, iface := range interfaces {
		if iface.Flags&(net.FlagMulticast|net.FlagLoopback) == 0 || iface.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		for _, group := range []netip.AddrPort{groupIPv4, groupIPv6} {
			sameVersion := func(prefix netip.Prefix) bool { return prefix.Addr().Is4() == group.Addr().Is4() }
			if slices.ContainsFunc(iface.Prefixes, sameVersion) {
				wanted = append(wanted, socket{iface: iface, group: group})
			}
		}
	}
	return wanted
}

func (s socket) equal(other socket) bool {
	return s.group == other.group && s.iface.Index == other.iface.Index && s.iface.Name == other.iface.Name &&
		slices.Equal(s.iface.Prefixes, other.iface.Prefixes)
}

func (set *socketSet) add(s socket) error {
	conn, control, err := listenMulticast(s.iface, s.group)
	if err != nil {
		return err
	}
	packets := make(chan packet)
	s.packets = packets
	s.send = func(message dnsmessage.Message, to netip.AddrPort) {
		if data, err := message.Pack(); err == nil {
			_, _, _ = conn.WriteMsgUDPAddrPort(data, control, to)
		}
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	var running sync.WaitGroup
	running.Go(func() { receive(ctx, conn, s.iface, packets) })
	running.Go(func() {
		defer conn.Close()
		set.handle(ctx, s)
	})
	set.open = append(set.open, openSocket{s, func(cause error) {
		cancel(cause)
		running.Wait()
	}})
	return nil
}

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
