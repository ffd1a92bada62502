package play_test

import (
	"context"
	"image"
	"net/netip"
	"testing"
	"time"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/play"
)

// bikesServer is a server with one room, on an in-memory network.
type bikesServer struct {
	t       *testing.T
	network link.Network
	addr    netip.AddrPort
}

// duel is a room for two people, in the smallest arena, whose match is one round.
var duel = wire.Settings{Arena: "pit", Seats: 2, Wins: 1}

func startBikesServer(t *testing.T, settings wire.Settings) *bikesServer {
	s := must(server.New(server.Config{Main: &wire.Setup{Settings: settings}, Seed: 1}))
	t.Cleanup(s.Close)
	network := link.NewMemory().Host(netip.MustParseAddr("192.0.2.1"))
	return &bikesServer{t: t, network: network, addr: must(s.ListenInProcess(network, ":0"))}
}

// join returns a player's window of 80x24. The first to join owns the room.
func (s *bikesServer) join(name string) *window { return s.joinWith(name, standardSize, wire.Join{}) }

func (s *bikesServer) joinWith(name string, size image.Point, join wire.Join) *window {
	config := client.Config{Network: s.network, Addr: s.addr.String(), Name: name, Join: join, InProcess: true}
	session := must(client.Dial(s.t.Context(), config))
	invite := func(code string) []string { return []string{"Join with the code " + code} }
	return openWindow(s.t, windowOptions{size: size}, func(ctx context.Context, c play.Console) error {
		defer session.Leave()
		return c.Bikes(ctx, session, play.BikesOptions{Invite: invite})
	})
}

// startMatch makes the players ready, and returns when they may drive.
func startMatch(players ...*window) {
	for _, w := range players {
		w.Type(keyEnter)
	}
	players[0].Await("Round 1")
	time.Sleep(3 * time.Second)
	players[0].expectNo("Round 1")
}

// loseRound reverses into the wall, where the closing zone wrecks the bike first, and waits for pattern.
func (w *window) loseRound(pattern string) {
	w.Type("s")
	w.Await(pattern)
	time.Sleep(settleTime)
}
