package peer

import (
	"maps"
	"net/netip"

	"flipfire/game/text"
	"flipfire/game/tick"
)

// RequestID tells the join requests of one game apart.
type RequestID uint32

// JoinRequest is somebody who may join only if the host's player agrees: because their address
// is not trusted, or because they would take over another player's seat in a level in progress.
type JoinRequest struct {
	ID        RequestID
	Name      string
	Addr      netip.Addr
	Untrusted bool
}

// matches reports whether a hello has the request's name and IP address.
func (j *JoinRequest) matches(r *received) bool {
	return j.Addr == r.from.Addr() && j.Name == text.Name(r.Hello.Name)
}

// permissions is the join requests that the host's player is being asked about, or has answered.
type permissions struct {
	pending      *JoinRequest // nil unless somebody waits for Answer
	lastHelloAt  tick.Count   // from the sender of pending
	lastID       RequestID
	granted      JoinRequest // the last that the player agreed to, until a guest is accepted
	refusedUntil map[netip.Addr]tick.Count
}

// showJoinRequest makes a hello the pending request, unless there is another. No queue is needed,
// since a guest repeats its hello while it waits.
func (h *Host) showJoinRequest(r *received) {
	p := &h.permissions
	if p.pending == nil {
		p.lastID++
		p.pending = &JoinRequest{
			ID:        p.lastID,
			Name:      text.Name(r.Hello.Name),
			Addr:      r.from.Addr(),
			Untrusted: r.untrusted,
		}
	}
	if p.pending.matches(r) {
		p.lastHelloAt = h.clock
	}
}

// expireJoinRequest withdraws the request of somebody who has stopped asking.
func (h *Host) expireJoinRequest() {
	if h.clock-h.permissions.lastHelloAt >= requestTimeout {
		h.permissions.pending = nil
	}
}

// JoinRequest returns who waits for the player to call Answer, if anybody does.
func (h *Host) JoinRequest() (JoinRequest, bool) {
	if h.permissions.pending == nil {
		return JoinRequest{}, false
	}
	return *h.permissions.pending, true
}

// Answer lets in or refuses the sender of a JoinRequest. It is ignored if that request has been withdrawn.
func (h *Host) Answer(id RequestID, admit bool) {
	p := &h.permissions
	request := p.pending
	if request == nil || request.ID != id {
		return
	}
	p.pending = nil
	if admit {
		p.granted = *request
		return
	}
	maps.DeleteFunc(p.refusedUntil, func(_ netip.Addr, until tick.Count) bool { return h.clock >= until })
	p.refusedUntil[request.Addr] = h.clock + refusalTime
}
