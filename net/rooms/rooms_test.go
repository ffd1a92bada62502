package rooms

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/admit"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/gravity/peer"
)

var userAddr = netip.MustParseAddr("198.51.100.2")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withHub runs test in virtual time. A game that it leaves open fails it.
func withHub(t *testing.T, test func(*testing.T, *Hub)) {
	synctest.Test(t, func(t *testing.T) {
		bikes := must(server.New(server.Config{Seed: 1}))
		defer time.Sleep(2 * wire.SeatHoldTime)
		defer bikes.Close()
		test(t, must(NewHub(bikes, admit.NewLimiter(admit.Limits{}))))
	})
}

func tickForASecond(games ...peer.Peer) {
	for range tick.Second {
		time.Sleep(tick.Interval)
		for _, game := range games {
			game.Tick(model.Inputs{})
		}
	}
}

func wantListed(t *testing.T, user *User, want ...string) {
	t.Helper()
	var hosts []string
	for _, room := range user.OpenGravityRooms() {
		hosts = append(hosts, room.HostName())
	}
	if !slices.Equal(hosts, want) {
		t.Errorf("the rooms of %q are listed, want those of %q", hosts, want)
	}
}

func TestOnlyPublicRoomsThatWaitAreListed(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		user := hub.NewUser(userAddr, "")
		ada := must(user.HostGravity(peer.Options{Name: "ada"}, Public))
		defer ada.Close()
		bob := must(user.HostGravity(peer.Options{Name: "bob"}, Public))
		private := must(user.HostGravity(peer.Options{Name: "cy"}, Private))
		defer private.Close()
		tickForASecond(ada, bob, private)
		wantListed(t, user, "ada", "bob")

		tickForASecond(ada) // as when bob's connection has dropped
		wantListed(t, user, "ada")

		guest := must(user.JoinGravity(t.Context(), ada, "dee"))
		defer guest.Close()
		tickForASecond(ada, bob, guest)
		wantListed(t, user, "bob")

		_ = bob.Close()
		wantListed(t, user)
	})
}

func TestQuickMatchPairsPlayersWhoAskAtOnce(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		var games []peer.Peer
		for _, name := range []string{"ada", "bob", "cy", "dee"} {
			game := must(hub.NewUser(userAddr, "").QuickMatchGravity(t.Context(), peer.Options{Name: name}))
			defer game.Close()
			games = append(games, game)
		}
		tickForASecond(games...)
		for i, want := range []string{"bob", "ada", "dee", "cy"} {
			if view := games[i].View(); view.Partner().Name != want {
				t.Errorf("%s plays with %q, want %s", view.Self().Name, view.Partner().Name, want)
			}
		}
	})
}

func TestAMistypedCodeFindsAPrivateRoom(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		room := must(hub.NewUser(userAddr, "").HostGravity(peer.Options{Name: "ada"}, Private))
		defer room.Close()
		if game := GameOfCode(room.Code()); game != levels.Gravity {
			t.Errorf("%s is a code of %s", room.Code(), game)
		}
		room.code = "OILCAN"
		guest := must(hub.NewUser(userAddr, "").JoinGravityByCode(t.Context(), "01lcan", "bob"))
		defer guest.Close()
		tickForASecond(room, guest)
		if partner := guest.View().Partner().Name; partner != "ada" {
			t.Errorf("bob plays with %q", partner)
		}
	})
}

func TestAfterTooManyWrongCodesARightOneIsRefused(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		room := must(hub.NewUser(userAddr, "").HostGravity(peer.Options{}, Private))
		defer room.Close()
		guesser := hub.NewUser(userAddr, "")
		for range 30 {
			_, err := guesser.JoinGravityByCode(t.Context(), "999999", "eve")
			if err == nil || !strings.Contains(err.Error(), "no game has the code") {
				t.Fatalf("a wrong code gave %v", err)
			}
		}
		_, err := guesser.JoinGravityByCode(t.Context(), room.Code(), "eve")
		if !errors.Is(err, admit.ErrTooManyWrongCodes) {
			t.Errorf("the right code gave %v", err)
		}
	})
}

func TestAHeldSeatGoesOnceToItsKey(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		seat := Seat{Bikes: wire.Join{Code: "ABCDE"}}
		if hub.NewUser(userAddr, "").HoldSeat(seat) {
			t.Error("a guest's seat is held")
		}
		hub.NewUser(userAddr, "ada").HoldSeat(seat)
		if hub.NewUser(userAddr, "eve").HasHeldSeat() {
			t.Error("another key has the seat")
		}
		time.Sleep(wire.SeatHoldTime - time.Second)
		returned := hub.NewUser(netip.MustParseAddr("198.51.100.3"), "ada")
		if taken, found := returned.TakeHeldSeat(); !found || taken != seat || returned.HasHeldSeat() {
			t.Errorf("took %+v (%v); still held: %v", taken, found, returned.HasHeldSeat())
		}
	})
}

func TestAHeldGravityGameIsClosedUnlessItIsTakenBack(t *testing.T) {
	for name, test := range map[string]struct {
		then       func(*User)
		takenBack  bool
		wantClosed bool
	}{
		"expired":    {then: func(*User) { time.Sleep(wire.SeatHoldTime + time.Second) }, wantClosed: true},
		"replaced":   {then: func(u *User) { u.HoldSeat(Seat{}) }, wantClosed: true},
		"still held": {then: func(*User) { time.Sleep(wire.SeatHoldTime - time.Second) }},
		"taken back": {takenBack: true, then: func(u *User) {
			u.TakeHeldSeat()
			time.Sleep(2 * wire.SeatHoldTime)
		}},
	} {
		withHub(t, func(t *testing.T, hub *Hub) {
			user := hub.NewUser(userAddr, "ada")
			room := must(user.HostGravity(peer.Options{}, Private))
			user.HoldSeat(Seat{Gravity: room})
			test.then(user)
			if test.takenBack { // otherwise the room is the hub's to close
				defer room.Close()
			}
			guest, err := hub.NewUser(userAddr, "").JoinGravityByCode(t.Context(), room.Code(), "bob")
			if err == nil {
				defer guest.Close()
			}
			if closed := err != nil; closed != test.wantClosed {
				t.Errorf("%s: joining by its code gave %v", name, err)
			}
		})
	}
}

func TestHeldSeatsAreLimitedByAddress(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		for i := range holdLimits.PerAddress {
			if !hub.NewUser(userAddr, fmt.Sprint("key", i)).HoldSeat(Seat{}) {
				t.Fatalf("seat %d is not held", i)
			}
		}
		extra := hub.NewUser(userAddr, "extra")
		if extra.HoldSeat(Seat{}) {
			t.Error("a seat beyond the limit is held")
		}
		hub.NewUser(userAddr, "key0").TakeHeldSeat()
		if !extra.HoldSeat(Seat{}) {
			t.Error("a seat that was taken back still counts")
		}
	})
}

func TestAKeyGetsItsBikesSeatBack(t *testing.T) {
	withHub(t, func(t *testing.T, hub *Hub) {
		dial := func(key string, join wire.Join) *client.Client {
			return must(client.Dial(t.Context(), hub.NewUser(userAddr, key).BikesConfig("ada", join)))
		}
		dropped := dial("key", wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}})
		code := dropped.View().Room.Code
		member := dropped.View().You
		dropped.Close()
		synctest.Wait() // for the server to notice
		if game := GameOfCode(code); game != levels.Bikes {
			t.Errorf("%s is a code of %s", code, game)
		}
		for _, key := range []string{"", "another", "key"} {
			player := dial(key, wire.Join{Code: code})
			defer player.Leave()
			if gotSeat := player.View().You == member; gotSeat != (key == "key") {
				t.Errorf("with the key %q, got the seat: %v", key, gotSeat)
			}
		}
	})
}
