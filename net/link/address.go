package link

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// NormalizeAddr turns an address as people type it (a name, IPv4 or IPv6, with or without a port)
// into "host:port", which it leaves as it is. The host may be empty, as in ":7337".
func NormalizeAddr(typed string, defaultPort uint16) (string, error) {
	typed = strings.TrimSpace(typed)
	bare := strings.Trim(typed, `"`) // the quotes that a shell needs around brackets
	port := strconv.Itoa(int(defaultPort))
	for _, literal := range []string{bare, net.JoinHostPort(strings.Trim(bare, "[]"), port)} {
		if addr, err := netip.ParseAddrPort(literal); err == nil && !strings.ContainsAny(addr.Addr().Zone(), ":[]") {
			return addr.String(), nil
		}
	}
	if parsed, err := url.Parse("//" + bare); err == nil && parsed.Host == bare && bare != "" {
		port = cmp.Or(parsed.Port(), port)
		if _, err := strconv.ParseUint(port, 10, 16); err == nil && !strings.Contains(parsed.Hostname(), ":") {
			return net.JoinHostPort(parsed.Hostname(), port), nil
		}
	}
	const advice = "write a host name or an IP address, with :%d after it or not"
	return "", fmt.Errorf("%q is not an address; "+advice, typed, defaultPort)
}

// AddrPort returns the IP address and port of either end of a TCP or UDP socket.
func AddrPort(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String())
	return unmapped(parsed)
}

func unmapped(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}

var loopbacks = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}

func withPort(ips []netip.Addr, port uint16) []netip.AddrPort {
	addrs := make([]netip.AddrPort, len(ips))
	for i, ip := range ips {
		addrs[i] = netip.AddrPortFrom(ip, port)
	}
	return addrs
}

// ipv4First sorts ips in place, and returns them.
func ipv4First(ips []netip.Addr) []netip.Addr {
	slices.SortStableFunc(ips, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return ips
}

// parse reads a literal address, in which an empty host is the wildcard.
func parse(addr string) (netip.AddrPort, error) {
	addr = cmp.Or(addr, ":0")
	if strings.HasPrefix(addr, ":") {
		addr = "0.0.0.0" + addr
	}
	parsed, err := netip.ParseAddrPort(addr)
	return unmapped(parsed), err
}
