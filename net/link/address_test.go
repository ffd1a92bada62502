package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestNormalizeAddr(t *testing.T) {
	for typed, want := range map[string]string{
		"box": "box:7", " box:9 ": "box:9", ":9": ":9", "192.0.2.1": "192.0.2.1:7", "box:": "box:7",
		"::1": "[::1]:7", "[::1]": "[::1]:7", "[::1]:9": "[::1]:9", `"[::1]:9"`: "[::1]:9",
		"fe80::1%eth0": "[fe80::1%eth0]:7", "[fe80::1%eth0]": "[fe80::1%eth0]:7", "[fe80::1%3]:9": "[fe80::1%3]:9",
		"": "", "box:99999": "", "box:x": "", "http://box": "", "a b": "", "me@box": "", "a:b:1": "",
		"fe80::1%eth0:9": "", "[fe80::1%eth0]:99999": "",
	} {
		got, err := NormalizeAddr(typed, 7)
		if got != want || (err == nil) != (want != "") {
			t.Errorf("NormalizeAddr(%q) = %q, %v; want %q", typed, got, err, want)
		}
		if again, _ := NormalizeAddr(got, 8); again != got {
			t.Errorf("NormalizeAddr(%q) = %q", got, again)
		}
	}
}

// parseInterfaces makes interfaces, numbered from 1, from lines such as "eth0 192.0.2.1/24".
func parseInterfaces(lines ...string) (interfaces []Interface) {
	for i, line := range lines {
		fields := strings.Fields(line)
		iface := Interface{Index: i + 1, Name: fields[0]}
		if iface.Name == "lo" {
			iface.Flags = net.FlagLoopback
		}
		for _, prefix := range fields[1:] {
			iface.Prefixes = append(iface.Prefixes, netip.MustParsePrefix(prefix))
		}
		interfaces = append(interfaces, iface)
	}
	return interfaces
}

func TestLocalSubnets(t *testing.T) {
	interfaces := parseInterfaces(
		"eth0 192.0.2.1/24 2001:db8:1::1/64 fe80::1/64",
		"tun0 198.51.100.7/32 2001:db8:2::7/128",
		"ppp0 203.0.113.7/0",
	)
	for ip, want := range map[string]bool{
		"127.0.0.1": true, "127.8.8.8": true, "::1": true, "::ffff:127.0.0.1": true,
		"192.0.2.200": true, "::ffff:192.0.2.200": true, "192.0.3.1": false, "10.0.0.1": false,
		"2001:db8:1::beef": true, "2001:db8:1:1::1": false,
		"fe80::2%eth0": true, "fe80::2%1": true, "fe80::2": true, "fe80::2%tun0": false, "169.254.1.1": false,
		"198.51.100.7": true, "198.51.100.8": false, "2001:db8:2::7": true, "2001:db8:2::8": false,
		"203.0.113.7": true, "203.0.113.8": false, "0.0.0.0": false, "::": false,
	} {
		if got := onSubnet(interfaces, netip.MustParseAddr(ip)); got != want {
			t.Errorf("%s is local: %v", ip, got)
		}
	}
	if OnLocalSubnet(netip.Addr{}) {
		t.Error("the zero address is local")
	}
}

func TestFriendsAreGivenAnAddressThatTheyCanReach(t *testing.T) {
	const lo, docker = "lo 127.0.0.1/8 fe80::1/64", "docker0 172.17.0.1/16 fe80::d/64"
	for _, c := range []struct {
		interfaces   []Interface
		defaultRoute string
		want         string
	}{
		{
			parseInterfaces(lo, docker, "eth0 fd00::1/64 10.0.0.1/8", "wlan0 192.0.2.1/24"),
			"192.0.2.1", "[192.0.2.1 10.0.0.1 fd00::1]",
		},
		{parseInterfaces(lo, docker, "br-lan 192.0.2.1/24"), "192.0.2.1", "[192.0.2.1]"},
		{parseInterfaces(lo, docker, "eth0 192.0.2.1/24 fe80::2/64"), "", "[192.0.2.1]"},
		{parseInterfaces(lo, docker, "eth0 fe80::2/64 169.254.0.2/16"), "", "[169.254.0.2 fe80::2%eth0]"},
		{parseInterfaces(lo, docker), "", "[172.17.0.1]"},
		{parseInterfaces(lo), "", "[127.0.0.1]"},
	} {
		var sources []netip.Addr
		if c.defaultRoute != "" {
			sources = append(sources, netip.MustParseAddr(c.defaultRoute))
		}
		if got := fmt.Sprint(reachableIPs(c.interfaces, sources)); got != c.want {
			t.Errorf("%v gives %s, want %s", c.interfaces, got, c.want)
		}
	}
}

func TestALinkLocalAddressWithoutOurZoneIsTriedOnEveryInterface(t *testing.T) {
	interfaces := parseInterfaces("lo 127.0.0.1/8", "eth0 fe80::1/64", "wlan0 fe80::1/64")
	for ip, want := range map[string]string{
		"fe80::2%wlan0": "[fe80::2%wlan0]", "fe80::2%2": "[fe80::2%2]",
		"fe80::2": "[fe80::2%eth0 fe80::2%wlan0]", "fe80::2%en0": "[fe80::2%eth0 fe80::2%wlan0]",
	} {
		if got := fmt.Sprint(withZones(interfaces, netip.MustParseAddr(ip))); got != want {
			t.Errorf("%s is tried as %s, want %s", ip, got, want)
		}
	}
}

func TestTryEach(t *testing.T) {
	// A port stands for what happens at an address.
	const refuses, silent, answers, answersLate = 1, 2, 3, 4
	try := func(ctx context.Context, to netip.AddrPort) (uint16, error) {
		if to.Port() == silent || to.Port() == answersLate {
			<-ctx.Done()
		}
		if to.Port() < answers {
			return 0, syscall.ECONNREFUSED
		}
		return to.Port(), nil
	}
	for _, c := range []struct {
		ports           []uint16
		want, discarded uint16
		after           time.Duration
	}{
		{ports: []uint16{answers, answersLate}, want: answers},
		{ports: []uint16{refuses, answers}, want: answers},
		{ports: []uint16{silent, silent, answers}, want: answers, after: 2 * attemptDelay},
		{ports: []uint16{answersLate, answers}, want: answers, discarded: answersLate, after: attemptDelay},
		{ports: []uint16{refuses, silent}, after: time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var addrs []netip.AddrPort
			for _, port := range c.ports {
				addrs = append(addrs, netip.AddrPortFrom(loopbacks[0], port))
			}
			start := time.Now()
			var discarded uint16
			got, err := TryEach(ctx, addrs, try, func(spare uint16) { discarded = spare })
			failed := errors.Is(err, syscall.ECONNREFUSED)
			if got != c.want || failed != (c.want == 0) || discarded != c.discarded || time.Since(start) != c.after {
				t.Errorf("%v gave %d, %v after %v, and discarded %d", c.ports, got, err, time.Since(start), discarded)
			}
		})
	}
}
