package peer

import (
	"net/netip"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

// Host is the peer that listens, and that decides the level and the launchers.
type Host struct {
	session
	seat        guestSeat
	cookieKey   cookieKey
	permissions permissions

	level       gravity.Level
	levelChosen bool       // by the player; if not, a reconnecting guest's may replace it
	nextSetupAt tick.Count // when to send the setup again
	// nextRequestAt limits the rate of a guest's swaps and restarts, each of which starts an epoch.
	nextRequestAt tick.Count
}

// Listen listens on addr, or on the default port if addr is empty, and waits for a guest.
// It also returns the address that it is bound to.
func Listen(network link.Network, addr string, options Options) (*Host, netip.AddrPort, error) {
	h := &Host{
		cookieKey:   newCookieKey(),
		permissions: permissions{refusedUntil: map[netip.Addr]tick.Count{}},
		level:       options.Level,
		levelChosen: len(options.Level.Objects) > 0,
	}
	if !h.levelChosen {
		h.level = levels.Campaign()[0]
	}
	if err := gravity.CheckObjects(h.level.Objects); err != nil {
		return nil, netip.AddrPort{}, err
	}
	conn, err := transport.Listen(network, addr)
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	h.init(newSocket(conn, options.Trusted), model.Hosting, options)
	h.nextEpochWithTransfer(epochSetup{})
	return h, h.socket.LocalAddr(), nil
}

// Tick implements model.Game.
func (h *Host) Tick(inputs model.Inputs) {
	if h.view.Phase == model.Ended {
		return
	}
	h.clock++
	h.view.ExpireTimers()
	for r := range h.socket.Drain() {
		if r.Hello != nil {
			h.handleHello(r)
		} else if h.checkToken(r) {
			h.handlePacket(r)
		}
	}
	if h.paired() && h.silence() >= expireAfter {
		h.disconnectGuest()
	}
	h.expireJoinRequest()
	h.sendAddressToSilentGuest()
	_ = h.buildWorld() // the guest gets the same error, and leaves with it
	h.sendSetupIfDue()
	h.finishTick(inputs[h.view.Me])
}

// handlePacket takes in a packet that has the token.
func (h *Host) handlePacket(r *received) {
	// The guest's first report says whether it brings its part, and so what is left for the host to send.
	if r.Epoch == h.epoch.number && r.isReport() && h.transfer.out == nil {
		objects := h.level.Objects
		if r.SendsOwnPart {
			objects = partOf(objects, h.view.Me)
		}
		h.transfer.out = newOutbound(objects)
	}
	if h.applyPacket(r) {
		h.handleGuestRequest(r.Request)
	}
	// A guest that keeps its result reports in the old epoch, or in none if it has had to pair again.
	showsResult := r.isReport() && (r.Epoch == 0 || r.bothArrived())
	if showsResult && !h.partnerReported() {
		h.view.PartnerOnResult = true
	}
	if r.Bye {
		h.view.Notify(h.view.Partner().Name + " left")
		h.view.PartnerLeft = true
		h.seat.saidBye = true
		h.disconnectGuest()
	}
}

// handleGuestRequest does what the guest asks. On a result it only shows the request,
// since each player decides when to leave that screen.
func (h *Host) handleGuestRequest(request model.GuestRequest) {
	if h.complete() {
		h.view.GuestRequest = request
		return
	}
	if request == "" || h.clock < h.nextRequestAt {
		return
	}
	h.nextRequestAt = h.clock + heartbeatInterval
	switch request {
	case model.RequestSwap:
		h.Swap()
	case model.RequestRestart:
		h.view.Notify(h.view.Partner().Name + " restarted the level")
		h.Restart()
	}
}

// sendSetupIfDue repeats the setup until the guest reports in this epoch.
func (h *Host) sendSetupIfDue() {
	if !h.paired() || h.partnerReported() || h.clock < h.nextSetupAt {
		return
	}
	h.nextSetupAt = h.clock + heartbeatInterval
	m := h.nextHeader()
	m.Setup = &h.epoch.setup
	h.sendMessage(m, 0)
}

// nextEpochWithTransfer starts an epoch in which the objects are exchanged again.
// Only Wait and Resume need to be set in next.
func (h *Host) nextEpochWithTransfer(next epochSetup) {
	next.Transfer = h.epoch.number + 1
	next.Part = partDigest(partOf(h.level.Objects, h.view.Me.Other()))
	h.nextEpoch(next)
}

// nextEpoch starts an epoch, after describing the host and its level in next.
func (h *Host) nextEpoch(next epochSetup) {
	_, hasNext := levels.After(h.level.Name)
	next.Name = h.view.Self().Name
	next.Launcher = h.view.Me.String()
	next.Level = clipText(h.level.Name, levels.MaxTitle)
	next.Title = clipText(h.level.Title, levels.MaxTitle)
	next.Hint = clipText(h.level.Hint, levels.MaxHint)
	next.Next = hasNext
	h.startEpoch(h.epoch.number+1, next)
	h.nextSetupAt = h.clock
	h.view.Level = model.InfoOf(h.level, hasNext)
	h.publishStatus()
}

// publishStatus updates the reply to probes.
func (h *Host) publishStatus() {
	status := Status{Version: Version, Name: h.epoch.setup.Name, Title: h.epoch.setup.Title, Players: 1}
	if h.paired() {
		status.Players++
	}
	h.socket.status.Store(&status)
}

// Swap implements Peer.
func (h *Host) Swap() {
	if !h.midLevel() {
		h.setLauncher(h.view.Me.Other())
		h.nextEpochWithTransfer(epochSetup{Wait: true})
	}
}

// Pick changes to another level at any time, and leads to the waiting room.
// If the level cannot be played, it returns why and changes nothing.
func (h *Host) Pick(level gravity.Level) error {
	if err := gravity.CheckObjects(level.Objects); err != nil {
		return err
	}
	h.level = level
	h.levelChosen = true
	h.nextEpochWithTransfer(epochSetup{Wait: true})
	return nil
}

// Restart implements model.Game.
func (h *Host) Restart() {
	if h.attempt != nil {
		h.nextEpoch(epochSetup{Transfer: h.epoch.setup.Transfer, Part: h.epoch.setup.Part})
	}
}

// Next implements Peer.
func (h *Host) Next() {
	if next, found := levels.After(h.level.Name); found && h.complete() {
		h.level = next
		h.nextEpochWithTransfer(epochSetup{})
	}
}
