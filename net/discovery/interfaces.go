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

	"flipfire/net/link"
)

const interfacePollInterval = time.Second

// errInterfaceChanged is the cause with which a socket's context ends when its interface has changed or gone.
var errInterfaceChanged = errors.New("the interface changed")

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
		isOpen := slices.ContainsFunc(set.open, func(open openSocket) bool { return open.equal(s) })
		if !isOpen {
			err = errors.Join(err, set.add(s))
		}
	}
	return err
}

// wantedSockets includes loopback, so that two terminals on one machine find each other with no network.
// It leaves out point-to-point links, which are VPNs and modems and not LANs.
func wantedSockets(interfaces []link.Interface) (wanted []socket) {
	for _, iface := range interfaces {
		canMulticast := iface.Flags&(net.FlagMulticast|net.FlagLoopback) != 0
		if !canMulticast || iface.Flags&net.FlagPointToPoint != 0 {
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

// add opens s and starts its handler.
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
	closeSocket := func(cause error) {
		cancel(cause)
		running.Wait()
	}
	set.open = append(set.open, openSocket{socket: s, close: closeSocket})
	return nil
}
