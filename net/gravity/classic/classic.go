// Package classic plays Gravity opposite one of the original jam clients, which have no handshake,
// acknowledgements or goal. docs/classic.md describes the mode.
package classic

import (
	"context"
	"net/netip"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

// MaxObjects is the most that either side brings to a game.
const MaxObjects = 10_000

// Options are the choices of the player. The zero value is usable.
type Options struct {
	Name string
	// Launcher is the one to steer. The partner must run the other.
	Launcher gravity.Launcher
	// Level is added to the partner's own, without the kinds of object that the original clients lack.
	Level gravity.Level
}

// Game is a model.Game whose partner is an original client.
type Game struct {
	view   model.View
	state  gravity.State
	clock  tick.Count // ticks so far, whatever the phase
	socket *transport.Socket[received]
	sender sender

	level          ownLevel
	scene          partnerScene
	rebuildWorldAt tick.Count // the earliest that the world is built again

	partnerAddr    netip.AddrPort
	partnerPresent bool // a packet has come within transport.ExpireAfter
	lastReceivedAt tick.Count
	newestPacketID int64
	lastPlayedPos  fixed.Vec // where the partner was in the last tick of play
}

// Open listens on listen, or on the default port if that is empty, and plays opposite the original
// client at partner. It also returns the address that it is bound to. Ctx bounds only the lookup of
// the name. The game ends with an error in its View if options.Level has no place where both can play it.
func Open(
	ctx context.Context, network link.Network, listen, partner string, options Options,
) (*Game, netip.AddrPort, error) {
	level, err := newOwnLevel(options.Level.Objects)
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	addrs, err := transport.LookUp(ctx, network, partner)
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	conn, err := transport.Listen(network, listen)
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	g := &Game{
		socket:      transport.NewSocket[received](conn),
		level:       level,
		scene:       newPartnerScene(options.Launcher.Other()),
		partnerAddr: addrs[0], // an original client answers no probe, so the others cannot be tried
	}
	g.view.Role = model.Classic
	g.view.Me = options.Launcher
	g.view.Level = model.LevelInfo{Name: options.Level.Name, Title: options.Level.Title}
	g.view.Notice = level.notice
	*g.view.Self() = model.Player{Name: text.Name(options.Name), Present: true, Local: true, Ready: true}
	g.view.Partner().Name = options.Launcher.Other().Title() + " client"
	g.state.Flips = uint32(packet.StartingFlips(options.Launcher))
	startReading(g.socket, g.partnerAddr.Addr())
	return g, g.socket.LocalAddr(), nil
}

// Tick implements model.Game.
func (g *Game) Tick(inputs model.Inputs) {
	if err := g.socket.Err(); err != nil {
		g.view.Phase = model.Ended
		g.view.Err = err
	}
	if g.view.Phase == model.Ended {
		return
	}
	g.clock++
	g.view.ExpireTimers()
	for r := range g.socket.Drain() {
		g.handlePacket(r)
	}
	if g.silence() >= transport.ExpireAfter {
		g.partnerPresent = false
	}
	g.view.Phase = g.advance(inputs[g.view.Me])
	g.view.Partner().Present = g.partnerPresent
	g.view.Partner().Ready = g.partnerPresent
	g.sendDue()
}

// silence returns the time since the partner's last packet.
func (g *Game) silence() tick.Count { return g.clock - g.lastReceivedAt }

// started reports whether an attempt is in progress, paused or not.
func (g *Game) started() bool { return g.view.State != nil }

// Restart implements model.Game.
func (g *Game) Restart() {
	if g.started() {
		g.startAttempt(g.view.World)
	}
}

// View implements model.Game.
func (g *Game) View() *model.View { return &g.view }

// Traffic returns what has been sent and received so far.
func (g *Game) Traffic() transport.Traffic { return g.socket.Traffic() }

// Close ends the game and frees the socket. It may be called again.
func (g *Game) Close() error {
	g.view.Phase = model.Ended
	if g.view.Err == nil {
		g.view.Err = transport.ErrLeft
	}
	g.level.stopPlacing()
	return g.socket.Close()
}
