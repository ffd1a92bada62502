package session

import (
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/admit"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/rooms"
)

var defaultSetup = wire.Setup{Settings: wire.DefaultSettings()}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// twoPlayers returns ada at 10.0.0.1 and bob at 10.0.0.2, on one in-memory network.
func twoPlayers() (ada, bob Player) {
	memory := link.NewMemory()
	ada = Player{Name: "ada", Network: memory.Host(netip.MustParseAddr("10.0.0.1"))}
	bob = Player{Name: "bob", Network: memory.Host(netip.MustParseAddr("10.0.0.2"))}
	return ada, bob
}

func tickForASecond(sessions ...*Gravity) {
	for range tick.Second {
		time.Sleep(tick.Interval)
		for _, session := range sessions {
			session.Game.Tick(model.Inputs{})
		}
	}
}

// A goroutine that outlives its session fails any of these tests, as they run under synctest.

func TestABikesHostOwnsItsRoomAndCloseStopsItsServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ada, bob := twoPlayers()
		var log strings.Builder
		ada.Log = slog.New(slog.NewTextHandler(&log, nil))
		opener := BikesHost{Setup: defaultSetup, Listen: ":7337"}
		host := must(opener.Open(t.Context(), ada))
		guest := must(BikesJoin{Addr: host.Bound.String()}.Open(t.Context(), bob))
		defer guest.Close()
		if owner := guest.Client.View().Room.Owner; owner != host.Client.View().You {
			t.Errorf("the room belongs to member %v", owner)
		}
		if _, err := opener.Open(t.Context(), ada); !errors.As(err, new(link.ListenError)) {
			t.Errorf("hosting on a port in use gave %v", err)
		}

		host.Close()
		time.Sleep(time.Second)
		guest.Client.Tick(bikes.Input{})
		if guest.Client.View().Err == nil {
			t.Error("the guest is still served")
		}
		if !strings.Contains(log.String(), "msg=listening address=10.0.0.1:7337") {
			t.Errorf("the log is:\n%s", &log)
		}
	})
}

func TestOfflinePlayNeedsNoNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, ready := range []bool{false, true} {
			solo := must(BikesSolo{Setup: defaultSetup, Ready: ready}.Open(t.Context(), Player{}))
			time.Sleep(time.Second)
			solo.Client.Tick(bikes.Input{})
			if phase := solo.Client.View().Phase; phase.Live() != ready {
				t.Errorf("with Ready %v, the phase is %v", ready, phase)
			}
			solo.Close()
		}
		alone := must(GravityOffline{}.Open(t.Context(), Player{}))
		defer alone.Close()
		if level := alone.Game.View().Level.Name; level != levels.Campaign()[0].Name {
			t.Errorf("the default level is %q", level)
		}
	})
}

func TestAGravityGuestFindsItsHostAndSeesItClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ada, bob := twoPlayers()
		level := levels.Campaign()[1]
		host := must(GravityHost{Level: level}.Open(t.Context(), ada))
		guest := must(GravityJoin{Addr: host.Bound.String()}.Open(t.Context(), bob))
		defer guest.Close()
		tickForASecond(host, guest)
		view := guest.Game.View()
		if view.Partner().Name != "ada" || view.Level.Name != level.Name {
			t.Errorf("bob plays %q with %q", view.Level.Name, view.Partner().Name)
		}
		host.Close()
		tickForASecond(guest)
		if view.Phase != model.Ended {
			t.Errorf("after the host closed, the guest is %v", view.Phase)
		}
	})
}

func TestADroppedPlayerReturnsToTheirSeatOnAHub(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bikesServer := must(server.New(server.Config{}))
		defer bikesServer.Close()
		hub := must(rooms.NewHub(bikesServer, admit.NewLimiter(admit.Limits{})))
		user := hub.NewUser(netip.MustParseAddr("10.0.0.1"), "key")

		dropped := must(HubBikes{User: user, Join: wire.Join{Create: &defaultSetup}}.Open(t.Context(), Player{}))
		dropped.HoldOrClose()
		synctest.Wait() // for the server to notice
		seat, _ := user.TakeHeldSeat()
		returned := must(HubBikes{User: user, Join: seat.Bikes}.Open(t.Context(), Player{}))
		defer returned.Close()
		if code := returned.Client.View().Room.Code; code != dropped.Client.View().Room.Code {
			t.Errorf("the player returned to another Bikes room, %s", code)
		}

		hosted := must(HubGravityHost{User: user}.Open(t.Context(), Player{}))
		hosted.HoldOrClose()
		seat, _ = user.TakeHeldSeat()
		resumed := must(HubGravityResume{User: user, Game: seat.Gravity}.Open(t.Context(), Player{}))
		defer resumed.Close()
		tickForASecond(resumed)
		if open := user.OpenGravityRooms(); len(open) != 1 || open[0].Code() != resumed.Code {
			t.Errorf("the Gravity room %q is not among the %d that are open", resumed.Code, len(open))
		}
	})
}
