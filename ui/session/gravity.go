package session

import (
	"context"
	"io"
	"net/netip"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/net/discovery"
	"flipfire/net/gravity/classic"
	"flipfire/net/gravity/peer"
	"flipfire/net/rooms"
)

// GravityOpener is a way to play Gravity.
type GravityOpener interface {
	// Open does not wait for a partner: the game's View tells how pairing goes. Ctx bounds only the
	// lookup of a host name. The caller must close the session.
	Open(ctx context.Context, player Player) (*Gravity, error)
}

// Gravity is an open session of Gravity.
type Gravity struct {
	Game model.Game
	// Couch is set in offline play for two people at one keyboard.
	Couch bool
	// Level is the one that a host asked for, if they named any.
	Level gravity.Level
	// Bound is where a host or a classic player listens. It is not valid in other sessions, nor on a hub.
	Bound netip.AddrPort
	// PartnerAddr is the original client's address as it was typed, in classic play.
	PartnerAddr string
	// Code is that of the room, if the player hosts one on a hub.
	Code string

	stopAnnouncing func()      // nil unless hosting on the player's network
	user           *rooms.User // nil unless on a hub
}

// Close leaves the game, and tells the partner if there is one.
func (g *Gravity) Close() {
	if g.stopAnnouncing != nil {
		g.stopAnnouncing()
	}
	if networked, ok := g.Game.(io.Closer); ok {
		_ = networked.Close() // the game is over whether or not its socket closes cleanly
	}
}

// GravityOffline plays both bodies in this process: solo, on a couch, or as the editor's playtest.
type GravityOffline struct {
	// Launcher is the body that a solo player steers first.
	Launcher gravity.Launcher
	// Level defaults to the first of the campaign.
	Level gravity.Level
	// Start, if set, is where both bodies begin, in place of the level's own starts.
	Start *fixed.Vec
	Couch bool
}

// Open implements GravityOpener.
func (o GravityOffline) Open(_ context.Context, player Player) (*Gravity, error) {
	if len(o.Level.Objects) == 0 {
		o.Level = levels.Campaign()[0]
	}
	game, err := offline.New(offline.Options{
		Name: player.Name, Launcher: o.Launcher, Level: o.Level, Start: o.Start, After: levels.After,
	})
	if err != nil {
		return nil, err
	}
	return &Gravity{Game: game, Couch: o.Couch}, nil
}

// GravityHost waits for a partner.
type GravityHost struct {
	Listen   string
	Launcher gravity.Launcher
	// Level defaults to the first of the campaign, or the one that a returning guest was cut off from.
	Level gravity.Level
}

// Open implements GravityOpener. If it cannot listen, the error is a link.ListenError.
func (h GravityHost) Open(_ context.Context, player Player) (*Gravity, error) {
	host, bound, err := peer.Listen(player.Network, h.Listen, player.peerOptions(h.Launcher, h.Level))
	if err != nil {
		return nil, err
	}
	stopAnnouncing := player.publish(discovery.Gravity, bound)
	return &Gravity{Game: host, Level: h.Level, Bound: bound, stopAnnouncing: stopAnnouncing}, nil
}

// GravityJoin plays with a host.
type GravityJoin struct {
	Addr string // as typed; the port is optional
	// Launcher counts only until the host answers. The player then gets the one that the host leaves.
	Launcher gravity.Launcher
	// Extra has objects to add to the host's level.
	Extra gravity.Level
}

// Open implements GravityOpener.
func (j GravityJoin) Open(ctx context.Context, player Player) (*Gravity, error) {
	guest, err := peer.Join(ctx, player.Network, j.Addr, player.peerOptions(j.Launcher, j.Extra))
	if err != nil {
		return nil, err
	}
	return &Gravity{Game: guest}, nil
}

// GravityClassic plays opposite one of the original jam clients.
type GravityClassic struct {
	Listen      string
	PartnerAddr string // as typed; the port is optional
	Launcher    gravity.Launcher
	// Extra has objects to add to the partner's level.
	Extra gravity.Level
}

// Open implements GravityOpener.
func (c GravityClassic) Open(ctx context.Context, player Player) (*Gravity, error) {
	options := classic.Options{Name: player.Name, Launcher: c.Launcher, Level: c.Extra}
	game, bound, err := classic.Open(ctx, player.Network, c.Listen, c.PartnerAddr, options)
	if err != nil {
		return nil, err
	}
	return &Gravity{Game: game, Bound: bound, PartnerAddr: c.PartnerAddr}, nil
}

func (p Player) peerOptions(launcher gravity.Launcher, level gravity.Level) peer.Options {
	return peer.Options{Name: p.Name, Launcher: launcher, Level: level, Trusted: p.Trusted, Log: p.Log}
}
