package peer

import (
	"net/netip"

	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
)

// guestSeat identifies the present guest, or the last one. It outlasts the pairing,
// so that the seat can be held for a guest who comes back.
type guestSeat struct {
	nonce      string
	id         string // empty for a client that sends none
	saidBye    bool   // the guest has left, as opposed to falling silent
	nextCallAt tick.Count
}

// seatDecision is whether the sender of a hello may have the seat.
type seatDecision uint8

const (
	seatOccupied seatDecision = iota
	seatRefused
	seatNeedsPermission
	seatGranted
)

// handleHello answers a hello. Only one that has the cookie for its address changes any state.
func (h *Host) handleHello(r *received) {
	samePairing := h.paired() && r.Hello.Nonce == h.seat.nonce
	if samePairing && r.from == h.partnerAddr {
		return // a late copy
	}
	reply := answer{Version: Version, Nonce: r.Hello.Nonce}
	decision := h.decideSeat(r)
	switch {
	case r.Hello.Version != Version || decision == seatOccupied:
		// The answer goes out with no cookie, which is a refusal.
	case decision == seatRefused:
		reply.Refused = true
	case !h.cookieKey.verify(r):
		reply.Cookie = h.cookieKey.cookieFor(r)
	case decision == seatNeedsPermission:
		h.showJoinRequest(r)
		reply.Cookie = r.Hello.Cookie
		reply.Asking = true
	case samePairing:
		h.moveGuest(r.from)
		return
	default:
		h.acceptGuest(r)
		return
	}
	h.socket.Reply(h.sender.builder.HeaderOnly(message{Answer: &reply}, 0), r.from, r.size)
}

// decideSeat has the rules for who gets the seat, in order of precedence.
func (h *Host) decideSeat(r *received) seatDecision {
	addr := r.from.Addr()
	sameIP := addr == h.partnerAddr.Addr()
	// A silent guest may have been restarted, so its own IP address need not wait for the pairing to expire.
	occupied := h.paired() && (!sameIP || h.silence() < lostAfter)
	switch {
	case h.isSameGuest(r.Hello):
		return seatGranted
	case occupied:
		return seatOccupied
	case h.isRestartedGuest(r) || h.permissions.granted.matches(r):
		return seatGranted
	case h.clock < h.permissions.refusedUntil[addr]:
		return seatRefused
	case h.seatHeldForGuest() || r.untrusted && !sameIP:
		return seatNeedsPermission
	default:
		return seatGranted
	}
}

// seatHeldForGuest reports whether an attempt exists, which reserves the seat for the last guest
// with no timeout. Only the host's player can then give the seat to somebody else.
func (h *Host) seatHeldForGuest() bool { return h.attempt != nil }

// isSameGuest reports whether a hello comes from the process of the present or last guest, at any address.
func (h *Host) isSameGuest(hello *hello) bool {
	sameID := hello.ID != "" && hello.ID == h.seat.id
	return h.everPaired && (hello.Nonce == h.seat.nonce || sameID)
}

// isRestartedGuest reports whether a hello has the name and the IP address of the present or last guest.
func (h *Host) isRestartedGuest(r *received) bool {
	return r.from.Addr() == h.partnerAddr.Addr() && text.Name(r.Hello.Name) == h.view.Partner().Name
}

// acceptGuest pairs with the sender of a hello, and offers it the attempt in progress.
func (h *Host) acceptGuest(r *received) {
	hello := r.Hello
	// A result is shown only to the guest who played it.
	ownsResult := h.complete() && (h.isSameGuest(hello) || h.isRestartedGuest(r))
	// A host that has not played yet may have been restarted, and then the guest has the attempt.
	resume := h.midLevel() || ownsResult || !h.everPlayed

	h.cookieKey = newCookieKey()
	h.seat.nonce = hello.Nonce
	h.seat.id = clipText(hello.ID, maxCookieLength)
	h.seat.saidBye = false
	h.permissions.granted = JoinRequest{}
	h.permissions.pending = nil
	h.startPairing(hello.Cookie, r.from)
	if hello.Level != "" && !h.everPlayed {
		h.adoptGuestLevel(hello)
	}
	h.view.Partner().Name = text.Name(hello.Name)
	h.log.Info("guest joined", "name", h.view.Partner().Name, "address", r.from)
	h.nextEpochWithTransfer(epochSetup{Resume: resume, Wait: h.complete()})
}

// adoptGuestLevel lets a restarted host go on with what its guest was playing. It takes the launcher that
// the guest leaves, and the guest's level if that is a shipped one and the host's player chose none.
func (h *Host) adoptGuestLevel(hello *hello) {
	h.setLauncher(parseLauncher(hello.Launcher).Other())
	if level, err := levels.ShippedLevel(hello.Level); err == nil && !h.levelChosen {
		h.level = level
	}
}

// moveGuest goes on with the present pairing at the guest's new address.
func (h *Host) moveGuest(addr netip.AddrPort) {
	h.cookieKey = newCookieKey()
	h.partnerAddr = addr
	h.log.Info("guest moved", "name", h.view.Partner().Name, "address", addr)
}

// disconnectGuest ends the pairing. The seat may still be held: see seatHeldForGuest.
func (h *Host) disconnectGuest() {
	h.log.Info("guest left", "name", h.view.Partner().Name)
	h.endPairing()
	h.publishStatus()
}

// sendAddressToSilentGuest shows a silent guest where this host is, in case the host's address has changed.
func (h *Host) sendAddressToSilentGuest() {
	silent := h.silence() >= lostAfter && h.silence() < callTimeout
	mayReturn := h.seat.id != "" && !h.seat.saidBye
	if silent && mayReturn && h.clock >= h.seat.nextCallAt {
		h.seat.nextCallAt = h.clock + callInterval
		h.sendMessage(message{Call: h.seat.id}, 0)
	}
}
