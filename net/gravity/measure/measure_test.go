package measure

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/link"
)

func TestGravityKeepsToItsBudgets(t *testing.T) {
	const maxDatagram, maxBytesPerSecond = 1200, 14_000
	laggy := link.Conditions{
		RTT: 300 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1, Duplicate: 0.02, Seed: 1,
	}
	for _, test := range []struct {
		objects     int
		span        time.Duration
		link        link.Conditions
		maxTransfer time.Duration // in virtual time
	}{
		{objects: 222, span: 10 * time.Second, maxTransfer: time.Second},
		{objects: 2000, span: 5 * time.Second, maxTransfer: 2 * time.Second},
		{objects: 2000, link: laggy, maxTransfer: 6 * time.Second},
		{objects: 20_000, maxTransfer: 5 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			memory := link.NewMemory()
			hostNetwork := memory.Host(netip.MustParseAddr("10.0.0.1"))
			guestNetwork := link.Impair(memory.Host(netip.MustParseAddr("10.0.0.2")), test.link)
			got, err := Traffic(t.Context(), hostNetwork, guestNetwork, "127.0.0.1:0", test.objects, test.span)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d objects, round trip %v: %+v", test.objects, test.link.RTT, got)
			if got.Transfer > test.maxTransfer || got.Largest > maxDatagram || got.Moving > maxBytesPerSecond {
				t.Error("over budget")
			}
			if test.span > 0 && (got.Still == 0 || got.Still >= got.Moving) {
				t.Error("standing still should cost less than moving")
			}
		})
	}
}
