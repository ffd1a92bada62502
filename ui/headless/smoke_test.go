package headless

import (
	"context"
	"encoding/xml"
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/link"
)

// brokenNetwork is a network whose TCP is refused, or whose datagrams of one game are dropped.
type brokenNetwork struct {
	link.Network
	noTCP bool
	drops func(datagram []byte) bool
}

func (b brokenNetwork) Dial(ctx context.Context, addr string) (net.Conn, error) {
	if b.noTCP {
		return nil, net.ErrClosed
	}
	return b.Network.Dial(ctx, addr)
}

func (b brokenNetwork) ListenPacket(addr string) (link.PacketConn, error) {
	conn, err := b.Network.ListenPacket(addr)
	return lossyConn{PacketConn: conn, drops: b.drops}, err
}

type lossyConn struct {
	link.PacketConn
	drops func([]byte) bool
}

func (l lossyConn) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if l.drops != nil && l.drops(b) {
		return len(b), nil
	}
	return l.PacketConn.WriteToUDPAddrPort(b, to)
}

func TestSmokeFailsForTheGameWhoseTrafficIsBroken(t *testing.T) {
	isGravity := func(datagram []byte) bool { return datagram[0] == '{' }
	isBikes := func(datagram []byte) bool { return !isGravity(datagram) }
	for name, tc := range map[string]struct {
		guestNetwork brokenNetwork
		failing      string
	}{
		"nothing":       {},
		"Bikes' TCP":    {guestNetwork: brokenNetwork{noTCP: true}, failing: "bikes"},
		"Bikes' UDP":    {guestNetwork: brokenNetwork{drops: isBikes}, failing: "bikes"},
		"Gravity's UDP": {guestNetwork: brokenNetwork{drops: isGravity}, failing: "gravity"},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 9*time.Second)
			defer cancel()
			network := link.NewMemory().Host(netip.MustParseAddr("192.0.2.1"))
			tc.guestNetwork.Network = network
			smoke := SmokeBoth(ctx, network, tc.guestNetwork, 1)

			var junit junitReport
			report, _ := smoke.JUnit()
			err := xml.Unmarshal(report, &junit)
			if err != nil || len(junit.Suite.Cases) != 2 || smoke.OK != (tc.failing == "") {
				t.Fatalf("with %s broken: %v, %s", name, err, report)
			}
			for _, test := range junit.Suite.Cases {
				if (test.Failure != nil) != (test.Name == tc.failing) {
					t.Errorf("with %s broken: %s", name, report)
				}
			}
		})
	}
}

func TestSmokeFailsWhenTheSidesDisagree(t *testing.T) {
	won := func(name string) Report { return Report{OK: true, Winner: name, Scores: map[string]int{name: 1}} }
	died := func(deaths int) Report { return Report{OK: true, Deaths: &deaths, GravityDetail: new(GravityDetail)} }
	if compareBikesReports(won("a"), won("b")).OK || compareGravityReports(died(0), died(1)).OK {
		t.Error("a disagreement passed")
	}
}
