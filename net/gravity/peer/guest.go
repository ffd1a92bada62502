package peer

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/link"
)

// Why a guest's game ends.
var (
	ErrFull     = errors.New("that game already has two players; wait for one to leave, or host your own")
	ErrRefused  = errors.New("the host did not let you in")
	ErrNoAnswer = errors.New("the host did not answer your request to join; ask them to press Esc and let you in")
	ErrHostLeft = errors.New("the host left; join again when they are back, or host your own")
)

// Guest is the peer that knows the other's address.
type Guest struct {
	session
	extra     []gravity.Object // of its own, until the first level that it plays is left behind
	nonce     string
	cookie    string     // the token that the host has offered
	helloAt   tick.Count // when to send the next
	fullSince tick.Count // 0 unless the last answer was a refusal
	hostLeft  bool
	id        string     // lets the host know this guest again under another nonce and address
	giveUpAt  tick.Count // when to stop waiting for the first seat
	// dismissed is set once the player has done with the result, and may follow the host to another level.
	dismissed bool
	// hostMove is an address from which the host has called, and the nonce of the probe that tests it.
	hostMove struct {
		addr  netip.AddrPort
		nonce string
	}
}

// Join starts to join the host at addr, whose port is optional. Ctx bounds only the lookup
// of the name. A refusal, or no answer, ends the game with an error in its View.
func Join(ctx context.Context, network link.Network, addr string, o Options) (*Guest, error) {
	if err := gravity.CheckObjects(o.Level.Objects); err != nil {
		return nil, err
	}
	to, err := resolve(ctx, network, addr)
	if err != nil {
		return nil, err
	}
	sock, err := dial(network, to)
	if err != nil {
		return nil, err
	}
	g := &Guest{extra: o.Level.Objects, nonce: newNonce(), id: newNonce(), giveUpAt: joinPatience}
	g.open(sock, model.Joined, o)
	g.to = to
	return g, nil
}

func (g *Guest) Tick(inputs model.Inputs) {
	if g.view.Phase == model.Ended || g.hostLeft {
		return
	}
	g.clock++
	g.view.ExpireTimers()
	// A host with several addresses may answer from any of them. The nonce or the token shows that it is the host.
	for r := range g.sock.arrivals() {
		if r.Token != "" && r.Token == g.cookie && r.Token != g.token {
			g.pair(r.Token, g.to)
			g.epoch, g.room = 0, room{}
			g.view.AwaitingPermission = false
		}
		switch {
		case r.Answer != nil && r.Answer.Nonce == g.nonce:
			g.answered(r.Answer)
		case r.Call == g.id:
			g.probeHost(r.from)
		case r.Status != nil && r.Probe != "" && r.Probe == g.hostMove.nonce:
			g.to = g.hostMove.addr
			g.hostMove.nonce = ""
		case g.admits(r):
			g.hear(r)
		}
	}
	if g.paired() && g.silence() >= expireAfter {
		g.unpair()
		g.nonce, g.cookie = newNonce(), ""
	}
	if g.seeking() {
		g.knock()
	}
	if g.dismissed && !g.complete() {
		g.dismissed = false
		g.view.Notice = "" // that the host is waiting
	}
	if err := g.assemble(); err != nil {
		g.end(fmt.Errorf("your level and the host's do not fit together (%w); join without one", err))
	}
	g.step(inputs[g.view.Me])
}

// seeking reports whether the guest asks for a seat, as it also does of a silent host,
// which may have been restarted.
func (g *Guest) seeking() bool { return !g.hostLeft && (!g.paired() || g.silence() >= lostAfter) }

// probeHost tests an address from which the host has called. The guest moves to it only once it
// answers, so that a forged source cannot turn the game's traffic on somebody else.
func (g *Guest) probeHost(addr netip.AddrPort) {
	if addr == g.to {
		return
	}
	if addr != g.hostMove.addr || g.hostMove.nonce == "" {
		g.hostMove.addr = addr
		g.hostMove.nonce = newNonce()
	}
	g.sock.send(g.draft.whole(message{Probe: g.hostMove.nonce}, probeBytes), addr)
}

func (g *Guest) knock() {
	switch {
	case g.met || g.clock < g.giveUpAt:
	case g.view.AwaitingPermission && g.clock >= permissionTimeout:
		g.end(ErrNoAnswer)
	default:
		g.end(fmt.Errorf("no game of Gravity answers at %s; check the address, and that the host's firewall lets UDP in", g.to))
	}
	if g.clock < g.helloAt || g.view.Phase == model.Ended {
		return
	}
	g.helloAt = g.clock + helloEvery
	hi := hello{Version: Version, Nonce: g.nonce, Name: g.view.Self().Name, Cookie: g.cookie, ID: g.id}
	if g.run != nil && !g.complete() {
		hi.Level, hi.Launcher = g.view.Level.Name, g.view.Me.String()
	}
	g.sock.send(g.draft.whole(message{Hello: &hi}, helloBytes), g.to)
}

func (g *Guest) answered(a *answer) {
	switch {
	case !g.seeking():
	case a.Version != Version:
		g.end(fmt.Errorf("the host speaks version %d of the protocol and you speak %d; both need the same flipfire", a.Version, Version))
	case a.Cookie != "":
		if cookie := clip(a.Cookie, maxCookie); cookie != g.cookie {
			g.cookie, g.helloAt = cookie, g.clock
		}
		g.fullSince = 0
		if a.Asking {
			g.view.AwaitingPermission = true
			g.giveUpAt = min(g.clock+joinPatience, permissionTimeout)
		}
	case a.Refused:
		g.end(ErrRefused)
	case g.fullSince == 0:
		g.fullSince = g.clock
	case g.clock-g.fullSince >= fullPatience:
		g.end(ErrFull)
	}
}

func (g *Guest) hear(r *received) {
	g.fullSince = 0
	if r.Room != nil && r.Epoch > g.epoch {
		if g.keepsResult(*r.Room) {
			g.view.Notify(g.view.Partner().Name + " is waiting for you")
		} else {
			g.follow(r.Epoch, *r.Room)
		}
	}
	g.absorb(r)
	if !r.Bye {
		return
	}
	g.unpair()
	g.hostLeft, g.cookie = true, ""
	g.view.PartnerLeft = true
	if g.complete() { // the results stay on show
		g.view.Notice = g.view.Partner().Name + " left"
	} else {
		g.end(ErrHostLeft)
	}
}

// resumes reports whether the guest goes on with its run in a room. A host that asks to resume
// without waiting has not completed the level, so it cannot be the one that confirmed this result.
func (g *Guest) resumes(next room) bool { return next.Resume && (next.Wait || !g.view.Confirmed) }

// keepsResult reports whether following a room would take a result from a player who is still reading it.
func (g *Guest) keepsResult(next room) bool { return g.complete() && !g.dismissed && !g.resumes(next) }

// follow takes up what the host has decided.
func (g *Guest) follow(epoch uint32, next room) {
	heading := model.LevelInfo{
		Name: text.Clean(next.Level, levels.MaxTitle), Title: text.Clean(next.Title, levels.MaxTitle),
		Hint: text.Clean(next.Hint, levels.MaxHint), HasNext: next.Next,
	}
	if g.played && heading.Name != g.view.Level.Name {
		g.extra = nil
	}
	if mine := launcherNamed(next.Launcher).Other(); mine != g.view.Me {
		if g.view.Partner().Name == "" { // this is the first room, and not a swap
			g.view.Notify(fmt.Sprintf("%s has %s, so you play %s", text.Name(next.Name), mine.Other().Title(), mine.Title()))
		}
		g.take(mine)
		next.Resume = false
	}
	next.Resume = g.resumes(next)
	wish := g.ask
	g.view.Level, g.view.Partner().Name = heading, text.Name(next.Name)
	g.enter(epoch, next)
	if g.complete() {
		g.ask = wish
	}
	if g.out != nil {
		return
	}
	own := g.extra
	level, err := levels.ShippedLevel(heading.Name)
	part := partOf(level.Objects, g.view.Me)
	if g.brings = err == nil && digest(part) == next.Part; g.brings {
		own = slices.Concat(part, withoutStarts(own, level.Objects))
	}
	g.out = newOutbound(own)
}

// wish asks the host for something if that is allowed now. On a result it also dismisses that.
func (g *Guest) wish(what model.GuestRequest, allowed bool) {
	if g.hostLeft {
		g.end(ErrHostLeft)
		return
	}
	g.dismissed = g.complete()
	if allowed {
		g.ask = what
	}
}

func (g *Guest) Swap()    { g.wish(model.RequestSwap, g.run == nil || g.complete()) }
func (g *Guest) Restart() { g.wish(model.RequestRestart, g.run != nil) }
func (g *Guest) Next()    { g.wish(model.RequestNext, g.complete() && g.view.Level.HasNext) }
