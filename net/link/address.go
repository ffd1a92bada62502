package link

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// WithPort turns an address as people type it (a name, IPv4 or IPv6, with or without
// a port) into "host:port". The host may be empty, as in ":7337".
func WithPort(typed string, defaultPort uint16) (string, error) {
	typed = strings.TrimSpace(typed)
	port := strconv.Itoa(int(defaultPort))
	if ip, err := netip.ParseAddr(strings.Trim(typed, "[]")); err == nil {
		return net.JoinHostPort(ip.String(), port), nil
	}
	if addr, err := netip.ParseAddrPort(typed); err == nil {
		return addr.String(), nil
	}
	if parsed, err := url.Parse("//" + typed); err == nil && parsed.Host == typed && typed != "" {
		if parsed.Port() != "" {
			port = parsed.Port()
		}
		if _, err := strconv.ParseUint(port, 10, 16); err == nil && !strings.Contains(parsed.Hostname(), ":") {
			return net.JoinHostPort(parsed.Hostname(), port), nil
		}
	}
	return "", fmt.Errorf("%q is not an address; write a host name or an IP address, with :%d after it or not", typed, defaultPort)
}

// AddrPort returns the IP address and port of either end of a TCP or UDP socket.
func AddrPort(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String())
	return unmapped(parsed)
}

func unmapped(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}

// Reachable returns the addresses to give a friend for a socket of this machine that
// listens on bound, the likeliest first. It is never empty.
func Reachable(bound netip.AddrPort) []netip.AddrPort {
	if !bound.Addr().IsUnspecified() {
		return []netip.AddrPort{bound}
	}
	var found []netip.AddrPort
	own, _ := net.InterfaceAddrs() // with none, loopback is all that there is to offer
	for _, network := range own {
		if prefix, err := netip.ParsePrefix(network.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			found = append(found, netip.AddrPortFrom(prefix.Addr(), bound.Port()))
		}
	}
	if found == nil {
		return []netip.AddrPort{netip.AddrPortFrom(loopback, bound.Port())}
	}
	slices.SortStableFunc(found, func(a, b netip.AddrPort) int { return a.Addr().BitLen() - b.Addr().BitLen() })
	return found
}

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// parse reads a literal address, in which an empty host is the wildcard.
func parse(addr string) (netip.AddrPort, error) {
	if strings.HasPrefix(addr, ":") {
		addr = "0.0.0.0" + addr
	}
	parsed, err := netip.ParseAddrPort(addr)
	return unmapped(parsed), err
}
