package link

import (
	"net"
	"net/netip"
	"slices"
)

// OnLocalSubnet reports whether ip is this machine's or on one of its subnets.
// It asks the system, so it must not be called on a tick.
func OnLocalSubnet(ip netip.Addr) bool {
	own, _ := net.InterfaceAddrs() // with none, no address is local
	return slices.ContainsFunc(own, func(addr net.Addr) bool {
		subnet, isSubnet := addr.(*net.IPNet)
		return isSubnet && subnet.Contains(ip.AsSlice())
	})
}
