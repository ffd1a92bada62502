package server

import (
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

var circling = bikes.Input{Turn: bikes.Right, Drive: bikes.Forward}

func TestOwnInputShowsInTheSameTick(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		r.conditions.RTT = 300 * time.Millisecond
		ann, _ := r.startDuel()
		before := ann.Bikes[ann.Seat]
		ann.input = bikes.Input{Turn: bikes.Left, Drive: bikes.Forward, Fire: true}
		r.step()
		after := ann.Bikes[ann.Seat]
		r.check(after.Heading != before.Heading && after.Pos != before.Pos && len(ann.Shots) == 1,
			"%+v, shots %v", after, ann.Shots)
	})
}

func TestAllSidesShareTheClock(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		r.conditions.RTT = 300 * time.Millisecond
		ann, bob := r.startDuel()
		r.run(5 * time.Second)
		var now tick.Count
		r.locked(func() { now = r.main.match.Round.Now })
		for _, p := range []*player{ann, bob} {
			r.check(p.Now >= now-2 && p.Now <= now+2, "at tick %d, and the server at %d", p.Now, now)
			r.check((p.Ping-r.conditions.RTT).Abs() <= 2*r.conditions.Jitter, "ping %v", p.Ping)
		}
	})
}

func TestAHitShowsAsTouchThenHitThenWreck(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		ann, bob := r.startDuel()
		ann.useBot()
		kinds := map[client.ImpactKind]int{}
		r.runUntil("the match ends", time.Minute, func() bool {
			for _, impact := range ann.Impacts {
				if impact.Age == 0 && impact.Victim == bob.Seat && impact.Shooter == ann.Seat {
					kinds[impact.Kind]++
				}
			}
			return ann.Phase == bikes.MatchOver
		})
		r.check(kinds[client.Touch] >= 3 && kinds[client.Hit] == 2 && kinds[client.Wreck] == 1, "%v", kinds)
	})
}

func TestPlayGoesOnOverTCPWhenUDPStops(t *testing.T) {
	for name, block := range map[string]func(*faultyNetwork) *atomic.Bool{
		"in":  func(c *faultyNetwork) *atomic.Bool { return &c.noUDPIn },
		"out": func(c *faultyNetwork) *atomic.Bool { return &c.noUDPOut },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, mainRoom(2, 0, 1), func(r *rig) {
				r.conditions.RTT = 300 * time.Millisecond
				r.conditions.Loss = 0
				ann, bob := r.startDuel()
				ann.input = circling
				bob.input = circling
				r.run(time.Second)
				r.check(!ann.UDPBlocked, "blocked from the start")
				block(ann.network).Store(true)
				r.run(2 * time.Second)
				gap := ann.Bikes[bob.Seat].Pos.Sub(r.serverBike(bob.Seat).Pos).Len()
				r.check(ann.UDPBlocked && !r.serverBike(ann.Seat).Stalled && ann.Bikes[bob.Seat].Velocity.Len() > 0,
					"not playing; %v m off", gap.Float())
				block(ann.network).Store(false)
				r.run(time.Second)
				r.check(!ann.UDPBlocked && ann.Corrections == 0,
					"blocked %v, %d corrections", ann.UDPBlocked, ann.Corrections)
			})
		})
	}
}

func TestUDPReachesEveryKindOfAddress(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		for _, r.clientIP = range []string{"127.0.0.1", "::1", "2001:db8::1", "fe80::1%eth0", "::ffff:10.0.0.7"} {
			p := r.join(r.clientIP, wire.Join{})
			r.run(2 * time.Second)
			r.check(p.Err == nil && !p.UDPBlocked, "from %s: blocked %v, %v", r.clientIP, p.UDPBlocked, p.Err)
		}
	})
}

func TestFourPlayersFiringNonstopStayUnderTheByteBudget(t *testing.T) {
	withRig(t, Config{Main: &wire.Setup{Settings: wire.Settings{Seats: 4, Wins: 1}}}, func(r *rig) {
		r.conditions = link.Conditions{RTT: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05}
		for _, name := range []string{"ann", "bob", "cat", "dan"} {
			r.join(name, wire.Join{}).input = bikes.Input{Fire: true}
		}
		r.players[0].Restart()
		r.run(3 * time.Second)
		before := r.Stats().BytesSent
		r.run(10 * time.Second)
		rate := (r.Stats().BytesSent - before) / 10 / 4
		r.Logf("%d B/s", rate)
		r.check(rate <= 1500 && r.players[0].Phase == bikes.Playing, "%d B/s in phase %s", rate, r.players[0].Phase)
	})
}

func TestADroppedPlayerComesBackToTheirSeatAndScore(t *testing.T) {
	withRig(t, mainRoom(2, 0, 9), func(r *rig) {
		ann, bob := r.startDuel()
		ann.useBot()
		r.runUntil("ann wins a round", time.Minute, func() bool { return ann.Round == 2 })
		ann.network.disconnect()
		r.run(wire.SeatHoldTime - 3*time.Second)
		r.check(ann.Reconnecting && bob.Room.Members[0].Away, "%+v", bob.Room)
		ann.network.down.Store(false)
		r.runUntil("ann is back", 2*time.Second, func() bool { return !ann.Reconnecting && !bob.Room.Members[0].Away })
		r.runUntil("ann wins again", time.Minute, func() bool { return bob.Players[0].Score == 2 })
		r.check(ann.Corrections == 0, "%d corrections", ann.Corrections)

		ann.network.disconnect()
		r.run(wire.SeatHoldTime + time.Second)
		r.check(len(bob.Room.Members) == 1 && ann.Err != nil && strings.Contains(ann.Err.Error(), "was lost"),
			"%+v, %v", bob.Room, ann.Err)
	})
}

func TestAnIdentityTakesBackOnlyAHeldSeat(t *testing.T) {
	withRig(t, Config{}, func(r *rig) {
		first := r.join("ann", wire.Join{})
		second := r.join("ann", wire.Join{})
		r.check(second.You != first.You, "a second terminal took the first one's seat")
		second.Leave()
		first.Close()
		r.run(10 * time.Second)
		r.check(r.Stats().Matches == 0, "a match that nobody plays is ticked")
		again := r.join("ann", wire.Join{Quick: true})
		r.check(again.You == first.You && again.Seat == first.Seat && !again.Paused, "%+v", again.Room)
		again.Close()
		r.run(time.Second)
		r.join("ann", wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}})
		r.check(r.Stats().Rooms == 1, "the old seat is still held")
	})
}

func TestAStalledClientDelaysNobodyAndRecovers(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		ann, bob := r.startDuel()
		ann.input = circling
		bob.input = circling
		r.run(time.Second)
		bob.frozen = true
		r.run(10 * time.Second)
		r.check(!r.serverBike(ann.Seat).Stalled && ann.Corrections == 0 && r.Stats().LateTicks == 0, "%+v", r.Stats())
		r.check(ann.Bikes[bob.Seat].Pos == r.serverBike(bob.Seat).Pos, "the stalled bike is drawn elsewhere")
		bob.frozen = false
		r.run(2 * time.Second)
		bob.input = bikes.Input{}
		r.run(time.Second)
		r.check(bob.Bikes[bob.Seat].Bike == r.serverBike(bob.Seat).Bike, "bob's bike differs from the server's")
		r.check(bob.Now-ann.Now < 3 && ann.Now-bob.Now < 3, "bob is at tick %d", bob.Now)
	})
}

func TestTheServerCorrectsAWrongPrediction(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		ann, _ := r.startDuel()
		ann.input = circling
		r.locked(func() { r.main.match.Round.Bikes[ann.Seat].Pos.X += 64 * bikes.PositionUnit })
		r.run(time.Second)
		ann.input = bikes.Input{}
		r.run(time.Second)
		r.check(ann.Corrections == 1 && ann.Bikes[ann.Seat].Bike == r.serverBike(ann.Seat).Bike,
			"%d corrections", ann.Corrections)
	})
}

// discardSocket drops what is written to it, since the in-memory network allocates.
type discardSocket struct{ link.PacketConn }

func (discardSocket) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) { return len(b), nil }

func TestATickWithItsSnapshotsAllocatesNothing(t *testing.T) {
	withRig(t, mainRoom(4, 2, 1), func(r *rig) {
		r.startDuel()
		r.locked(func() {
			for _, m := range r.main.members {
				m.conn.listener = &listener{udp: discardSocket{}}
				m.conn.udpTicksLeft = bikes.LongestRound
			}
			sent := r.stats.BytesSent
			allocations := testing.AllocsPerRun(1, func() {
				for range 2 * tick.Second {
					r.main.closeOnPanic(r.main.tick)
				}
			})
			r.check(allocations == 0 && r.stats.BytesSent > sent && len(r.main.match.Round.Events) > 0,
				"%v allocations", allocations)
		})
	})
}

func TestARestartedClientGetsItsSeatBack(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		dial := func(ip, name string, join wire.Join) (*client.Client, error) {
			config := client.Config{Network: r.host(ip), Addr: r.addr.String(), Name: name, Join: join}
			return client.Dial(r.Context(), config)
		}
		joinAndDrop := func(name string, join wire.Join) wire.MemberID {
			session, err := dial("10.5.0.1", name, join)
			r.check(err == nil, "%s joining: %v", name, err)
			id := session.View().You
			session.Close()
			r.run(time.Second)
			return id
		}
		r.join("ann", wire.Join{})
		first := joinAndDrop("bob", wire.Join{})
		joinAndDrop("cy", wire.Join{Create: &wire.Setup{Settings: wire.DefaultSettings()}, Private: true})
		for _, other := range [][2]string{{"10.5.0.2", "bob"}, {"10.5.0.1", "dee"}, {"10.5.0.1", "cy"}} {
			_, err := dial(other[0], other[1], wire.Join{})
			r.check(err != nil && err.Error() == errRoomFull.Error(), "%v got %v", other, err)
		}
		r.check(joinAndDrop("bob", wire.Join{}) == first, "bob got another seat")
	})
}
