package link

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"time"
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
		return nil, UnknownHost(host)
	}
	var ips []netip.Addr
	for _, ip := range found {
		if ip = ip.Unmap(); needsZone(ip) {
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
	if zoned == nil || ip.Zone() != "" && onSubnet(interfaces, ip) {
		return []netip.Addr{ip}
	}
	return zoned
}

// attemptDelay is how long one address has to answer before the next is tried beside it (RFC 8305).
const attemptDelay = 250 * time.Millisecond

// TryEach returns the first success of try on any of addrs, or else all the errors. It starts on each
// address in turn, when an earlier attempt has failed or is slow. Try must return once its context ends.
// Any further successes are passed to discard, and no attempt outlives the call.
func TryEach[T any](
	ctx context.Context, addrs []netip.AddrPort, try func(context.Context, netip.AddrPort) (T, error), discard func(T),
) (T, error) {
	if len(addrs) == 1 {
		return try(ctx, addrs[0])
	}
	type result struct {
		value T
		err   error
	}
	results := make(chan result)
	running := 0
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		for range running {
			if late := <-results; late.err == nil {
				discard(late.value)
			}
		}
	}()
	var failures []error
	for len(addrs) > 0 || running > 0 {
		var slow <-chan time.Time
		if len(addrs) > 0 {
			go func(to netip.AddrPort) {
				value, err := try(ctx, to)
				results <- result{value, err}
			}(addrs[0])
			addrs = addrs[1:]
			running++
			slow = time.After(attemptDelay)
		}
		select {
		case <-slow:
		case ended := <-results:
			running--
			if ended.err == nil {
				return ended.value, nil
			}
			failures = append(failures, ended.err)
		}
	}
	var none T
	return none, errors.Join(failures...)
}
