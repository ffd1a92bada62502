package lobby

import (
	"context"
	"fmt"
	"net/netip"

	"flipfire/levels"
	"flipfire/net/arena/client"
	"flipfire/net/arena/server"
	"flipfire/net/arena/wire"
	"flipfire/net/link"
	"flipfire/ui/play"
)

// BikesSolo plays against bots, from the waiting room or else at once.
func (l *Local) BikesSolo(ctx context.Context, setup wire.Setup, atOnce bool) error {
	return l.ownServer(ctx, setup, atOnce, func(_ *server.Server, session *client.Client) error {
		return l.Bikes(ctx, session, play.BikesOptions{Arenas: ownArenas(setup)})
	})
}

// BikesHost serves one room on listen for as long as the player is in it.
func (l *Local) BikesHost(ctx context.Context, setup wire.Setup, listen string) error {
	return l.ownServer(ctx, setup, false, func(own *server.Server, session *client.Client) error {
		bound, err := own.Listen(l.Network, listen)
		if err != nil {
			return err
		}
		invitation, stop := l.advertise(levels.Bikes, bound)
		defer stop()
		return l.Bikes(ctx, session, play.BikesOptions{Invite: func(string) []string { return invitation() }, Arenas: ownArenas(setup)})
	})
}

// ownServer calls use with a server that nobody else can reach yet, and a session that owns its room.
func (l *Local) ownServer(ctx context.Context, setup wire.Setup, ready bool, use func(*server.Server, *client.Client) error) error {
	own, err := server.New(server.Config{Main: &setup, Seed: l.Seed})
	if err != nil {
		return err
	}
	defer own.Close()
	inside := link.NewMemory().Host(insideAddr)
	addr, err := own.ListenInside(inside, ":0")
	if err != nil {
		return err
	}
	session, err := client.Dial(ctx, client.Config{Network: inside, Addr: addr.String(), Name: l.Name, Join: wire.Join{Ready: ready}})
	if err != nil {
		return err
	}
	defer session.Leave()
	return use(own, session)
}

// insideAddr is the server's address on an in-memory network. It is reserved for documentation, so no player has it.
var insideAddr = netip.AddrFrom4([4]byte{192, 0, 2, 1})

// BikesJoin plays on the server at addr.
func (l *Local) BikesJoin(ctx context.Context, addr string, join wire.Join) error {
	session, err := l.dial(ctx, client.Config{Network: l.Network, Addr: addr, Join: join})
	if err != nil {
		return err
	}
	defer session.Leave()
	return l.Bikes(ctx, session, play.BikesOptions{Arenas: ownArenas(wire.Setup{}), Invite: func(code string) []string {
		return []string{fmt.Sprintf("A friend joins with: flipfire bikes join %s --room %s", addr, code)}
	}})
}
