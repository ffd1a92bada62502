package peer

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"net/netip"
	"slices"
	"strings"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/link"
)

// Host is the peer that listens, and that decides the level and the launchers.
type Host struct {
	session
	seating
	level    gravity.Level
	anyLevel bool       // the player chose none
	askAt    tick.Count // when the guest is next heeded; it repeats what it asks
}

// Listen listens on addr, or on the default port if addr is empty, and waits for a guest.
// It also returns the address that it is bound to.
func Listen(network link.Network, addr string, o Options) (*Host, netip.AddrPort, error) {
	h := &Host{anyLevel: len(o.Level.Objects) == 0, level: o.levelOrFirst()}
	h.seating = seating{secret: rand.Text(), refusedUntil: map[netip.Addr]tick.Count{}}
	if err := gravity.CheckObjects(h.level.Objects); err != nil {
		return nil, netip.AddrPort{}, err
	}
	sock, err := listen(network, addr, netip.Addr{})
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	if o.Trusted != nil {
		sock.trusted.Store(&o.Trusted)
	}
	h.open(sock, model.Hosting, o)
	h.advance(room{}, true)
	return h, link.AddrPort(sock.conn.LocalAddr()), nil
}

func (h *Host) Tick(inputs model.Inputs) {
	if h.view.Phase == model.Ended {
		return
	}
	h.clock++
	h.view.ExpireTimers()
	for r := range h.sock.arrivals() {
		if r.Hello != nil {
			h.greet(r)
		} else if h.admits(r) {
			h.hear(r)
		}
	}
	if h.paired() && h.silence() >= expireAfter {
		h.unseat()
	}
	h.expireRequest()
	h.callGuest()
	_ = h.assemble() // the guest meets the same fault, and leaves with it
	if h.paired() && h.theirs.stage == "" && h.clock >= h.pacing.roomAt {
		h.pacing.roomAt = h.clock + heartbeat
		m := h.header()
		m.Room = &h.room
		h.sock.send(h.draft.whole(m, 0), h.to)
	}
	h.step(inputs[h.view.Me])
}

// seat pairs with the sender of a hello, and offers it the level in progress.
func (h *Host) seat(r *received) {
	hi := r.Hello
	// A result is only for the guest who played it.
	hasResult := h.isGuest(hi) || h.isRestartedGuest(r)
	resume := !h.played || h.run != nil && (!h.complete() || hasResult)
	h.secret = rand.Text()
	h.nonce = hi.Nonce
	h.id = clip(hi.ID, maxCookie)
	h.left = false
	h.permitted = JoinRequest{}
	h.request = nil
	h.pair(hi.Cookie, r.from)
	if hi.Level != "" && !h.played { // this is a restarted host
		h.take(launcherNamed(hi.Launcher).Other())
		if level, err := levels.ShippedLevel(hi.Level); err == nil && h.anyLevel {
			h.level = level
		}
	}
	h.view.Partner().Name = text.Name(hi.Name)
	h.log.Info("guest joined", "name", h.view.Partner().Name, "address", r.from)
	h.advance(room{Resume: resume, Wait: h.complete()}, true)
}

func (h *Host) unseat() {
	h.log.Info("guest left", "name", h.view.Partner().Name)
	h.unpair()
	h.publish()
}

func (h *Host) hear(r *received) {
	if r.Epoch == h.epoch && r.Stage != "" && h.out == nil {
		own := h.level.Objects
		if r.Brings {
			own = partOf(own, h.view.Me)
		}
		h.out = newOutbound(own)
	}
	if h.absorb(r) {
		h.heed(r.Ask)
	}
	// A guest that keeps its result reports in the old epoch, or in none if it has had to pair again.
	if h.theirs.stage == "" && r.Stage != "" && (r.Epoch == 0 || r.Arrived == [2]bool{true, true}) {
		h.view.PartnerOnResult = true
	}
	if r.Bye {
		h.view.Notify(h.view.Partner().Name + " left")
		h.left = true
		h.view.PartnerLeft = true
		h.unseat()
	}
}

// heed does what the guest asks. On a result it only shows the wish, since each player leaves that screen alone.
func (h *Host) heed(ask model.GuestRequest) {
	if h.complete() {
		h.view.GuestRequest = ask
		return
	}
	if ask == "" || h.clock < h.askAt {
		return
	}
	h.askAt = h.clock + heartbeat
	switch ask {
	case model.RequestSwap:
		h.Swap()
	case model.RequestRestart:
		h.view.Notify(h.view.Partner().Name + " restarted the level")
		h.Restart()
	}
}

// advance starts an epoch with the flags of next.
func (h *Host) advance(next room, newObjects bool) {
	next.Name, next.Launcher = h.view.Self().Name, h.view.Me.String()
	next.Transfer, next.Part = h.room.Transfer, h.room.Part
	if newObjects {
		next.Transfer, next.Part = h.epoch+1, digest(partOf(h.level.Objects, h.view.Me.Other()))
	}
	_, hasNext := levels.After(h.level.Name)
	heading := model.InfoOf(h.level, hasNext)
	next.Level, next.Title = clip(heading.Name, levels.MaxTitle), clip(heading.Title, levels.MaxTitle)
	next.Hint, next.Next = clip(heading.Hint, levels.MaxHint), heading.HasNext
	h.enter(h.epoch+1, next)
	h.view.Level = heading
	h.publish()
}

func (h *Host) publish() {
	status := Status{Version: Version, Name: h.room.Name, Title: h.room.Title, Players: 1}
	if h.paired() {
		status.Players++
	}
	h.sock.status.Store(&status)
}

func (h *Host) Swap() {
	if h.run == nil || h.complete() {
		h.take(h.view.Me.Other())
		h.advance(room{Wait: true}, true)
	}
}

func (h *Host) Pick(level gravity.Level) error {
	if err := gravity.CheckObjects(level.Objects); err != nil {
		return err
	}
	h.level, h.anyLevel = level, false
	h.advance(room{Wait: true}, true)
	return nil
}

func (h *Host) Restart() {
	if h.run != nil {
		h.advance(room{}, false)
	}
}

func (h *Host) Next() {
	if next, ok := levels.After(h.level.Name); ok && h.complete() {
		h.level = next
		h.advance(room{}, true)
	}
}

// clip returns s as clean text of at most limit characters and twice as many bytes in JSON,
// so that a room always fits a datagram.
func clip(s string, limit int) string {
	s = text.Clean(s, limit)
	return strings.ToValidUTF8(s[:min(len(s), 2*limit-strings.Count(s, `"`)-strings.Count(s, `\`))], "")
}

func partOf(objects []gravity.Object, l gravity.Launcher) []gravity.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o gravity.Object) bool { return o.Part != l })
}

func digest(objects []gravity.Object) string {
	hash := sha256.New()
	_ = binary.Write(hash, binary.LittleEndian, objects) // objects have a fixed size, and a hash takes all
	return shorten(hash.Sum(nil))
}

// shorten returns 72 bits of a hash as text.
func shorten(hash []byte) string { return base64.RawURLEncoding.EncodeToString(hash[:9]) }

func newNonce() string { return rand.Text()[:16] }
