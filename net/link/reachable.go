package link

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Reachable returns the addresses to give a friend for a socket of this machine that listens on bound,
// the likeliest first. It is never empty. It asks the system, so it must not be called on a tick.
func Reachable(bound netip.AddrPort) []netip.AddrPort {
	if !bound.Addr().IsUnspecified() {
		return []netip.AddrPort{bound}
	}
	return withPort(reachableIPs(Interfaces(), defaultRouteSources()), bound.Port())
}

// reachableIPs returns the best class of addresses that the machine has, in order of preference.
func reachableIPs(interfaces []Interface, defaultSources []netip.Addr) []netip.Addr {
	var routable, linkLocal, virtual []netip.Addr
	for _, iface := range interfaces {
		for _, prefix := range iface.Prefixes {
			ip := prefix.Addr()
			if slices.Contains(defaultSources, ip) {
				continue // these are put first below
			}
			switch {
			case ip.IsGlobalUnicast() && isVirtual(iface):
				virtual = append(virtual, ip)
			case ip.IsGlobalUnicast():
				routable = append(routable, ip)
			case ip.IsLinkLocalUnicast() && !isVirtual(iface) && iface.Flags&net.FlagLoopback == 0:
				linkLocal = append(linkLocal, iface.WithZone(ip))
			}
		}
	}
	routable = slices.Concat(defaultSources, ipv4First(routable))
	for _, class := range [][]netip.Addr{routable, ipv4First(linkLocal), ipv4First(virtual)} {
		if len(class) > 0 {
			return class
		}
	}
	return loopbacks[:1]
}

// virtualNamePrefixes mark the interfaces that lead only to this machine's containers and virtual machines.
// No flag tells them from the interface of a LAN.
var virtualNamePrefixes = []string{
	"docker", "br-", "veth", "podman", "cni", "lxcbr", "lxdbr", "incusbr", "virbr", "vnet", "vmnet", "vboxnet",
	"bridge1", "vEthernet", "VMware", "VirtualBox",
}

func isVirtual(iface Interface) bool {
	return slices.ContainsFunc(virtualNamePrefixes, func(prefix string) bool {
		return strings.HasPrefix(iface.Name, prefix)
	})
}

// defaultRouteSources returns the addresses from which the machine would reach the internet, IPv4 first.
func defaultRouteSources() (sources []netip.Addr) {
	// Connecting a UDP socket looks up the route and sends nothing. These addresses are reserved for documentation.
	for _, outside := range []string{"203.0.113.1:9", "[2001:db8:ffff::1]:9"} {
		conn, err := net.Dial("udp", outside)
		if err != nil {
			continue
		}
		if source := AddrPort(conn.LocalAddr()).Addr(); source.IsGlobalUnicast() {
			sources = append(sources, source)
		}
		_ = conn.Close()
	}
	return sources
}

// FormatForInvitation writes an address to be typed on another machine. That has other names for its interfaces,
// so there is no zone, and its shell may take brackets for a pattern, so they are quoted.
func FormatForInvitation(addr netip.AddrPort) string {
	if addr.Addr().Is4() {
		return addr.String()
	}
	return fmt.Sprintf("%q", netip.AddrPortFrom(addr.Addr().WithZone(""), addr.Port()))
}
