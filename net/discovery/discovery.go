// Package discovery announces games on the LAN and finds them, by mDNS and DNS-SD over IPv4.
package discovery

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/pion/logging"
	"github.com/pion/mdns/v2"
	"golang.org/x/net/ipv4"

	"flipfire/game/text"
)

// Service is the DNS-SD type of a game.
type Service string

// The two games.
const (
	Bikes   Service = "_flipfire-bikes._tcp"
	Gravity Service = "_flipfire-grav._udp"
)

// nameKey is the TXT entry that holds the host player's name.
const nameKey = "name"

// Host is a game that was announced. It may have ended since: only asking it tells.
type Host struct {
	// ID is the same for every address of one host.
	ID      string
	Service Service
	Name    string // printable text
	Addr    netip.AddrPort
}

// Announce answers searches for a game that listens on bound, until stop is called.
// For a loopback address it does nothing, since nobody else could join.
func Announce(service Service, name string, bound netip.AddrPort) (stop func(), err error) {
	if bound.Addr().IsLoopback() {
		return func() {}, nil
	}
	id := "flipfire-" + strings.ToLower(rand.Text()[:10])
	options := []mdns.ServerOption{
		mdns.WithLocalNames(id + ".local"),
		mdns.WithService(mdns.ServiceInstance{
			Instance: id, Service: string(service), Port: bound.Port(), Text: []mdns.TXTEntry{mdns.NewTXTString(nameKey, name)},
		}),
	}
	if !bound.Addr().IsUnspecified() {
		options = append(options, mdns.WithLocalAddress(bound.Addr().AsSlice()))
	}
	conn, err := open(options...)
	if err != nil {
		return func() {}, err
	}
	return func() { _ = conn.Close() }, nil
}

// Browse calls found, from another goroutine, for each host on this machine's subnets that it learns of until ctx ends.
func Browse(ctx context.Context, found func(Host)) error {
	own, err := net.InterfaceAddrs()
	if err != nil {
		return err
	}
	conn, err := open()
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	conn.OnServiceDiscovered(func(event mdns.ServiceEvent) {
		// The library reports every service that it hears of, such as a printer, and not only those asked for.
		if service := Service(event.Instance.Service); service != Bikes && service != Gravity {
			return
		}
		// An announcement can name any address, and the caller will go on to send to it.
		if !slices.ContainsFunc(own, func(a net.Addr) bool {
			subnet, isSubnet := a.(*net.IPNet)
			return isSubnet && subnet.Contains(event.Addr.AsSlice())
		}) {
			return
		}
		instance := event.Instance
		host := Host{instance.Instance, Service(instance.Service), text.Name(""), netip.AddrPortFrom(event.Addr.Unmap(), instance.Port)}
		for _, entry := range instance.Text {
			if entry.Key == nameKey {
				host.Name = text.Name(string(entry.Value))
			}
		}
		found(host)
	})
	for _, service := range []Service{Bikes, Gravity} {
		if err := conn.Browse(ctx, string(service)); err != nil {
			return err
		}
	}
	return nil
}

func open(options ...mdns.ServerOption) (*mdns.Conn, error) {
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.MustParseAddrPort(mdns.DefaultAddressIPv4)))
	if err != nil {
		return nil, fmt.Errorf("no LAN discovery: %w", err)
	}
	// Loopback lets two terminals on one machine find each other. The library's log would land on the game.
	options = append(options, mdns.WithIncludeLoopback(true), mdns.WithLoggerFactory(&logging.DefaultLoggerFactory{Writer: io.Discard}))
	conn, err := mdns.NewServer(ipv4.NewPacketConn(socket), nil, options...)
	if err != nil {
		_ = socket.Close()
		return nil, fmt.Errorf("no LAN discovery: %w", err)
	}
	return conn, nil
}
