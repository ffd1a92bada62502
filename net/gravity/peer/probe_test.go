package peer

import (
	"context"
	"net/netip"
	"testing"
	"time"

	"flipfire/game/gravity/model"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/link"
)

func TestProbe(t *testing.T) {
	withRig(t, link.Conditions{RTT: 80 * time.Millisecond}, func(r *rig) {
		network := link.Impair(r.memory.Host(otherIP), r.link)
		if _, err := Probe(r.Context(), network, "10.0.0.1"); err == nil {
			r.Error("a probe succeeded with no host")
		}
		r.startPlaying(hall())
		want := Status{Version: Version, Name: "Ada", Title: "Hall", Players: 2, Ping: r.link.RTT}
		if got, err := Probe(r.Context(), network, "10.0.0.1"); got != want {
			r.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestAnUntrustedProbeGetsNoNames(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		r.host(Options{Name: "Ada", Level: hall(), Trusted: trustsOnlyTheGuest})
		probeFrom := func(ip netip.Addr) Status {
			return gravitytest.Must(Probe(r.Context(), r.memory.Host(ip), "10.0.0.1"))
		}
		if status := probeFrom(otherIP); status.Name == "Ada" || status.Title != "" {
			r.Errorf("an untrusted address got %+v", status)
		}
		if status := probeFrom(guestIP); status.Name != "Ada" {
			r.Errorf("a trusted address got %+v", status)
		}
	})
}

// fixedResolver is a network on which every name has the same addresses.
type fixedResolver struct {
	link.Network
	addrs []netip.AddrPort
}

func (n fixedResolver) Resolve(context.Context, string) ([]netip.AddrPort, error) {
	return n.addrs, nil
}

func TestAGuestJoinsTheOneAddressOfANameThatAnswers(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host := r.host(Options{Name: "Ada", Level: hall()})
		silent := netip.AddrPortFrom(otherIP, DefaultPort)
		network := fixedResolver{r.memory.Host(guestIP), []netip.AddrPort{silent, hostAddr}}
		guest := r.add(&testPeer{Peer: gravitytest.Must(Join(r.Context(), network, "box", Options{Name: "Bo"}))})
		setReady(host, guest)
		r.awaitPhase(model.Playing, host, guest)
	})
}
