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
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/session"
)

// hostAndJoinBikes plays setup between a host and one guest behind a link.
func hostAndJoinBikes(ctx context.Context, setup wire.Setup, conditions link.Conditions) (host, guest Report) {
	hostNetwork, guestNetwork := twoNetworks(conditions)
	opener := session.BikesHost{Setup: setup, Listen: ":0"}
	return playBikesPair(ctx, opener, hostNetwork, guestNetwork, 2*conditions.Seed)
}

func TestBikesHostAndGuestAgreeOnAQuickDuel(t *testing.T) {
	for seed := range uint64(10) {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
			defer cancel()
			conditions := link.Conditions{
				RTT: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05, Seed: seed,
			}
			host, guest := hostAndJoinBikes(ctx, duelSetup(), conditions)
			if !host.OK || !guest.OK {
				t.Fatalf("seed %d: host %q, guest %q", seed, host.Error, guest.Error)
			}
			agree := host.Winner == guest.Winner && maps.Equal(host.Scores, guest.Scores)
			if !agree || host.Scores[host.Winner] != 1 {
				t.Errorf("seed %d: host %+v, guest %+v", seed, host, guest)
			}
			if *guest.Corrections != 0 || guest.UDPBlocked {
				t.Errorf("seed %d: %d corrections; UDP blocked: %v", seed, *guest.Corrections, guest.UDPBlocked)
			}
		})
	}
}

func TestBikesReportsBlockedUDP(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conditions := fairLink
		conditions.BlockUDP = true
		host, guest := hostAndJoinBikes(t.Context(), duelSetup(), conditions)
		if !guest.OK || !guest.UDPBlocked || host.UDPBlocked {
			t.Errorf("host %+v, guest %+v", host, guest)
		}
	})
}

func TestBikesSoloPlaysToTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := wire.Setup{Settings: wire.Settings{Seats: 3, Bots: 2, Wins: 2}}
		report := PlayBikes(t.Context(), session.BikesSolo{Setup: setup}, session.Player{Seed: 1})
		if !report.OK || report.Scores[report.Winner] != 2 || len(report.Scores) != 3 {
			t.Errorf("%+v", report)
		}
	})
}

func TestABikesHostThatCannotListenReportsItsCorrections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, _ := twoNetworks(link.Conditions{})
		occupant, err := network.Listen(":7337")
		if err != nil {
			t.Fatal(err)
		}
		defer occupant.Close()
		opener := session.BikesHost{Setup: duelSetup(), Listen: ":7337"}
		report := PlayBikes(t.Context(), opener, session.Player{Network: network})
		if report.OK || !strings.Contains(report.Error, "cannot listen") || report.Corrections == nil {
			t.Errorf("ok is %v, with the error %q and corrections %v", report.OK, report.Error, report.Corrections)
		}
	})
}

func TestBikesHostWaitsForItsSeatsToFill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		setup := wire.Setup{Settings: wire.Settings{Seats: 3, Wins: 1}}
		host, guest := hostAndJoinBikes(ctx, setup, link.Conditions{})
		if host.OK || guest.OK || !strings.Contains(host.Error, "before the seats were full") {
			t.Errorf("host %+v, guest %+v", host, guest)
		}
	})
}

func TestABikesGuestLeavesTheStartToTheOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := link.NewMemory().Host(netip.MustParseAddr("10.0.0.1"))
		host, _ := server.New(server.Config{Main: &wire.Setup{Settings: wire.Settings{Seats: 4, Wins: 1}}})
		defer host.Close()
		addr, _ := host.Listen(network, ":0")
		person, err := client.Dial(t.Context(), client.Config{Network: network, Addr: addr.String()})
		if err != nil {
			t.Fatal(err)
		}
		defer person.Leave()
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		join := session.BikesJoin{Addr: addr.String()}
		played := make(chan Report, 1)
		go func() { played <- PlayBikes(ctx, join, session.Player{Network: network, Seed: 1}) }()
		time.Sleep(time.Second)
		person.Tick(bikes.Input{})
		if view := person.View(); view.Phase != bikes.Waiting || !view.Room.Members[1].Ready {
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
		network := link.NewMemory().Host(netip.MustParseAddr("10.0.0.1"))
		got, err := BikesLoad(t.Context(), network, fairLink, 10, 3*time.Second)
		if err != nil || got.Players != 10 || got.Rooms != 3 {
			t.Fatalf("%+v, %v", got, err)
		}
		if got.OnTime < 0.99 || got.BytesPerSecond < 700 || got.Corrections != 0 {
			t.Errorf("%+v", got)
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
