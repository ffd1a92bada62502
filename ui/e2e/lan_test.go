//go:build linux

package e2e

import (
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// These tests run the real binary between network namespaces. They need root, iproute2 and nftables.

const (
	hostIPv4  = "ip address add 192.0.2.1/24 dev lan0\n"
	guestIPv4 = "ip address add 192.0.2.2/24 dev lan1\n"
	guestIPv6 = "ip address add 2001:db8::2/64 dev lan1\n"
	// noIPv6 keeps a link-local address from being used in place of the one under test.
	noIPv6 = "echo 1 >/proc/sys/net/ipv6/conf/all/disable_ipv6\n"
)

var mdnsGroups = []netip.AddrPort{
	netip.MustParseAddrPort("224.0.0.251:5353"),
	netip.MustParseAddrPort("[ff02::fb]:5353"),
}

// openJoinPage opens the lobby's list of games.
func (m machine) openJoinPage() *window {
	w := m.flipfire("--name Guest")
	w.Await("Quit")
	w.Type("b")
	w.Await("Join a server")
	w.Type("j")
	w.Await("Type an address")
	return w
}

// hostBoth starts a host of each game, and returns their waiting rooms.
func (m machine) hostBoth() (bikes, gravity *window) {
	bikes = m.flipfire("bikes host --name Ada")
	gravity = m.flipfire("gravity host --name Bo")
	bikes.Await("A friend joins")
	gravity.Await("A friend joins")
	return bikes, gravity
}

// awaitBothListed waits until the list has both hosts, once each, and Bikes at addr.
func (w *window) awaitBothListed(addr string) {
	w.t.Helper()
	w.Until("both games, and Bikes at "+addr, func() bool {
		screen := w.String()
		return strings.Count(screen, "Ada") == 1 && strings.Count(screen, "Bo ") == 1 && strings.Contains(screen, addr)
	})
}

func TestLANBehindAContainerBridge(t *testing.T) {
	const unrouted = "ip address add 10.0.0.1/8 dev lan0\n"
	host, guest := twoMachines(t, unrouted+hostIPv4+"ip route add default via 192.0.2.9", guestIPv4)
	bikes, gravity := host.hostBoth()
	bikes.Await("bikes join 192.0.2.1:7337")
	gravity.Await("gravity join 192.0.2.1:1337")
	host.flipfire("serve --listen 7000 --ssh off --announce=false").Await("bikes join 192.0.2.1:7000")
	guest.openJoinPage().awaitBothListed("192.0.2.1:7337")
	host.openJoinPage().awaitBothListed(":7337")
}

func TestLANOfOneMachineWithNoNetwork(t *testing.T) {
	t.Parallel()
	alone := newMachine(t)
	alone.flipfire("bikes host --name Private --listen 127.0.0.1:7000").Await("A friend joins")
	alone.hostBoth()
	list := alone.openJoinPage()
	list.awaitBothListed("127.0.0.1:7337")
	if strings.Contains(list.String(), "Private") {
		t.Errorf("a host on loopback is listed:\n%s", list)
	}
}

func TestLANWithALateAndThenAChangedAddress(t *testing.T) {
	host, guest := twoMachines(t, noIPv6, noIPv6)
	bikes, gravity := host.hostBoth()
	list := guest.openJoinPage()
	guest.sh(guestIPv4)
	for _, ip := range []string{"192.0.2.1", "192.0.2.7"} {
		host.sh("ip address flush dev lan0; ip address add " + ip + "/24 dev lan0")
		bikes.Await("bikes join " + ip)
		gravity.Await("gravity join " + ip)
		list.awaitBothListed(ip + ":7337")
	}
}

func TestLANThroughADefaultDenyFirewall(t *testing.T) {
	host, guest := twoMachines(t, hostIPv4+noIPv6, guestIPv4+denyIncoming)
	// The guest starts after both hosts have finished announcing, so that only a query can find them.
	announcements := host.countPackets("output", "oifname lan0 udp dport 5353")
	bikes, _ := host.hostBoth()
	bikes.Until("the announcements", func() bool { return announcements() >= 6 })
	guest.openJoinPage().awaitBothListed("192.0.2.1:7337")
}

func TestLANWithOnlyIPv6(t *testing.T) {
	host, guest := twoMachines(t, "ip address add 2001:db8::1/64 dev lan0", guestIPv6+denyIncoming)
	bikes, _ := host.hostBoth()
	bikes.Await(regexp.QuoteMeta(`bikes join "[2001:db8::1]:7337"`))
	guest.openJoinPage().awaitBothListed("[2001:db8::1]:7337")
}

func TestLANWithOnlyLinkLocalAddresses(t *testing.T) {
	host, guest := twoMachines(t, "ip address flush dev lan0; ip address add fe80::1/64 dev lan0", "")
	bikes, _ := host.hostBoth()
	bikes.Await(regexp.QuoteMeta(`bikes join "[fe80::1]:7337"`))
	guest.openJoinPage().awaitBothListed("[fe80::1%lan1]:7337")
}

func TestLANAddressesReachBothGamesOverUDP(t *testing.T) {
	const hostAddresses = hostIPv4 + `ip address add 192.0.2.11/24 dev lan0
		ip address add 2001:db8::1/64 dev lan0 preferred_lft 0; ip address add 2001:db8::11/64 dev lan0
		ip address add fe80::1/64 dev lan0 preferred_lft 0`
	hostsFile := filepath.Join(t.TempDir(), "hosts")
	check(os.WriteFile(hostsFile, []byte("127.0.0.1 localhost\n192.0.2.99 box\n2001:db8::11 box\n"), 0o600))
	t.Parallel()
	for name, typed := range map[string]string{
		"a second IPv4 address":              "192.0.2.11",
		"an IPv6 address that is not first":  "2001:db8::1",
		"a zone":                             "fe80::1%lan1",
		"no zone":                            "[fe80::1]",
		"a name with an unreachable address": "box",
		"localhost with a host on ::1":       "localhost",
	} {
		t.Run(name, func(t *testing.T) {
			host, guest := twoMachines(t, hostAddresses, guestIPv4+guestIPv6+denyIncoming)
			flags := ""
			if typed == "localhost" {
				guest = host
				flags = "--listen ::1"
			}
			guest.sh("mount --bind " + hostsFile + " /etc/hosts")
			replies := guest.countPackets("input", "udp sport 7337")
			bikes := host.flipfire("bikes host --headless --players 2 " + flags)
			gravity := host.flipfire("gravity host --name Bo " + flags)
			bikes.Await("listening")
			gravity.Await("A friend joins")
			bikesGuest := guest.flipfire("bikes join --headless " + typed)
			guest.flipfire("gravity join --name Guest " + typed).Await(`Bo\b`)
			bikesGuest.Until("Bikes' datagrams", func() bool { return replies() > 0 })
		})
	}
}

// announcement returns the mDNS response of a service on port 9100 at ip.
func announcement(service, ip string) []byte {
	header := func(name string) dnsmessage.ResourceHeader {
		return dnsmessage.ResourceHeader{Name: dnsmessage.MustNewName(name), Class: dnsmessage.ClassINET, TTL: 120}
	}
	instance := header("device." + service + ".local.")
	device := header("device.local.")
	message := dnsmessage.Message{Header: dnsmessage.Header{Response: true}, Answers: []dnsmessage.Resource{
		{Header: header(service + ".local."), Body: &dnsmessage.PTRResource{PTR: instance.Name}},
		{Header: instance, Body: &dnsmessage.SRVResource{Target: device.Name, Port: 9100}},
		{Header: instance, Body: &dnsmessage.TXTResource{TXT: []string{"name=Device"}}},
		{Header: device, Body: &dnsmessage.AResource{A: netip.MustParseAddr(ip).As4()}},
	}}
	return must(message.Pack())
}

func TestLANDevicesThatAreNotGamesAreNeverContacted(t *testing.T) {
	host, guest := twoMachines(t, hostIPv4, guestIPv4+"ip route add default via 192.0.2.1")
	contacts := guest.countPackets("output", "meta l4proto { tcp, udp } th dport 9100")
	list := guest.openJoinPage()
	device := host.joinGroup("lan0", mdnsGroups[0])
	announce := func(service, ip string) {
		must(device.WriteToUDPAddrPort(announcement(service, ip), mdnsGroups[0]))
	}
	announce("_pdl-datastream._tcp", "192.0.2.1")
	announce("_flipfire-bikes._tcp", "198.51.100.1")
	announce("_flipfire-grav._udp", "127.0.0.1")
	host.hostBoth()
	list.awaitBothListed("192.0.2.1:7337")
	if contacts() > 0 {
		t.Errorf("%d packets went to a printer, or off the LAN", contacts())
	}
	announce("_flipfire-bikes._tcp", "192.0.2.1")
	list.Until("a game that is announced in the same way to be asked", func() bool { return contacts() > 0 })
}

func TestLANHostsSendUnsolicitedAnnouncementsAndGoodbyes(t *testing.T) {
	host, guest := twoMachines(t, hostIPv4, guestIPv4)
	for _, group := range mdnsGroups {
		listener := guest.joinGroup("lan1", group)
		awaitRecord := func(service string, goodbye bool) {
			_ = listener.SetReadDeadline(time.Now().Add(20 * time.Second))
			buffer := make([]byte, 9000)
			var message dnsmessage.Message
			isAwaited := func(r dnsmessage.Resource) bool {
				isGoodbye := r.Header.TTL == 0
				return strings.HasPrefix(r.Header.Name.String(), service) && isGoodbye == goodbye
			}
			for !slices.ContainsFunc(message.Answers, isAwaited) {
				size, from, err := listener.ReadFromUDPAddrPort(buffer)
				if err != nil {
					t.Fatalf("waiting on %v for %s, goodbye %v: %v", group, service, goodbye, err)
				}
				if from.Addr().Unmap().Is4() == group.Addr().Is4() {
					check(message.Unpack(buffer[:size]))
				}
			}
		}
		hosts := map[string]string{"gravity host": "_flipfire-grav", "serve --ssh off": "_flipfire-bikes"}
		for args, service := range hosts {
			w := host.flipfire(args)
			awaitRecord(service, false)
			w.Type("\x03")
			awaitRecord(service, true)
			w.awaitExit(0)
		}
	}
}
