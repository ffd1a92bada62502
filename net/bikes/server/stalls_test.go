package server

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link/linktest"
)

// listenOnMachine moves the rig's address to a machine that can be stalled.
func (r *rig) listenOnMachine() *linktest.Machine {
	machine := linktest.NewMachine(r.memory, netip.MustParseAddr("10.0.0.8"))
	r.addr, _ = r.Listen(machine, ":0")
	return machine
}

func TestAllResumeAfterTheServerWasStopped(t *testing.T) {
	for _, stop := range []time.Duration{12 * time.Second, 19 * time.Second, 27 * time.Second} {
		withRig(t, mainRoom(2, 0, 9), func(r *rig) {
			machine := r.listenOnMachine()
			ann, bob := r.startDuel()
			machine.Stall(stop)
			r.run(stop + 3*time.Second)
			for _, p := range []*player{ann, bob} {
				r.check(p.Err == nil && !p.Reconnecting && !p.Me().Away, "after %v: %v, %+v", stop, p.Err, p.Room)
			}
		})
	}
}

func TestAnAbandonedRedialDisplacesNothing(t *testing.T) {
	for _, counts := range []bool{false, true} {
		withRig(t, mainRoom(2, 0, 1), func(r *rig) {
			first := r.connect()
			earlier := r.connect()
			later := r.connect()
			defer first.Close()
			defer earlier.Close()
			defer later.Close()
			token := r.roundTrip(first, readyHello).Welcome.Token
			liveHello := wire.Hello{Version: wire.Version, Resume: token}
			staleHello := liveHello
			live := later
			stale := earlier
			if counts { // the client's count overrules the order of arrival
				liveHello.Attempt = 2
				staleHello.Attempt = 1
				live, stale = stale, live
			}
			r.check(r.roundTrip(live, wire.Encode(wire.Request{Hello: &liveHello})).Welcome != nil, "no welcome")
			r.check(r.roundTrip(stale, wire.Encode(wire.Request{Hello: &staleHello})).Welcome == nil,
				"it took the seat")
			stale.Close()
			synctest.Wait()
			r.check(r.Stats().Players == 1, "the live connection was dropped")
		})
	}
}

func TestAnAbandonedJoinHoldsNoSeat(t *testing.T) {
	withRig(t, mainRoom(2, 0, 1), func(r *rig) {
		ann := r.join("ann", wire.Join{})
		r.listenOnMachine().Stall(10 * time.Second)
		r.expectRefusal("bob", wire.Join{}, "no Bikes server answers")
		r.run(10 * time.Second)
		r.check(len(ann.Room.Members) == 1, "%+v", ann.Room)
	})
}

func TestAPauseRequestSurvivesAReconnection(t *testing.T) {
	withRig(t, mainRoom(2, 1, 9), func(r *rig) {
		ann := r.join("ann", wire.Join{Ready: true})
		for _, paused := range []bool{true, false} {
			ann.network.disconnect()
			r.run(time.Second)
			ann.Pause(paused)
			ticks := r.Stats().Ticks
			ann.network.down.Store(false)
			r.run(3 * time.Second)
			ran := r.Stats().Ticks > ticks
			r.check(!ann.Reconnecting && ann.Paused == paused && ran != paused, "paused %v, ran %v", ann.Paused, ran)
		}
	})
}

func TestAPlayerInTheSameProcessIsNeverDropped(t *testing.T) {
	withRig(t, mainRoom(2, 1, 9), func(r *rig) {
		machine := linktest.NewMachine(r.memory, netip.MustParseAddr("10.0.0.8"))
		addr, _ := r.ListenInProcess(machine, ":0")
		session, err := client.Dial(r.Context(), client.Config{Network: machine, Addr: addr.String(), InProcess: true})
		r.check(err == nil, "%v", err)
		ann := &player{Client: session, View: session.View()}
		r.players = append(r.players, ann)
		machine.Stall(time.Hour)
		time.Sleep(time.Hour)
		r.run(time.Second)
		r.check(ann.Err == nil && !ann.Reconnecting && r.Stats().Players == 1, "%v, %+v", ann.Err, r.Stats())
	})
}

func TestAStopOfBothSidesLeavesTheClocksTogether(t *testing.T) {
	withRig(t, mainRoom(2, 0, 9), func(r *rig) {
		ann, _ := r.startDuel()
		const stop = 3 * time.Second
		r.locked(func() { r.main.paused = true }) // which stops its ticks, and tells nobody
		time.Sleep(stop)
		r.locked(func() {
			r.main.paused = false
			r.startTicking()
		})
		r.run(stop / 4)
		r.locked(func() {
			r.check(ann.Now-r.main.match.Round.Now < 15,
				"at tick %d, and the server at %d", ann.Now, r.main.match.Round.Now)
		})
	})
}
