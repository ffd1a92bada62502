//go:build !race

package peer

import (
	"net/netip"
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/link"
)

type discard struct{ link.PacketConn }

func (discard) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) { return len(b), nil }

// steadyPlay returns a host in the middle of a level, and a function that plays a second of it.
func steadyPlay() (*Host, func()) {
	level := levelOf(hall)
	h := new(Host)
	h.open(&socket{conn: discard{}}, model.Hosting, Options{})
	h.pair("0123456789ab", hostAddr)
	h.epoch, h.theirs.stage, h.world = 2, stagePlaying, must(gravity.NewWorld(level.Objects))
	h.in, h.out = new(inbound), newOutbound(level.Objects)
	h.out.acknowledge(len(level.Objects), nil)
	h.begin()
	return h, func() {
		for n := range tick.Second {
			h.heardAt, h.run.ghost.guessed = h.clock, 0
			h.Tick(model.Inputs{{Steer: gravity.Steer(1 - n/30*2), Flip: n == 0}})
		}
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	h, second := steadyPlay()
	if allocations := testing.AllocsPerRun(20, second); allocations > 0 || h.Traffic().Sent == 0 || h.View().Phase != model.Playing {
		t.Errorf("%v allocations a second, in %+v", allocations, h.View())
	}
}

func BenchmarkSecondOfPlay(b *testing.B) {
	_, second := steadyPlay()
	for b.Loop() {
		second()
	}
}

func BenchmarkParseReport(b *testing.B) {
	h, second := steadyPlay()
	second()
	var p parser
	var r received
	for b.Loop() {
		must(p.parse(h.draft.datagram, &r))
	}
}
