package headless

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
	"flipfire/net/link"
	"flipfire/ui/session"
)

func checkPair(t *testing.T, host, guest Report) {
	t.Helper()
	if !host.OK || !guest.OK || !*host.Completed || !*guest.Completed {
		t.Fatalf("host: %q, guest: %q", host.Error, guest.Error)
	}
	if host.Level != guest.Level || *host.Deaths != *guest.Deaths || host.Flips != guest.Flips ||
		host.Gems != guest.Gems || host.Objects != guest.Objects {
		t.Errorf("they disagree: %d deaths and %+v, %d deaths and %+v",
			*host.Deaths, host.GravityDetail, *guest.Deaths, guest.GravityDetail)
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
		hostNetwork, guestNetwork := twoNetworks(laggyLink)
		host, guest := playGravityPair(ctx, hostNetwork, guestNetwork, level)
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
		hostNetwork, guestNetwork := twoNetworks(laggyLink)
		pair, err := openGravityPair(ctx, hostNetwork, guestNetwork, levels.Campaign()[1])
		if err != nil {
			t.Fatal(err)
		}
		host := make(chan Report)
		go func() { host <- playGravityLevel(ctx, pair.host, solver.NewFollower) }()
		shortCtx, stop := context.WithTimeout(ctx, 15*time.Second)
		defer stop()
		if report := playGravityLevel(shortCtx, pair.guest, solver.NewFollower); report.Phase != "playing" {
			t.Errorf("the first guest should leave in the middle, and not %s", report.Phase)
		}
		join := session.GravityJoin{Addr: pair.host.Bound.String()}
		second := PlayGravity(ctx, join, session.Player{Network: guestNetwork})
		checkPair(t, <-host, second)
	})
}

func TestGravityPairFailsWithoutUDP(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hostNetwork, guestNetwork := twoNetworks(link.Conditions{BlockUDP: true})
		host, guest := playGravityPair(t.Context(), hostNetwork, guestNetwork, gravity.Level{})
		if host.OK || guest.OK || *guest.Completed || !strings.Contains(guest.Error, "no game of Gravity answers") {
			t.Errorf("host: %q, guest: %q", host.Error, guest.Error)
		}
	})
}

// roomWithoutGoal is a level that cannot be completed.
func roomWithoutGoal() gravity.Level {
	return gravity.Level{Name: "room", Objects: []gravity.Object{
		{Kind: gravity.Wall, Box: levels.CellBox(0, 0, 40, 1)},
		{Kind: gravity.Wall, Box: levels.CellBox(0, 7, 40, 1)},
		{Kind: gravity.Wall, Box: levels.CellBox(0, 1, 2, 6)},
		{Kind: gravity.Wall, Box: levels.CellBox(38, 1, 2, 6)},
		{Kind: gravity.Player, Box: levels.CellBox(20, 3, 2, 1)},
	}}
}

func TestGravityOffline(t *testing.T) {
	first := levels.Campaign()[0]
	for name, test := range map[string]struct {
		level     gravity.Level
		timeout   time.Duration
		wantError string
	}{
		"finishes":      {level: first, timeout: time.Minute},
		"runs out":      {level: first, timeout: 100 * time.Millisecond, wantError: "before the level was complete"},
		"finds no goal": {level: roomWithoutGoal(), timeout: time.Minute, wantError: "no route"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), test.timeout)
				defer cancel()
				report := PlayGravity(ctx, session.GravityOffline{Level: test.level}, session.Player{})
				wantOK := test.wantError == ""
				if report.OK != wantOK || *report.Completed != wantOK {
					t.Errorf("ok is %v, and completed is %v", report.OK, *report.Completed)
				}
				if !strings.Contains(report.Error, test.wantError) {
					t.Errorf("the error is %q", report.Error)
				}
			})
		})
	}
}

func TestAClassicRunSucceedsWhenItsTimeIsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 3500*time.Millisecond)
		defer cancel()
		network, _ := twoNetworks(link.Conditions{})
		report := PlayGravity(ctx, session.GravityClassic{PartnerAddr: "10.0.0.2"}, session.Player{Network: network})
		if !report.OK || *report.Completed || report.Phase != "waiting" {
			t.Errorf("got %+v, %+v", report, report.GravityDetail)
		}
	})
}
