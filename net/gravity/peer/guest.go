package peer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/levels"
	"flipfire/net/link"
)

// Why a guest's game ends.
var (
	ErrFull     = errors.New("that game already has two players; wait for one to leave, or host your own")
	ErrRefused  = errors.New("the host did not let you in; you can ask again in a minute")
	ErrNoAnswer = errors.New("the host did not answer your request to join; ask them to press Esc and let you in")
	ErrHostLeft = errors.New("the host left; join again when they are back, or host your own")
)

// Guest is the peer that joins a host by its address, and follows the host's decisions.
type Guest struct {
	session
	handshake handshake
	hostLeft  bool
	// extraObjects are those of Options.Level. They are added to the first level that is played, and no other.
	extraObjects []gravity.Object
	// resultDismissed is set once the player is done with the result, and may follow the host to another level.
	resultDismissed bool
}

// Join starts to join the host at addr, whose port is optional. Ctx bounds only the lookup
// of the name. A refusal, or no answer, ends the game with an error in its View.
func Join(ctx context.Context, network link.Network, addr string, options Options) (*Guest, error) {
	if err := gravity.CheckObjects(options.Level.Objects); err != nil {
		return nil, err
	}
	hostAddr, err := resolveHost(ctx, network, addr)
	if err != nil {
		return nil, err
	}
	socket, err := dial(network, hostAddr)
	if err != nil {
		return nil, err
	}
	g := &Guest{
		handshake:    handshake{nonce: newNonce(), id: newNonce(), deadline: joinTimeout},
		extraObjects: options.Level.Objects,
	}
	g.init(socket, model.Joined, options)
	g.partnerAddr = hostAddr
	return g, nil
}

// Tick implements model.Game.
func (g *Guest) Tick(inputs model.Inputs) {
	if g.view.Phase == model.Ended || g.hostLeft {
		return
	}
	g.clock++
	g.view.ExpireTimers()
	for r := range g.socket.Drain() {
		g.dispatch(r)
	}
	if g.paired() && g.silence() >= expireAfter {
		g.endPairing()
		g.handshake.nonce = newNonce()
		g.handshake.cookie = ""
	}
	if g.needsSeat() {
		g.checkJoinDeadline()
		g.sendHelloIfDue()
	}
	if g.resultDismissed && !g.complete() {
		g.resultDismissed = false
		g.view.Notice = "" // it said that the host was waiting
	}
	if err := g.buildWorld(); err != nil {
		g.end(fmt.Errorf("your level and the host's do not fit together (%w); join without one", err))
	}
	g.finishTick(inputs[g.view.Me])
}

// dispatch handles any packet. It goes by the nonce, id or token and not by the source,
// since a host with several addresses may answer from any of them.
func (g *Guest) dispatch(r *received) {
	if g.isNewToken(r.Token) {
		g.completeHandshake()
	}
	switch {
	case r.Answer != nil && r.Answer.Nonce == g.handshake.nonce:
		g.handleAnswer(r.Answer)
	case r.Call == g.handshake.id:
		g.probeNewHostAddr(r.from)
	case r.Status != nil && r.Probe != "" && r.Probe == g.handshake.probeNonce:
		g.moveToNewHostAddr()
	case g.checkToken(r):
		g.handlePacket(r)
	}
}

// handlePacket takes in a packet that has the token.
func (g *Guest) handlePacket(r *received) {
	g.handshake.fullSince = 0
	if r.Setup != nil && r.Epoch > g.epoch.number {
		if g.keepsResult(*r.Setup) {
			g.view.Notify(g.view.Partner().Name + " is waiting for you")
		} else {
			g.applyRoom(r.Epoch, *r.Setup)
		}
	}
	g.applyPacket(r)
	if r.Bye {
		g.handleBye()
	}
}

// handleBye ends the game, unless there is a result: that stays until the player dismisses it.
func (g *Guest) handleBye() {
	g.endPairing()
	g.hostLeft = true
	g.handshake.cookie = ""
	g.view.PartnerLeft = true
	if g.complete() {
		g.view.Notice = g.view.Partner().Name + " left"
	} else {
		g.end(ErrHostLeft)
	}
}

// canResume reports whether the guest keeps its attempt under a setup. A host that offers to resume without
// Wait has not completed the level, so a confirmed result cannot be from the attempt that it means.
func (g *Guest) canResume(next epochSetup) bool {
	return next.Resume && (next.Wait || !g.view.Confirmed)
}

// keepsResult reports whether a setup must wait, because it would remove a result that the player is still reading.
func (g *Guest) keepsResult(next epochSetup) bool {
	return g.complete() && !g.resultDismissed && !g.canResume(next)
}

// applyRoom starts an epoch with the host's level, and the launcher that the host leaves.
func (g *Guest) applyRoom(epochNumber uint32, next epochSetup) {
	hostName := text.Name(next.Name)
	level := model.LevelInfo{
		Name:    text.Clean(next.Level, levels.MaxTitle),
		Title:   text.Clean(next.Title, levels.MaxTitle),
		Hint:    text.Clean(next.Hint, levels.MaxHint),
		HasNext: next.Next,
	}
	if g.everPlayed && level.Name != g.view.Level.Name {
		g.extraObjects = nil
	}
	next.Resume = g.canResume(next)
	if mine := parseLauncher(next.Launcher).Other(); mine != g.view.Me {
		if g.view.Partner().Name == "" { // this is the first setup, and not a swap
			g.view.Notify(fmt.Sprintf("%s has %s, so you play %s", hostName, mine.Other().Title(), mine.Title()))
		}
		g.setLauncher(mine)
		next.Resume = false
	}
	g.view.Level = level
	g.view.Partner().Name = hostName
	request := g.epoch.request
	g.startEpoch(epochNumber, next)
	if g.complete() { // the result was resumed, so a request made on it still stands
		g.epoch.request = request
	}
	if g.transfer.out == nil {
		g.chooseObjectsToSend()
	}
}

// chooseObjectsToSend starts the guest's side of a transfer. It sends its extra objects,
// and its launcher's part of the level if it has the same one as the host.
func (g *Guest) chooseObjectsToSend() {
	shipped, err := levels.ShippedLevel(g.view.Level.Name)
	part := partOf(shipped.Objects, g.view.Me)
	g.transfer.bringsOwnPart = err == nil && partDigest(part) == g.epoch.setup.Part
	objects := g.extraObjects
	if g.transfer.bringsOwnPart {
		objects = slices.Concat(part, withoutDuplicateStarts(objects, shipped.Objects))
	}
	g.transfer.out = newOutbound(objects)
}

// askHost sends a request if it is allowed now. Allowed or not, it dismisses a result.
func (g *Guest) askHost(request model.GuestRequest, allowed bool) {
	if g.hostLeft {
		g.end(ErrHostLeft)
		return
	}
	g.resultDismissed = g.complete()
	if allowed {
		g.epoch.request = request
	}
}

// Swap implements Peer.
func (g *Guest) Swap() { g.askHost(model.RequestSwap, !g.midLevel()) }

// Restart implements model.Game.
func (g *Guest) Restart() { g.askHost(model.RequestRestart, g.attempt != nil) }

// Next implements Peer.
func (g *Guest) Next() { g.askHost(model.RequestNext, g.complete() && g.view.Level.HasNext) }
