package peer

import (
	"fmt"
	"net/netip"

	"flipfire/game/gravity/model"
	"flipfire/game/tick"
)

// handshake is what a guest needs to get a seat, and to get it back.
type handshake struct {
	id     string // lets the host recognise this process under another nonce and address
	nonce  string // renewed when a pairing expires
	cookie string // from the host's last answer; it becomes the token

	nextHelloAt tick.Count
	deadline    tick.Count // for the first pairing; a guest tries to rejoin for as long as it runs
	fullSince   tick.Count // 0 unless the host's last answer was that it is full

	// newHostAddr is an address from which the host has called, and probeNonce that of the probe which tests it.
	newHostAddr netip.AddrPort
	probeNonce  string
}

// needsSeat reports whether the guest sends hellos. It also does so to a silent host,
// which may have been restarted.
func (g *Guest) needsSeat() bool { return !g.hostLeft && (!g.paired() || g.silence() >= lostAfter) }

// checkJoinDeadline ends the game if the first pairing has taken too long.
func (g *Guest) checkJoinDeadline() {
	if g.everPaired || g.clock < g.handshake.deadline {
		return
	}
	if g.view.AwaitingPermission && g.clock >= permissionTimeout {
		g.end(ErrNoAnswer)
		return
	}
	g.end(fmt.Errorf(
		"no game of Gravity answers at %s; check the address, and that the host's firewall lets UDP in",
		g.partnerAddr))
}

func (g *Guest) sendHelloIfDue() {
	if g.clock < g.handshake.nextHelloAt || g.view.Phase == model.Ended {
		return
	}
	g.handshake.nextHelloAt = g.clock + helloInterval
	hello := hello{
		Version: Version,
		Nonce:   g.handshake.nonce,
		Name:    g.view.Self().Name,
		Cookie:  g.handshake.cookie,
		ID:      g.handshake.id,
	}
	if g.midLevel() {
		hello.Level = g.view.Level.Name
		hello.Launcher = g.view.Me.String()
	}
	g.sendMessage(message{Hello: &hello}, helloBytes)
}

// handleAnswer takes in an answer that has our nonce.
func (g *Guest) handleAnswer(a *answer) {
	if !g.needsSeat() {
		return
	}
	switch {
	case a.Version != Version:
		g.end(fmt.Errorf(
			"the host uses version %d of the protocol and you use %d; both need the same flipfire",
			a.Version, Version))
	case a.Cookie != "":
		g.handleCookie(a)
	case a.Refused:
		g.end(ErrRefused)
	case g.handshake.fullSince == 0:
		g.handshake.fullSince = g.clock
	case g.clock-g.handshake.fullSince >= fullTimeout:
		g.end(ErrFull)
	}
}

func (g *Guest) handleCookie(a *answer) {
	g.handshake.fullSince = 0
	if cookie := clipText(a.Cookie, maxCookieLength); cookie != g.handshake.cookie {
		g.handshake.cookie = cookie
		g.handshake.nextHelloAt = g.clock // return it at once
	}
	if a.Asking {
		g.view.AwaitingPermission = true
		g.handshake.deadline = min(g.clock+joinTimeout, permissionTimeout)
	}
}

// isNewToken reports whether the host has begun to use our cookie as a token, and so has accepted us.
func (g *Guest) isNewToken(token string) bool {
	return token != "" && token == g.handshake.cookie && token != g.pairing.token
}

func (g *Guest) completeHandshake() {
	g.startPairing(g.handshake.cookie, g.partnerAddr)
	// A restarted host counts its epochs from 1 again.
	g.epoch.number = 0
	g.epoch.setup = epochSetup{}
	g.view.AwaitingPermission = false
}

// probeNewHostAddr tests an address from which the host has called. The guest moves to it only once it
// answers, so that a forged source address cannot redirect the game's traffic to somebody else.
func (g *Guest) probeNewHostAddr(addr netip.AddrPort) {
	if addr == g.partnerAddr {
		return
	}
	if addr != g.handshake.newHostAddr || g.handshake.probeNonce == "" {
		g.handshake.newHostAddr = addr
		g.handshake.probeNonce = newNonce()
	}
	g.socket.Send(g.sender.builder.HeaderOnly(message{Probe: g.handshake.probeNonce}, probeBytes), addr)
}

func (g *Guest) moveToNewHostAddr() {
	g.partnerAddr = g.handshake.newHostAddr
	g.handshake.probeNonce = ""
}
