package headless

import (
	"context"
	"maps"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// hostAndJoinBikes plays setup between a host and one guest behind a link.
func hostAndJoinBikes(ctx context.Context, setup wire.Setup, conditions link.Conditions) (host, guest Report) {
	memory := link.NewMemory()
	player := func(name string, network link.Network, seed uint64) BikesPlayer {
		return BikesPlayer{Config: client.Config{Network: network, Name: name}, Strength: bot.Hard, Seed: seed}
	}
	ann := player("ann", memory.Host(netip.MustParseAddr("10.0.0.1")), 2*conditions.Seed)
	bob := player("bob", link.Impair(memory.Host(netip.MustParseAddr("10.0.0.2")), conditions), 2*conditions.Seed+1)
	joined := make(chan Report)
	host = BikesHost(ctx, server.Config{Main: &setup, Seed: 1}, ":0", ann, func(addr netip.AddrPort) {
		bob.Addr = addr.String()
		go func() { joined <- BikesJoin(ctx, bob, nil) }()
	})
	return host, <-joined
}

func TestBikesHostAndGuestAgreeOnAQuickDuel(t *testing.T) {
	for seed := range uint64(10) {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
			defer cancel()
			bad := link.Conditions{RTT: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05, Seed: seed}
			host, guest := hostAndJoinBikes(ctx, BikesDuel(), bad)
			if !host.OK || !guest.OK || host.Winner != guest.Winner || host.Scores[host.Winner] != 1 ||
				!maps.Equal(host.Scores, guest.Scores) || *guest.Corrections != 0 || guest.UDPBlocked {
				t.Errorf("seed %d: host %+v, guest %+v", seed, host, guest)
			}
		})
	}
}

func TestBikesReportsBlockedUDP(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if host, guest := hostAndJoinBikes(t.Context(), BikesDuel(), withoutUDP(fairLink)); !guest.OK || !guest.UDPBlocked || host.UDPBlocked {
			t.Errorf("host %+v, guest %+v", host, guest)
		}
	})
}

func TestBikesSoloPlaysToTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := wire.Setup{Settings: wire.Settings{Seats: 4, Bots: 2, Rounds: 2}}
		report := BikesSolo(t.Context(), setup, BikesPlayer{Seed: 1})
		if !report.OK || report.Scores[report.Winner] != 2 || len(report.Scores) != 3 {
			t.Errorf("%+v", report)
		}
	})
}

func TestBikesHostWaitsForItsSeatsToFill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		host, guest := hostAndJoinBikes(ctx, wire.Setup{Settings: wire.Settings{Seats: 3, Rounds: 1}}, link.Conditions{})
		if host.OK || guest.OK || !strings.Contains(host.Error, "before the seats were full") {
			t.Errorf("host %+v, guest %+v", host, guest)
		}
	})
}

func TestABikesGuestLeavesTheStartToTheOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := link.NewMemory().Host(netip.MustParseAddr("10.0.0.1"))
		host, _ := server.New(server.Config{Main: &wire.Setup{Settings: wire.Settings{Seats: 4, Rounds: 1}}})
		defer host.Close()
		addr, _ := host.Listen(network, ":0")
		config := client.Config{Network: network, Addr: addr.String()}
		person, err := client.Dial(t.Context(), config)
		if err != nil {
			t.Fatal(err)
		}
		defer person.Leave()
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		played := make(chan Report, 1)
		go func() { played <- BikesJoin(ctx, BikesPlayer{Config: config, Strength: bot.Hard, Seed: 1}, nil) }()
		time.Sleep(time.Second)
		person.Tick(bikes.Input{})
		if view := person.View(); view.Phase != wire.Waiting || !view.Room.Members[1].Ready {
			t.Errorf("%s in %+v", view.Phase, view.Room)
		}
		person.SetReady(true)
		if report := <-played; !report.OK {
			t.Errorf("%+v", report)
		}
	})
}

func TestBikesLoadFillsRoomsOfFour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		got, err := BikesLoad(t.Context(), link.NewMemory().Host(netip.MustParseAddr("10.0.0.1")), fairLink, 10, 3*time.Second)
		if err != nil || got.Players != 10 || got.Rooms != 3 || got.OnTime < 0.99 || got.BytesPerSecond < 700 || got.Corrections != 0 {
			t.Errorf("%+v, %v", got, err)
		}
	})
}

// BenchmarkBikesLoad plays for ten seconds on loopback sockets.
func BenchmarkBikesLoad(b *testing.B) {
	for _, players := range []int{100, 1000} {
		b.Run(strconv.Itoa(players), func(b *testing.B) {
			for b.Loop() {
				got, err := BikesLoad(b.Context(), link.Real{}, link.Conditions{}, players, 10*time.Second)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(100*got.OnTime, "%on-time")
				b.ReportMetric(got.BytesPerSecond, "B/player-s")
				b.ReportMetric(float64(got.Corrections), "corrections")
			}
		})
	}
}
