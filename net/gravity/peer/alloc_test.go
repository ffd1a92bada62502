//go:build !race

package peer

import (
	"net/netip"
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

// discardConn sends nothing, and keeps the last datagram without copying it.
type discardConn struct {
	link.PacketConn
	last []byte
}

func (c *discardConn) WriteToUDPAddrPort(datagram []byte, _ netip.AddrPort) (int, error) {
	c.last = datagram
	return len(datagram), nil
}

// hostInPlay returns a host in the middle of a level, whose objects have all been acknowledged.
func hostInPlay(conn *discardConn) *Host {
	objects := hall().Objects
	h := new(Host)
	h.init(&socket{Socket: transport.NewSocket[received](conn)}, model.Hosting, Options{})
	h.startPairing("0123456789ab", hostAddr)
	h.epoch = epoch{number: 2, partnerStage: stagePlaying}
	h.transfer = transfer{
		out:   newOutbound(objects),
		in:    new(inbound),
		world: gravitytest.Must(gravity.NewWorld(objects)),
	}
	h.transfer.out.acknowledge(len(objects), nil)
	h.startAttempt()
	return h
}

// playSecond flips once, and runs right and back, as if the guest reported in every tick.
func playSecond(h *Host) {
	for n := range tick.Second {
		h.lastReceivedAt = h.clock
		h.attempt.predictor.predicted = 0
		input := gravity.Input{Steer: gravity.GoRight, Flip: n == 0}
		if n >= tick.Second/2 {
			input.Steer = gravity.GoLeft
		}
		h.Tick(model.Inputs{input})
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	h := hostInPlay(new(discardConn))
	allocations := testing.AllocsPerRun(20, func() { playSecond(h) })
	if allocations > 0 || h.Traffic().Sent == 0 || h.View().Phase != model.Playing {
		t.Errorf("%v allocations a second, in %+v", allocations, h.View())
	}
}

func BenchmarkSecondOfPlay(b *testing.B) {
	h := hostInPlay(new(discardConn))
	for b.Loop() {
		playSecond(h)
	}
}

func BenchmarkParseReport(b *testing.B) {
	conn := new(discardConn)
	playSecond(hostInPlay(conn))
	var decoder transport.Decoder
	var r received
	for b.Loop() {
		if err := r.parse(&decoder, conn.last); err != nil {
			b.Fatal(err)
		}
	}
}
