package headless

import (
	"context"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/net/gravity/peer"
	"flipfire/net/link"
)

var laggyLink = link.Conditions{RTT: 300 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1, Duplicate: 0.02, Seed: 1}

func peerNetworks(c link.Conditions) (hosts, guests link.Network) {
	memory := link.NewMemory()
	return memory.Host(netip.MustParseAddr("10.0.0.1")), link.Impair(memory.Host(netip.MustParseAddr("10.0.0.2")), c)
}

func checkPair(t *testing.T, host, guest Report) {
	t.Helper()
	if !host.OK || !guest.OK || !*host.Completed || !*guest.Completed {
		t.Fatalf("host: %q, guest: %q", host.Error, guest.Error)
	}
	if host.Level != guest.Level || *host.Deaths != *guest.Deaths || host.Flips != guest.Flips ||
		host.Gems != guest.Gems || host.Objects != guest.Objects {
		t.Errorf("they disagree: %d deaths and %+v, %d deaths and %+v", *host.Deaths, host.GravityDetail, *guest.Deaths, guest.GravityDetail)
	}
}

func TestGravityPairFinishesALevelThatOnlyTheHostHas(t *testing.T) {
	level, err := levels.Template(levels.Gravity, "mine.txt").Level()
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		hosts, guests := peerNetworks(laggyLink)
		host, guest := GravityPair(ctx, hosts, guests, "127.0.0.1:0", level)
		checkPair(t, host, guest)
		if guest.Level != "mine.txt" || guest.Objects != len(level.Objects) {
			t.Errorf("the guest played %q with %d objects", guest.Level, guest.Objects)
		}
	})
}

func TestABotFinishesWithASecondGuest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
		defer cancel()
		hosts, guests := peerNetworks(laggyLink)
		hostGame, first, err := pairUp(ctx, hosts, guests, ":1337", levels.Campaign()[1])
		if err != nil {
			t.Fatal(err)
		}
		host := make(chan Report)
		go func() { host <- Gravity(ctx, hostGame) }()
		briefly, stop := context.WithTimeout(ctx, 15*time.Second)
		defer stop()
		if report := Gravity(briefly, first); report.Phase != "playing" {
			t.Errorf("the first guest should leave in the middle, and not %s", report.Phase)
		}
		second, err := peer.Join(ctx, guests, "10.0.0.1", peer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		guest := Gravity(ctx, second)
		checkPair(t, <-host, guest)
	})
}

func TestGravityPairFailsWithoutUDP(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hosts, guests := peerNetworks(link.Conditions{BlockUDP: true})
		host, guest := GravityPair(t.Context(), hosts, guests, "127.0.0.1:0", gravity.Level{})
		if host.OK || guest.OK || *guest.Completed || !strings.Contains(guest.Error, "no game of Gravity answers") {
			t.Errorf("host: %q, guest: %q", host.Error, guest.Error)
		}
	})
}

func TestGravityAlone(t *testing.T) {
	for name, c := range map[string]struct {
		level gravity.Level
		limit time.Duration
		fault string
	}{
		"finishes":      {level: levels.Campaign()[0], limit: time.Minute},
		"runs out":      {level: levels.Campaign()[0], limit: 100 * time.Millisecond, fault: "before the level was complete"},
		"finds no goal": {level: corridor(5), limit: time.Minute, fault: "no route"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), c.limit)
				defer cancel()
				game, err := offline.New(offline.Options{Level: c.level, After: levels.After})
				if err != nil {
					t.Fatal(err)
				}
				report := Gravity(ctx, game)
				if want := c.fault == ""; report.OK != want || *report.Completed != want || !strings.Contains(report.Error, c.fault) {
					t.Errorf("ok is %v, with the error %q", report.OK, report.Error)
				}
			})
		})
	}
}

func TestClassicRunEndsWellWithItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 3500*time.Millisecond)
		defer cancel()
		network, _ := peerNetworks(link.Conditions{})
		game, _, err := peer.NewClassic(ctx, network, "", "10.0.0.2", peer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if report := Gravity(ctx, game); !report.OK || *report.Completed || report.Phase != "waiting" {
			t.Errorf("got %+v, %+v", report, report.GravityDetail)
		}
	})
}

func TestGravityKeepsToItsBudgets(t *testing.T) {
	for _, c := range []struct {
		objects  int
		span     time.Duration
		link     link.Conditions
		transfer time.Duration // in virtual time
	}{
		{222, 10 * time.Second, link.Conditions{}, time.Second},
		{2000, 5 * time.Second, link.Conditions{}, 2 * time.Second},
		{2000, 0, laggyLink, 6 * time.Second},
		{20_000, 0, link.Conditions{}, 5 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			hosts, guests := peerNetworks(c.link)
			got, err := MeasureGravity(t.Context(), hosts, guests, "127.0.0.1:0", c.objects, c.span)
			t.Logf("%d objects, round trip %v: %+v", c.objects, c.link.RTT, got)
			if err != nil || got.Transfer > c.transfer || got.Largest > 1200 || got.Moving > 14_000 {
				t.Errorf("over budget, or failed with %v", err)
			}
			if c.span > 0 && (got.Still == 0 || got.Still >= got.Moving) {
				t.Error("standing still should cost less than moving")
			}
		})
	}
}
