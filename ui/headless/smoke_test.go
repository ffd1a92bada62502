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

// broken is a network whose TCP is refused, or whose datagrams of one game are dropped.
type broken struct {
	link.Network
	noTCP bool
	drops func(datagram []byte) bool
}

func (b broken) Dial(ctx context.Context, addr string) (net.Conn, error) {
	if b.noTCP {
		return nil, net.ErrClosed
	}
	return b.Network.Dial(ctx, addr)
}

func (b broken) ListenPacket(addr string) (link.PacketConn, error) {
	conn, err := b.Network.ListenPacket(addr)
	return lossy{conn, b.drops}, err
}

type lossy struct {
	link.PacketConn
	drops func([]byte) bool
}

func (l lossy) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if l.drops != nil && l.drops(b) {
		return len(b), nil
	}
	return l.PacketConn.WriteToUDPAddrPort(b, to)
}

func TestSmokeFailsForTheGameWhoseTrafficIsBroken(t *testing.T) {
	for name, tc := range map[string]struct {
		guests  broken
		failing string
	}{
		"nothing":       {broken{}, ""},
		"Bikes' TCP":    {broken{noTCP: true}, "bikes"},
		"Bikes' UDP":    {broken{drops: func(b []byte) bool { return b[0] != '{' }}, "bikes"},
		"Gravity's UDP": {broken{drops: func(b []byte) bool { return b[0] == '{' }}, "gravity"},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 9*time.Second)
			defer cancel()
			network := link.NewMemory().Host(netip.MustParseAddr("192.0.2.1"))
			tc.guests.Network = network
			smoke := SmokeBoth(ctx, network, tc.guests, 1)

			var junit struct {
				Suite junitSuite `xml:"testsuite"`
			}
			report, _ := smoke.JUnit()
			if err := xml.Unmarshal(report, &junit); err != nil || len(junit.Suite.Cases) != 2 || smoke.OK != (tc.failing == "") {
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
	if agreeOnBikes(won("a"), won("b")).OK || agreeOnGravity(died(0), died(1)).OK {
		t.Error("a disagreement passed")
	}
}
