package session

import (
	"context"
	"net/netip"

	"flipfire/game/bikes"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/discovery"
	"flipfire/net/link"
	"flipfire/net/rooms"
)

// BikesOpener is a way to play Bikes.
type BikesOpener interface {
	// Open returns once the player is in a room, and ctx bounds only that. The caller must close the session.
	Open(ctx context.Context, player Player) (*Bikes, error)
}

// Bikes is an open session of Bikes.
type Bikes struct {
	Client *client.Client
	// Server is the player's own, or nil if they joined another.
	Server *server.Server
	// Arena is the custom arena that the player's own server started with, or nil.
	Arena *bikes.Arena
	// Bound is where a host listens for guests. It is not valid in other sessions.
	Bound netip.AddrPort
	// JoinedAddr is the server's address as it was typed, if the player joined by one.
	JoinedAddr string

	stopAnnouncing func()      // nil unless hosting
	user           *rooms.User // nil unless on a hub
	spectating     bool        // on a hub
}

// Close gives up the player's seat, and stops their own server if they have one.
func (b *Bikes) Close() {
	if b.stopAnnouncing != nil {
		b.stopAnnouncing()
	}
	b.Client.Leave()
	if b.Server != nil {
		b.Server.Close()
	}
}

// BikesSolo plays against bots, on a server that has no sockets.
type BikesSolo struct {
	Setup wire.Setup
	// Ready starts the match at once, without the waiting room.
	Ready bool
}

// Open implements BikesOpener.
func (s BikesSolo) Open(ctx context.Context, player Player) (*Bikes, error) {
	config := server.Config{Main: &s.Setup, Seed: player.Seed}
	return openOwnServer(ctx, config, player.Name, wire.Join{Ready: s.Ready})
}

// BikesHost serves a room that the player owns and plays in.
type BikesHost struct {
	Setup  wire.Setup
	Listen string
}

// Open implements BikesOpener. If it cannot listen, the error is a link.ListenError.
func (h BikesHost) Open(ctx context.Context, player Player) (*Bikes, error) {
	config := server.Config{Main: &h.Setup, Seed: player.Seed, Trusted: player.Trusted, Log: player.Log}
	// The host joins before the server listens, so that no guest can be first and own the room.
	session, err := openOwnServer(ctx, config, player.Name, wire.Join{})
	if err != nil {
		return nil, err
	}
	session.Bound, err = session.Server.Listen(player.Network, h.Listen)
	if err != nil {
		session.Close()
		return nil, err
	}
	session.stopAnnouncing = player.publish(discovery.Bikes, session.Bound)
	return session, nil
}

// openOwnServer starts a server and joins its main room over an in-memory network.
func openOwnServer(ctx context.Context, config server.Config, name string, join wire.Join) (*Bikes, error) {
	own, err := server.New(config)
	if err != nil {
		return nil, err
	}
	network := link.NewMemory().Host(rooms.InProcessAddr)
	addr, err := own.ListenInProcess(network, ":0")
	if err != nil {
		own.Close()
		return nil, err
	}
	owner, err := client.Dial(ctx, client.Config{
		Network: network, Addr: addr.String(), InProcess: true, Name: name, Join: join,
	})
	if err != nil {
		own.Close()
		return nil, err
	}
	return &Bikes{Client: owner, Server: own, Arena: (*bikes.Arena)(config.Main.Custom)}, nil
}

// BikesJoin plays on a friend's server or a dedicated one.
type BikesJoin struct {
	Addr string // as typed; the port is optional
	Join wire.Join
}

// Open implements BikesOpener.
func (j BikesJoin) Open(ctx context.Context, player Player) (*Bikes, error) {
	guest, err := client.Dial(ctx, client.Config{
		Network: player.Network,
		Addr:    j.Addr,
		Name:    player.Name,
		Join:    j.Join,
		OnPending: func() {
			player.logger().Info("waiting for the host's permission")
			if player.OnPending != nil {
				player.OnPending()
			}
		},
	})
	if err != nil {
		return nil, err
	}
	player.logger().Info("joined", "room", guest.View().Room.Code)
	return &Bikes{Client: guest, JoinedAddr: j.Addr}, nil
}
