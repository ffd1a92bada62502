package peer

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"maps"
	"net/netip"

	"flipfire/game/text"
	"flipfire/game/tick"
)

// seating is what a host knows in order to decide who gets the second seat.
type seating struct {
	// secret keys the cookies. It is renewed whenever one is accepted, so that each works once.
	secret string
	// The present guest, or the last one. id is empty for a client that sends none.
	nonce, id string
	// left is set once that guest has said goodbye, as opposed to falling silent.
	left bool

	request        *JoinRequest // nil unless somebody waits for Answer
	lastRequest    RequestID
	requestHeardAt tick.Count
	permitted      JoinRequest               // the last that the player agreed to, until it is seated
	refusedUntil   map[netip.Addr]tick.Count // by address
	callAt         tick.Count                // when a silent guest is next called
}

// verdict is a host's decision on a hello.
type verdict uint8

const (
	seatTaken verdict = iota
	refusedByPlayer
	needsPermission
	admitted
)

// greet answers a hello. It acts on one only when that returns the cookie of its address.
func (h *Host) greet(r *received) {
	hi := r.Hello
	samePairing := h.paired() && hi.Nonce == h.nonce
	if samePairing && r.from == h.to {
		return // a late copy
	}
	reply := answer{Version: Version, Nonce: hi.Nonce}
	verdict := h.judge(r)
	switch {
	case hi.Version != Version, verdict == seatTaken:
	case verdict == refusedByPlayer:
		reply.Refused = true
	case !hmac.Equal([]byte(hi.Cookie), []byte(h.cookieFor(r))):
		reply.Cookie = h.cookieFor(r)
	case verdict == needsPermission:
		h.askPlayer(r)
		reply.Cookie = hi.Cookie
		reply.Asking = true
	case samePairing:
		h.moveGuest(r.from)
		return
	default:
		h.seat(r)
		return
	}
	h.sock.reply(h.draft.whole(message{Answer: &reply}, 0), r)
}

func (h *Host) cookieFor(r *received) string {
	mac := hmac.New(sha256.New, []byte(h.secret))
	mac.Write([]byte(r.from.String() + " " + r.Hello.Nonce))
	return shorten(mac.Sum(nil))
}

// isGuest reports whether a hello comes from the process of the present or last guest, at any address.
func (h *Host) isGuest(hi *hello) bool {
	return h.met && (hi.Nonce == h.nonce || hi.ID != "" && hi.ID == h.id)
}

// isRestartedGuest reports whether a hello has the name and the IP address of the present or last guest.
func (h *Host) isRestartedGuest(r *received) bool {
	return r.from.Addr() == h.to.Addr() && text.Name(r.Hello.Name) == h.view.Partner().Name
}

func (h *Host) judge(r *received) verdict {
	addr, name := r.from.Addr(), text.Name(r.Hello.Name)
	sameAddress := addr == h.to.Addr()
	switch {
	case h.isGuest(r.Hello):
		return admitted
	case h.paired() && (!sameAddress || h.silence() < lostAfter):
		return seatTaken
	case h.isRestartedGuest(r):
		return admitted
	case addr == h.permitted.Addr && name == h.permitted.Name:
		return admitted
	case h.clock < h.refusedUntil[addr]:
		return refusedByPlayer
	case h.run != nil, r.untrusted && !sameAddress:
		return needsPermission
	}
	return admitted
}

// askPlayer shows the request of a hello, unless another is showing. It is asked for again by the next hello.
func (h *Host) askPlayer(r *received) {
	addr, name := r.from.Addr(), text.Name(r.Hello.Name)
	if h.request == nil {
		h.lastRequest++
		h.request = &JoinRequest{ID: h.lastRequest, Name: name, Addr: addr, Untrusted: r.untrusted}
	}
	if request := h.request; request.Addr == addr && request.Name == name {
		h.requestHeardAt = h.clock
	}
}

// expireRequest withdraws the request of somebody who has stopped asking.
func (h *Host) expireRequest() {
	if h.clock-h.requestHeardAt >= requestTimeout {
		h.request = nil
	}
}

// JoinRequest returns who waits for the player to call Answer, if anybody does.
func (h *Host) JoinRequest() (JoinRequest, bool) {
	if h.request == nil {
		return JoinRequest{}, false
	}
	return *h.request, true
}

// Answer lets in or refuses the sender of a JoinRequest. It is ignored if that request has been withdrawn.
func (h *Host) Answer(id RequestID, admit bool) {
	request := h.request
	if request == nil || request.ID != id {
		return
	}
	h.request = nil
	if admit {
		h.permitted = *request
		return
	}
	maps.DeleteFunc(h.refusedUntil, func(_ netip.Addr, until tick.Count) bool { return h.clock >= until })
	h.refusedUntil[request.Addr] = h.clock + refusalTime
}

// moveGuest goes on with the present pairing at the guest's new address.
func (h *Host) moveGuest(to netip.AddrPort) {
	h.secret = rand.Text()
	h.to = to
	h.log.Info("guest moved", "name", h.view.Partner().Name, "address", to)
}

// callGuest tells a guest who has fallen silent where this host is, in case its address has changed.
func (h *Host) callGuest() {
	silent := h.silence() >= lostAfter && h.silence() < callFor
	if h.id == "" || h.left || !silent || h.clock < h.callAt {
		return
	}
	h.callAt = h.clock + callEvery
	h.sock.send(h.draft.whole(message{Call: h.id}, 0), h.to)
}
