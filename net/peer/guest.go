package peer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/link"
)

// Why a guest's game ends.
var (
	ErrFull     = errors.New("that game already has two players; wait for one to leave, or host your own")
	ErrHostLeft = errors.New("the host left; join again when they are back, or host your own")
)

// guest is the side that knows the other's address.
type guest struct {
	session
	extra     []gravity.Object // of its own, until the first level that it plays is left behind
	nonce     string
	cookie    string     // the token that the host has offered
	helloAt   tick.Count // when to send the next
	fullSince tick.Count // 0 unless the last answer was a refusal
	hostLeft  bool
}

// Join starts to join the host at addr, whose port is optional. Ctx bounds only the lookup
// of the name. A refusal, or no answer, ends the game with an error in its View.
func Join(ctx context.Context, network link.Network, addr string, o Options) (Game, error) {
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
	g := &guest{extra: o.Level.Objects, nonce: newNonce()}
	g.open(sock, Joined, o)
	g.to = to
	return g, nil
}

func (g *guest) Tick(inputs Inputs) {
	if g.view.Phase == Ended || g.hostLeft {
		return
	}
	g.age()
	// The source of a packet is never looked at: a host with several addresses may answer
	// from any of them, and the nonce or the token shows that it is the host.
	for r := range g.sock.arrivals() {
		if r.Token != "" && r.Token == g.cookie && r.Token != g.token {
			g.pair(r.Token, g.to)
			g.epoch, g.room = 0, room{}
		}
		if r.Answer != nil && r.Answer.Nonce == g.nonce {
			g.answered(r.Answer)
		} else if g.admits(r) {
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
	if err := g.assemble(); err != nil {
		g.end(fmt.Errorf("your level and the host's do not fit together (%w); join without one", err))
	}
	g.step(inputs[g.view.Me])
}

// seeking reports whether the guest asks for a seat, as it also does of a silent host,
// which may have been restarted.
func (g *guest) seeking() bool { return !g.hostLeft && (!g.paired() || g.silence() >= lostAfter) }

func (g *guest) knock() {
	if !g.met && g.clock >= joinPatience {
		g.end(fmt.Errorf("no game of Gravity answers at %s; check the address, and that the host's firewall lets UDP in", g.to))
	}
	if g.clock < g.helloAt || g.view.Phase == Ended {
		return
	}
	g.helloAt = g.clock + helloEvery
	hi := hello{Version: Version, Nonce: g.nonce, Name: g.me().Name, Cookie: g.cookie}
	if g.run != nil && !g.complete() {
		hi.Level, hi.Launcher = g.view.Level.Name, g.view.Me.String()
	}
	g.sock.send(g.draft.whole(message{Hello: &hi}, helloBytes), g.to)
}

func (g *guest) answered(a *answer) {
	switch {
	case !g.seeking():
	case a.Version != Version:
		g.end(fmt.Errorf("the host speaks version %d of the protocol and you speak %d; both need the same flipfire", a.Version, Version))
	case a.Cookie != "":
		if cookie := clip(a.Cookie, maxCookie); cookie != g.cookie {
			g.cookie, g.helloAt = cookie, g.clock
		}
		g.fullSince = 0
	case g.fullSince == 0:
		g.fullSince = g.clock
	case g.clock-g.fullSince >= fullPatience:
		g.end(ErrFull)
	}
}

func (g *guest) hear(r *received) {
	g.fullSince = 0
	if r.Room != nil && r.Epoch > g.epoch {
		g.follow(r.Epoch, *r.Room)
	}
	g.absorb(r)
	if !r.Bye {
		return
	}
	g.unpair()
	g.hostLeft, g.cookie = true, ""
	if g.complete() { // the results stay on show
		g.view.Notice = g.partner().Name + " left"
	} else {
		g.end(ErrHostLeft)
	}
}

// follow takes up what the host has decided.
func (g *guest) follow(epoch uint32, next room) {
	heading := Heading{
		Name: text.Clean(next.Level, levels.MaxTitle), Title: text.Clean(next.Title, levels.MaxTitle),
		Hint: text.Clean(next.Hint, levels.MaxHint), HasNext: next.Next,
	}
	if g.played && heading.Name != g.view.Level.Name {
		g.extra = nil
	}
	if mine := launcherNamed(next.Launcher).Other(); mine != g.view.Me {
		if g.partner().Name == "" { // this is the first room, and not a swap
			g.notify("%s has %s, so you play %s", text.Name(next.Name), mine.Other().Title(), mine.Title())
		}
		g.take(mine)
		next.Resume = false
	}
	next.Resume = next.Resume && !g.complete()
	g.view.Level, g.partner().Name = heading, text.Name(next.Name)
	if g.enter(epoch, next); g.out != nil {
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

func (g *guest) request(what request, allowed bool) {
	if g.hostLeft {
		g.end(ErrHostLeft)
	} else if allowed {
		g.ask = what
	}
}

func (g *guest) Swap()    { g.request(askSwap, g.run == nil || g.complete()) }
func (g *guest) Restart() { g.request(askRestart, g.run != nil) }
func (g *guest) Next()    { g.request(askNext, g.complete() && g.view.Level.HasNext) }
