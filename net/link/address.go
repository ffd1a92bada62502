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
// into "host:port". It is idempotent. The host may be empty, as in ":7337".
func NormalizeAddr(typed string, defaultPort uint16) (string, error) {
	typed = strings.TrimSpace(typed)
	bare := strings.Trim(typed, `"`) // the quotes that a shell needs around brackets
	port := strconv.Itoa(int(defaultPort))
	if addr, ok := normalizeIP(bare, port); ok {
		return addr, nil
	}
	if addr, ok := normalizeName(bare, port); ok {
		return addr, nil
	}
	const advice = "write a host name or an IP address, with :%d after it or not"
	return "", fmt.Errorf("%q is not an address; "+advice, typed, defaultPort)
}

// normalizeIP is NormalizeAddr for an IP address.
func normalizeIP(typed, defaultPort string) (addr string, ok bool) {
	withDefaultPort := net.JoinHostPort(strings.Trim(typed, "[]"), defaultPort)
	for _, literal := range []string{typed, withDefaultPort} {
		parsed, err := netip.ParseAddrPort(literal)
		// A zone may hold any character, so a misplaced port would pass as part of it.
		if err == nil && !strings.ContainsAny(parsed.Addr().Zone(), ":[]") {
			return parsed.String(), true
		}
	}
	return "", false
}

// normalizeName is NormalizeAddr for a host name, or for a port alone.
func normalizeName(typed, defaultPort string) (addr string, ok bool) {
	parsed, err := url.Parse("//" + typed)
	if err != nil || typed == "" || parsed.Host != typed || strings.Contains(parsed.Hostname(), ":") {
		return "", false
	}
	port := cmp.Or(parsed.Port(), defaultPort)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", false
	}
	return net.JoinHostPort(parsed.Hostname(), port), true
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

// parseLiteral reads an IP address and port, in which an empty host is the wildcard.
func parseLiteral(addr string) (netip.AddrPort, error) {
	addr = cmp.Or(addr, ":0")
	if strings.HasPrefix(addr, ":") {
		addr = "0.0.0.0" + addr
	}
	parsed, err := netip.ParseAddrPort(addr)
	return unmapped(parsed), err
}
