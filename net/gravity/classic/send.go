package classic

import (
	"math"
	"time"

	"flipfire/game/gravity"
	"flipfire/levels/packet"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

const (
	// The least and the most time between two packets to a partner who is present.
	minSendInterval = 25 * time.Millisecond
	maxSendInterval = 250 * time.Millisecond
	// idleSendInterval is the time between two packets to a partner who is not.
	idleSendInterval = time.Second
	// refreshCycle is the time in which all objects are sent once. It gives each two chances
	// to arrive before the partner removes it.
	refreshCycle = 2200 * time.Millisecond
)

// sender is the state of the stream of packets to the partner.
type sender struct {
	builder           transport.Builder[packet.Packet]
	nextPacketID      int64
	lastSentAt        time.Time
	receivedSinceSend bool

	objects    []gravity.Object // our level; empty until it is placed
	nextObject int              // they are sent round robin
}

func (s *sender) setObjects(objects []gravity.Object) {
	s.objects = objects
	s.nextObject = 0
}

// partnerIsUnity matters because Unity reads only the last packet of each of its frames.
func (g *Game) partnerIsUnity() bool { return g.view.Me == gravity.Unreal }

// sendInterval returns how long after the last packet the next is due.
func (g *Game) sendInterval() time.Duration {
	if !g.partnerPresent {
		return idleSendInterval
	}
	if g.partnerIsUnity() && !g.sender.receivedSinceSend {
		return maxSendInterval // only its own packet shows that its frame is over
	}
	return minSendInterval
}

// sendDue sends the player and the next share of our level, if a packet is due. It measures real
// time and not ticks, because ticks that catch up after a stall come all at once.
func (g *Game) sendDue() {
	s := &g.sender
	elapsed := time.Since(s.lastSentAt)
	if elapsed < g.sendInterval() {
		return
	}
	s.lastSentAt = time.Now()
	s.receivedSinceSend = false
	g.beginPacket()
	if g.partnerPresent {
		if g.started() {
			s.builder.AddPlayer(g.view.Me, &g.state.Bodies[g.view.Me])
		}
		share := min(elapsed, maxSendInterval).Seconds() / refreshCycle.Seconds()
		g.addObjects(int(math.Ceil(share * float64(len(s.objects)))))
	}
	g.sendPacket()
}

// addObjects adds the next objects of our level, and starts another packet whenever one is full.
func (g *Game) addObjects(count int) {
	s := &g.sender
	for range count {
		for !s.builder.AddObject(g.view.Me, s.objects, s.nextObject) {
			g.sendPacket()
			g.beginPacket()
		}
		s.nextObject = (s.nextObject + 1) % len(s.objects)
	}
}

func (g *Game) beginPacket() {
	maxSize := transport.SafeDatagram
	if g.partnerIsUnity() {
		maxSize = link.MaxDatagram // a share must reach it in one packet
	}
	s := &g.sender
	s.builder.Begin(packet.Packet{GravityDirection: int32(g.state.Flips), PacketID: s.nextPacketID}, maxSize)
	s.nextPacketID++
}

func (g *Game) sendPacket() { g.socket.Send(g.sender.builder.Finish(), g.partnerAddr) }
