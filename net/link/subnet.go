package link

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Interface is one of the machine's network interfaces.
type Interface struct {
	Index int
	Name  string
	Flags net.Flags
	// Prefixes are its addresses, each with the length of its subnet.
	Prefixes []netip.Prefix
}

// Interfaces returns the interfaces that are up and connected. An interface that cannot be read is left out.
// It asks the system, so it must not be called on a tick.
func Interfaces() []Interface {
	var connected []Interface
	all, _ := net.Interfaces()
	for _, system := range all {
		if system.Flags&net.FlagUp == 0 || system.Flags&net.FlagRunning == 0 {
			continue
		}
		iface := Interface{Index: system.Index, Name: system.Name, Flags: system.Flags}
		addrs, _ := system.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				iface.Prefixes = append(iface.Prefixes, prefix)
			}
		}
		connected = append(connected, iface)
	}
	return connected
}

// Contains reports whether ip is on one of the interface's subnets. A zone must name this interface.
// An address with a /32 or /128 prefix has no subnet but itself, and neither has one with /0.
func (i Interface) Contains(ip netip.Addr) bool {
	if zone := ip.Zone(); zone != "" && zone != i.Name && zone != strconv.Itoa(i.Index) {
		return false
	}
	ip = ip.WithZone("").Unmap()
	return slices.ContainsFunc(i.Prefixes, func(prefix netip.Prefix) bool {
		return prefix.Addr() == ip || (prefix.Bits() > 0 && prefix.Contains(ip))
	})
}

// WithZone returns ip as it is reached through the interface: with a zone if it needs one, else as it is.
func (i Interface) WithZone(ip netip.Addr) netip.Addr {
	if needsZone(ip) {
		return ip.WithZone(i.Name)
	}
	return ip
}

func needsZone(ip netip.Addr) bool { return ip.Is6() && ip.IsLinkLocalUnicast() }

// OnLocalSubnet reports whether ip is this machine's or on one of its subnets.
// It may ask the system, so it must not be called on a tick.
func OnLocalSubnet(ip netip.Addr) bool { return onSubnet(recentInterfaces.get(), ip) }

// interfaceCacheTime is short, so that a new address counts before a neighbour can have found it.
const interfaceCacheTime = 100 * time.Millisecond

// recentInterfaces serves OnLocalSubnet, which a host calls for each hello and probe. Asking the
// system takes far longer than parsing a packet, so a flood of those would delay the partner's.
var recentInterfaces = interfaceCache{read: Interfaces}

// interfaceCache calls read at most once in interfaceCacheTime. It is safe for concurrent use.
type interfaceCache struct {
	read func() []Interface

	mu         sync.Mutex
	readAt     time.Time
	interfaces []Interface
}

func (c *interfaceCache) get() []Interface {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.readAt) >= interfaceCacheTime {
		c.interfaces = c.read()
		c.readAt = time.Now()
	}
	return c.interfaces
}

func onSubnet(interfaces []Interface, ip netip.Addr) bool {
	return ip.IsLoopback() || slices.ContainsFunc(interfaces, func(i Interface) bool { return i.Contains(ip) })
}
