package classic

import (
	"fmt"
	"net/netip"
	"slices"

	"flipfire/levels/packet"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

// reorderWindow is the furthest that a late packet's id can be behind the newest.
// An id further behind means that the client has been restarted.
const reorderWindow = 120

// received is a packet from the partner, with its valid objects decoded.
type received struct {
	header  packet.Packet
	objects []transport.Object
}

// startReading accepts packets from any port of partnerIP, since an original client does not send
// from the port that it listens on. A bad object is skipped, and the rest of its packet is kept.
func startReading(socket *transport.Socket[received], partnerIP netip.Addr) {
	var decoder transport.Decoder
	socket.StartReading(link.MaxDatagram, func(datagram []byte, from netip.AddrPort, r *received) bool {
		if from.Addr().WithZone("") != partnerIP.WithZone("") {
			socket.CountDropped(1)
			return false
		}
		if err := decoder.DecodeHeader(datagram, &r.header, &r.header); err != nil {
			socket.CountDropped(1)
			return false
		}
		var invalid int
		r.objects, invalid = decoder.AppendObjects(r.objects[:0])
		socket.CountDropped(invalid)
		return true
	})
}

func (g *Game) handlePacket(r *received) {
	me := g.view.Me
	if slices.ContainsFunc(r.objects, func(o transport.Object) bool { return o.Dialect == me }) {
		g.socket.CountDropped(1)
		g.view.Notify(fmt.Sprintf("the partner is also %s; start again with --launcher %s", me.Title(), me.Other()))
		return
	}
	late := g.isLate(r.header.PacketID)
	if !late {
		g.newestPacketID = r.header.PacketID
	}
	g.partnerPresent = true
	g.lastReceivedAt = g.clock
	g.sender.receivedSinceSend = true
	g.mergeFlips(uint32(r.header.GravityDirection))
	skipped := g.scene.addPacket(r.objects, late)
	g.socket.CountDropped(skipped)
}

// isLate reports whether a packet was overtaken by a newer one. After a silence none counts as late,
// since the client may have been restarted.
func (g *Game) isLate(packetID int64) bool {
	behind := g.newestPacketID - packetID
	return behind > 0 && behind <= reorderWindow && g.silence() < transport.LostAfter
}

// mergeFlips keeps the larger count of flips, as the original clients do.
func (g *Game) mergeFlips(partnerFlips uint32) { g.state.Flips = max(g.state.Flips, partnerFlips) }
