package peer

import (
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
)

func TestAGuestKeepsItsResultUntilItDismissesIt(t *testing.T) {
	for _, outage := range []time.Duration{0, 8 * time.Second} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.startPlaying(hallAsFirstLevel())
			r.runToGoal(host, guest)
			r.runUntil("the guest has the result", func() bool { return host.View().PartnerConfirmed })
			host.Next()
			guest.machine.StartOutage(outage)
			r.run(20 * tick.Second)
			if guest.phase() != model.Complete || !host.View().PartnerOnResult || host.View().State != nil {
				r.Fatalf("the guest sees %+v\nand the host %+v", guest.View(), host.View())
			}
			guest.Next()
			next := levels.Campaign()[1].Name
			r.runUntil("the next level has arrived", func() bool { return guest.View().Level.Name == next })
			r.awaitPhase(model.Playing, host, guest)
		})
	}
}

func TestAHostKeepsItsResultWhateverTheGuestAsks(t *testing.T) {
	for request, ask := range map[model.GuestRequest]func(Peer){
		model.RequestNext:    Peer.Next,
		model.RequestRestart: Peer.Restart,
		model.RequestSwap:    Peer.Swap,
	} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.startPlaying(hallAsFirstLevel())
			r.runToGoal(host, guest)
			ask(guest)
			r.run(3 * tick.Second)
			if v := host.View(); v.Phase != model.Complete || v.GuestRequest != request {
				r.Errorf("after %s the host sees %+v", request, v)
			}
		})
	}
}

func TestAnOutageAtTheFinishLeavesOneResult(t *testing.T) {
	for first := range 2 {
		for _, outage := range []time.Duration{2 * time.Second, 20 * time.Second} {
			withRig(t, badLink, func(r *rig) {
				host, guest := r.startPlaying(hall())
				early, late := r.peers[first], r.peers[1-first]
				early.input.Steer = gravity.GoRight
				r.runUntil("one has arrived", func() bool { return late.View().State.Arrived[early.View().Me] })
				late.input.Steer = gravity.GoRight
				near := levels.CellBox(0, 0, 8, 1).Size().X
				r.runUntil("the other is near", func() bool { return early.body().Pos.X-late.body().Pos.X < near })
				late.machine.StartOutage(outage)
				r.awaitPhase(model.Complete, late)
				if late.View().Confirmed || early.phase() == model.Complete {
					r.Fatal("the outage came too late")
				}
				r.runUntil("both have the result", func() bool {
					return host.View().PartnerConfirmed && guest.View().PartnerConfirmed
				})
				a, b := host.View(), guest.View()
				if a.Time() != b.Time() || a.Deaths() != b.Deaths() || a.State.Gems != b.State.Gems {
					r.Errorf("the host has %+v\nand the guest %+v", a.State, b.State)
				}
			})
		}
	}
}

func TestARestartedGuestFindsTheResult(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.startPlaying(hallAsFirstLevel())
		r.runToGoal(host, guest)
		r.runUntil("the guest has the result", func() bool { return host.View().PartnerConfirmed })
		guest.session().attempt.state.Bodies[gravity.Unreal].Deaths = 3
		r.run(2 * tick.Second)
		took := host.View().Time()
		guest.kill()
		r.run(7 * tick.Second)
		third := r.join(otherIP, Options{})
		r.awaitJoinRequest(host)
		third.kill()
		guest = r.join(guestIP, Options{Name: "Bo"})
		r.awaitPhase(model.Complete, guest)
		r.run(2 * tick.Second)
		for _, v := range []*model.View{host.View(), guest.View()} {
			if v.Phase != model.Complete || v.Time() != took || v.Deaths() != 3 {
				r.Errorf("%v is %v after %v with %d deaths", v.Me, v.Phase, v.Time(), v.Deaths())
			}
		}
	})
}
