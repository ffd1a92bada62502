package peer

import (
	"context"
	"net/netip"
	"testing"

	"flipfire/game/gravity/model"
	"flipfire/net/link"
)

// manyAddresses is a network on which every name has the same addresses.
type manyAddresses struct {
	link.Network
	addrs []netip.AddrPort
}

func (n manyAddresses) Resolve(context.Context, string) ([]netip.AddrPort, error) {
	return n.addrs, nil
}

func TestAGuestJoinsTheOneAddressOfANameThatAnswers(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host := r.host(Options{Name: "Ada", Level: levelOf(hall)})
		silent := netip.AddrPortFrom(otherIP, DefaultPort)
		wire := &tap{Network: manyAddresses{r.memory.Host(guestIP), []netip.AddrPort{silent, hostAddr}}}
		guest := r.add(must(Join(r.Context(), wire, "box", Options{Name: "Bo"})), wire)
		host.SetReady(true)
		guest.SetReady(true)
		r.await(model.Playing, host, guest)
	})
}
