package link

import (
	"context"
	"net"
	"net/netip"
	"strings"
)

// Resolve implements Network. IPv4 addresses come first.
func (Real) Resolve(ctx context.Context, addr string) ([]netip.AddrPort, error) {
	host, service, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return nil, err
	}
	found, err := lookUpHost(ctx, host)
	if err != nil {
		return nil, UnknownHostError(host)
	}
	var ips []netip.Addr
	for _, ip := range found {
		ip = ip.Unmap()
		if needsZone(ip) {
			ips = append(ips, withZones(Interfaces(), ip)...)
		} else {
			ips = append(ips, ip)
		}
	}
	return withPort(ipv4First(ips), uint16(port)), nil
}

func lookUpHost(ctx context.Context, host string) ([]netip.Addr, error) {
	literal, err := netip.ParseAddr(host)
	switch {
	// Many hosts files list localhost for only one IP version.
	case host == "" || literal.IsUnspecified() || strings.EqualFold(host, "localhost"):
		return loopbacks, nil
	case err == nil:
		return []netip.Addr{literal}, nil
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

// withZones returns the ways to reach a link-local address. If it has no zone, or one that was
// copied from another machine and names no interface here, it may be on any interface.
func withZones(interfaces []Interface, ip netip.Addr) []netip.Addr {
	var zoned []netip.Addr
	for _, iface := range interfaces {
		if iface.Contains(ip.WithZone("")) {
			zoned = append(zoned, iface.WithZone(ip))
		}
	}
	hasLocalZone := ip.Zone() != "" && onSubnet(interfaces, ip)
	if zoned == nil || hasLocalZone {
		return []netip.Addr{ip}
	}
	return zoned
}
