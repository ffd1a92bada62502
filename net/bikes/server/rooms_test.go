package server

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"flipfire/game/bikes"
	"flipfire/levels"
	"flipfire/net/admit"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

func TestAMatchWaitsForAllAndCanBePlayedAgain(t *testing.T) {
	withRig(t, mainRoom(2, 0, 2), func(r *rig) {
		ann := r.join("ann", wire.Join{Ready: true})
		bob := r.join("bob", wire.Join{})
		r.run(2 * time.Second)
		r.check(bob.Phase == bikes.Waiting && bob.Room.Members[0].Ready && bob.Room.Owner == ann.You, "%+v", bob.Room)
		r.check(r.Stats().Ticks == 0, "a waiting room was ticked")
		ann.useBot()
		for range 2 {
			bob.SetReady(true)
			r.runUntil("the match starts", time.Second, func() bool {
				return ann.Phase == bikes.Playing && bob.Phase == bikes.Playing
			})
			r.check(ann.Round == 1 && ann.Players[0].Score == 0, "%+v", ann.Match)
			r.runUntil("the match ends", time.Minute, func() bool {
				return ann.Phase == bikes.MatchOver && bob.Phase == bikes.MatchOver
			})
			r.check(ann.Match == bob.Match && ann.Winner == ann.Seat && ann.Players[0].Score == 2,
				"%+v, %+v", ann.Match, bob.Match)
			ticks := r.Stats().Ticks
			ann.SetReady(true)
			r.run(2 * time.Second)
			r.check(bob.Phase == bikes.MatchOver && r.Stats().Ticks <= ticks+1, "the result screen was ticked or left")
		}
	})
}

func TestRoomsAreListedUnlessPrivate(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		list := func() wire.Listing {
			network := link.Impair(r.host("10.0.0.3"), link.Conditions{RTT: time.Second})
			listing, ping, err := client.List(r.Context(), network, r.addr.String())
			r.check(err == nil && ping == time.Second, "ping %v, %v", ping, err)
			return listing
		}
		r.check(len(list().Rooms) == 0, "rooms on a new server")
		setup := &wire.Setup{Settings: wire.Settings{Seats: 2, Wins: 1}}
		ann := r.join("ann", wire.Join{Create: setup})
		bob := r.join("bob", wire.Join{Create: setup, Private: true})
		got := list()
		arena := levels.Arenas()[0].Name
		want := wire.RoomSummary{Code: ann.Room.Code, Owner: "ann", Arena: arena, Players: 1, Seats: 2}
		r.check(!got.Main && got.Players == 2 && len(got.Rooms) == 1 && got.Rooms[0] == want, "%+v", got)

		typed := " " + strings.ToLower(bob.Room.Code) + " "
		r.check(r.join("cat", wire.Join{Code: typed}).Room.Code == bob.Room.Code, "another room")
		r.expectRefusal("dan", wire.Join{Code: typed}, "room is full")
		r.expectRefusal("dan", wire.Join{Code: "AAAAA"}, "no room has the code")
		badArena := &wire.Setup{Settings: wire.Settings{Arena: "../x", Seats: 2, Wins: 1}}
		r.expectRefusal("dan", wire.Join{Create: badArena}, "no arena called")
		badSeats := &wire.Setup{Settings: wire.Settings{Seats: 5, Wins: 1}}
		r.expectRefusal("dan", wire.Join{Create: badSeats}, "cannot have 5 players")
		r.check(r.Stats().Rooms == 2, "%+v", r.Stats())
	})
}

func TestGuessingAtCodesIsLimited(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		r.conditions = link.Conditions{}
		ann := r.join("ann", wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}, Private: true})
		for range 40 {
			_, _ = r.dial("eve", wire.Join{Code: "AAAAA"})
		}
		r.expectRefusal("eve", wire.Join{Code: ann.Room.Code}, admit.ErrTooManyWrongCodes.Error())
	})
}

func TestTheLimiterDoesNotCountInProcessPlayers(t *testing.T) {
	config := mainRoom(4, 0, 1)
	config.Limiter = admit.NewLimiter(admit.Limits{PerAddress: 1})
	withRig(t, config, func(r *rig) {
		ann := r.join("ann", wire.Join{})
		outside := r.addr
		r.expectRefusal("bob", wire.Join{}, admit.ErrAddressFull.Error())
		r.addr, _ = r.ListenInProcess(r.host("10.0.0.4"), ":0")
		r.check(len(r.join("cat", wire.Join{}).Room.Members) == 2, "the listeners lead to different rooms")
		ann.Leave()
		r.run(time.Second)
		r.addr = outside
		r.join("bob", wire.Join{})
	})
}

func TestQuickPlayStartsAtOnceAndRepeats(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		ann := r.join("ann", wire.Join{})
		r.check(ann.Phase == bikes.Playing && ann.Seat != bikes.Nobody && ann.Players[3].Name != "", "%+v", ann.Match)
		r.run(2 * time.Second)
		bob := r.join("bob", wire.Join{Quick: true})
		r.check(bob.Room.Code == ann.Room.Code && bob.Round == 1 && bob.Bikes[bob.Seat].Health > 0, "%+v", bob.Match)
		bob.useBot()
		arena := bob.Arena.Name
		r.runUntil("a match ends", 10*time.Minute, func() bool { return bob.Phase == bikes.MatchOver })
		r.runUntil("the next starts", 5*time.Second, func() bool { return bob.Phase == bikes.Playing })
		r.check(bob.Arena.Name != arena && bob.Corrections == 0,
			"arena %s, %d corrections", bob.Arena.Name, bob.Corrections)
		seat := bob.Seat
		bob.Leave()
		botPlayer := wire.Player{Name: [...]string{"Axle", "Bolt", "Cog", "Dynamo"}[seat]}
		r.runUntil("a bot takes the bike", time.Second, func() bool { return ann.Players[seat] == botPlayer })
		ann.Leave()
		r.runUntil("the room closes", time.Second, func() bool { return r.Stats().Rooms == 0 })
	})
}

func TestANewcomerToQuickPlayDrivesWithinThreeSeconds(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		r.conditions = link.Conditions{}
		r.join("ann", wire.Join{}).useBot()
		for i := range 60 {
			r.run(1700 * time.Millisecond)
			p := r.join(fmt.Sprint("guest ", i), wire.Join{})
			r.runUntil("the guest can drive", 3*time.Second, func() bool {
				return p.Seat != bikes.Nobody && p.Phase == bikes.Playing && p.Countdown() == 0
			})
			p.Leave()
			r.players = r.players[:1]
		}
	})
}

func TestAPersonReplacesABotBetweenRounds(t *testing.T) {
	withRig(t, mainRoom(2, 1, 5), func(r *rig) {
		r.join("ann", wire.Join{Ready: true}).useBot()
		bob := r.join("bob", wire.Join{})
		r.check(bob.Seat == bikes.Nobody && bob.Me().Seat == 1 && bob.Players[1].Member == 0, "%+v", bob.Match)
		r.runUntil("the next round", time.Minute, func() bool { return bob.Round == 2 })
		r.check(bob.Seat == 1 && bob.Players[1] == wire.Player{Name: "bob", Member: bob.You}, "%+v", bob.Match)
	})
}

func TestSpectatorsSeeTheMatchAndKeepNoRoomOpen(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		r.expectRefusal("eye", wire.Join{Spectate: true}, "nothing to watch")
		ann := r.join("ann", wire.Join{})
		eye := r.join("eye", wire.Join{Spectate: true})
		eye.input = bikes.Input{Drive: bikes.Forward, Fire: true}
		r.runUntil("a shot is seen", 20*time.Second, func() bool { return len(eye.Shots) > 0 })
		r.check(eye.Seat == bikes.Nobody && eye.Players == ann.Players, "%+v", eye.Match)
		ann.Leave()
		r.runUntil("the spectator is told", time.Second, func() bool {
			return eye.Err != nil && eye.Err.Error() == errNoPlayersLeft.Error()
		})
	})
}

func TestOnlyTheOwnerSetsUpAndRemoves(t *testing.T) {
	withRig(t, mainRoom(4, 0, 1), func(r *rig) {
		ann := r.join("ann", wire.Join{})
		bob := r.join("bob", wire.Join{})
		cat := r.join("cat", wire.Join{Ready: true})
		bob.Remove(ann.You)
		r.runUntil("bob is refused", time.Second, func() bool { return bob.lastChatHas("only the room's owner") })
		custom := &wire.Arena{Name: "mine", Width: 20, Height: 5, Spawns: []bikes.Cell{{Column: 2}, {Column: 17}}}
		setup := wire.Setup{Settings: wire.Settings{Seats: 4, Wins: 7}, Custom: custom}
		ann.Configure(setup)
		r.runUntil("ann is refused", time.Second, func() bool { return ann.lastChatHas("remove someone first") })
		ann.Remove(bob.You)
		ann.Configure(setup)
		r.runUntil("cat has the arena", time.Second, func() bool {
			return cat.Room.Settings.Wins == 7 && bob.Err != nil
		})
		r.check(cat.Arena.Width == 20 && cat.Room.Settings.Seats == 2 && cat.Me().Seat == 1 && !cat.Me().Ready,
			"%+v", cat.Room)
		r.check(bob.Err.Error() == errRemoved.Error(), "%v", bob.Err)
		r.expectRefusal("bob", wire.Join{Spectate: true}, errRemoved.Error())
		ann.Configure(wire.Setup{Settings: wire.Settings{Seats: 2, Wins: 8}})
		r.runUntil("the arena outlasts new settings", time.Second, func() bool {
			return cat.Room.Settings.Wins == 8 && cat.Arena.Name == "mine"
		})
		ann.Restart()
		r.runUntil("the match starts", time.Second, func() bool { return cat.Phase == bikes.Playing })
		ann.Leave()
		r.runUntil("cat owns an empty room", 5*time.Second, func() bool { return cat.Phase == bikes.Waiting })
		r.check(cat.Room.Owner == cat.You && cat.lastChatHas("too few players"), "%+v, %v", cat.Room, cat.Chat)
	})
}

func TestRemovalOutlastsARestart(t *testing.T) {
	withRig(t, mainRoom(4, 0, 1), func(r *rig) {
		ann := r.join("ann", wire.Join{})
		flatmate := r.join("flatmate", wire.Join{})
		ann.Remove(flatmate.You)
		r.runUntil("the flatmate is out", time.Second, func() bool { return flatmate.Err != nil })
		r.join("another at the owner's address", wire.Join{Spectate: true})

		r.clientIP = "10.0.0.9"
		bob := r.join("bob", wire.Join{})
		cat := r.join("cat", wire.Join{})
		ann.Remove(bob.You)
		r.runUntil("bob is out", time.Second, func() bool { return bob.Err != nil })
		r.expectRefusal("bob, restarted", wire.Join{}, "removed someone at your address")

		cat.Close()
		r.run(time.Second)
		r.join("cat", wire.Join{})

		time.Sleep(5 * time.Minute)
		r.join("dan", wire.Join{})
		r.expectRefusal("bob", wire.Join{}, errRemoved.Error())
	})
}

func TestNamesAndChatStayText(t *testing.T) {
	withRig(t, mainRoom(4, 0, 1), func(r *rig) {
		const name = "\x1b[2Jlong long long name"
		ann := r.join(name, wire.Join{})
		twin := r.join(name, wire.Join{})
		bolt := r.join("Bolt", wire.Join{})
		r.check(ann.Me().Name == "?[2Jlong long lo" && twin.Me().Name == "?[2Jlong long 2", "%+v", bolt.Room)
		r.check(bolt.Me().Name == "Bolt 2", "%+v", bolt.Room)
		for range chatBurst + 3 {
			bolt.Say("hi\a" + strings.Repeat("x", 100))
		}
		r.run(2 * time.Second)
		want := wire.ChatLine{From: "Bolt 2", Text: "hi?" + strings.Repeat("x", wire.MaxChat-3)}
		r.check(len(ann.Chat) == chatBurst && ann.Chat[0] == want && bolt.lastChatHas("too fast"), "%v", ann.Chat)
	})
}

func TestOnlyALonePlayerCanPause(t *testing.T) {
	withRig(t, mainRoom(3, 1, 9), func(r *rig) {
		ann := r.join("ann", wire.Join{Ready: true})
		ann.input = bikes.Input{Turn: bikes.Left, Drive: bikes.Forward}
		r.run(2 * time.Second)
		ann.Pause(true)
		r.run(time.Second)
		now := ann.Now
		ticks := r.Stats().Ticks
		r.run(time.Minute)
		r.check(ann.Paused && ann.Now == now && r.Stats().Ticks == ticks, "it ran on to tick %d from %d", ann.Now, now)
		ann.Pause(false)
		r.run(time.Second)
		r.check(ann.Now > now+30 && ann.Now < now+70 && ann.Corrections == 0 && !ann.UDPBlocked,
			"at tick %d from %d", ann.Now, now)
		ann.Pause(true)
		bob := r.join("bob", wire.Join{})
		ann.Pause(true)
		r.run(time.Second)
		r.check(!ann.Paused && !bob.Paused, "a shared match is paused")
	})
}

func TestAPanicClosesOnlyItsRoom(t *testing.T) {
	panicRoom := ""
	watch := func(code string, _ *bikes.Round) {
		if code == panicRoom {
			panic("a bug")
		}
	}
	withRig(t, Config{OnTick: watch}, func(r *rig) {
		solo := wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}, Ready: true}
		ann := r.join("ann", solo)
		bob := r.join("bob", solo)
		r.locked(func() { panicRoom = ann.Room.Code })
		r.run(2 * time.Second)
		r.check(ann.Err != nil && ann.Err.Error() == errPanic.Error(), "%v", ann.Err)
		r.check(bob.Err == nil && !bob.UDPBlocked && r.Stats().Matches == 1 && r.Stats().Panics == 1,
			"%v, %+v", bob.Err, r.Stats())
	})
}

func TestAPanicInAClientEndsOnlyItsSession(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		ann, bob := r.startDuel()
		ann.network.panics.Store(true)
		r.runUntil("ann drops", time.Second, func() bool { return ann.Err != nil && bob.Room.Members[0].Away })
		r.check(strings.Contains(ann.Err.Error(), "a bug") && bob.Err == nil, "%v, %v", ann.Err, bob.Err)
	})
}

func TestClosingTheServerTellsClients(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		ann, _ := r.startDuel()
		idle := r.connect()
		defer idle.Close()
		start := time.Now()
		r.Close()
		r.check(time.Since(start) < 3*time.Second, "it took %v", time.Since(start))
		r.runUntil("ann is told", time.Second, func() bool {
			return ann.Err != nil && ann.Err.Error() == errStopped.Error()
		})
		r.expectRefusal("cat", wire.Join{}, "no Bikes server answers at 10.0.0.1")
	})
}
