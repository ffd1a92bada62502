package session

import (
	"context"

	"flipfire/game/gravity"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/gravity/peer"
	"flipfire/net/rooms"
)

// The ways to play in this file are an SSH player's. They use only the in-memory network of the server's
// hub, never Player.Network.

// HubBikes plays on the hub's Bikes server. With the Join of a held rooms.Seat, it returns to that seat.
type HubBikes struct {
	User *rooms.User
	Join wire.Join
}

// Open implements BikesOpener.
func (b HubBikes) Open(ctx context.Context, player Player) (*Bikes, error) {
	guest, err := client.Dial(ctx, b.User.BikesConfig(player.Name, b.Join))
	if err != nil {
		return nil, err
	}
	return &Bikes{Client: guest, user: b.User, spectating: b.Join.Spectate}, nil
}

// OnHub reports whether friends find the player's room by entering its code on the same hub.
func (b *Bikes) OnHub() bool { return b.user != nil }

// HoldOrClose is Close for a player whose connection dropped. On a hub, their seat is held if it can be.
func (b *Bikes) HoldOrClose() {
	rejoin := wire.Join{Code: b.Client.View().Room.Code, Spectate: b.spectating}
	if b.user != nil && b.user.HoldSeat(rooms.Seat{Bikes: rejoin}) {
		b.Client.Close() // unlike Leave, this has the server hold the seat
		return
	}
	b.Close()
}

// HubGravityHost makes a room on the hub, and waits for a partner.
type HubGravityHost struct {
	User       *rooms.User
	Launcher   gravity.Launcher
	Visibility rooms.Visibility
}

// Open implements GravityOpener.
func (h HubGravityHost) Open(_ context.Context, player Player) (*Gravity, error) {
	room, err := h.User.HostGravity(peer.Options{Name: player.Name, Launcher: h.Launcher}, h.Visibility)
	if err != nil {
		return nil, err
	}
	return gravityOnHub(h.User, room), nil
}

// HubGravityQuickMatch joins whoever has waited longest on the hub, or else waits for the next player.
type HubGravityQuickMatch struct{ User *rooms.User }

// Open implements GravityOpener.
func (q HubGravityQuickMatch) Open(ctx context.Context, player Player) (*Gravity, error) {
	game, err := q.User.QuickMatchGravity(ctx, peer.Options{Name: player.Name, Launcher: gravity.Unity})
	if err != nil {
		return nil, err
	}
	return gravityOnHub(q.User, game), nil
}

// HubGravityJoin joins a room from the hub's list.
type HubGravityJoin struct {
	User *rooms.User
	Room *rooms.GravityRoom
}

// Open implements GravityOpener.
func (j HubGravityJoin) Open(ctx context.Context, player Player) (*Gravity, error) {
	guest, err := j.User.JoinGravity(ctx, j.Room, player.Name)
	if err != nil {
		return nil, err
	}
	return gravityOnHub(j.User, guest), nil
}

// HubGravityJoinByCode joins the room on the hub that has a code.
type HubGravityJoinByCode struct {
	User *rooms.User
	Code string // as typed
}

// Open implements GravityOpener.
func (j HubGravityJoinByCode) Open(ctx context.Context, player Player) (*Gravity, error) {
	guest, err := j.User.JoinGravityByCode(ctx, j.Code, player.Name)
	if err != nil {
		return nil, err
	}
	return gravityOnHub(j.User, guest), nil
}

// HubGravityResume returns to the game of a held rooms.Seat.
type HubGravityResume struct {
	User *rooms.User
	Game peer.Peer
}

// Open implements GravityOpener.
func (r HubGravityResume) Open(context.Context, Player) (*Gravity, error) {
	return gravityOnHub(r.User, r.Game), nil
}

func gravityOnHub(user *rooms.User, game peer.Peer) *Gravity {
	session := &Gravity{Game: game, user: user}
	if room, hosting := game.(*rooms.GravityRoom); hosting {
		session.Code = room.Code()
	}
	return session
}

// HoldOrClose is Close for a player whose connection dropped. On a hub, their game is held if it can be.
func (g *Gravity) HoldOrClose() {
	if g.user != nil && g.user.HoldSeat(rooms.Seat{Gravity: g.Game.(peer.Peer)}) {
		return
	}
	g.Close()
}
