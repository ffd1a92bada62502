package peer

import (
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
)

// firstLevel is the hall under the name of a level that another follows.
func firstLevel() gravity.Level {
	level := levelOf(hall)
	level.Name = levels.Campaign()[0].Name
	return level
}

func TestAGuestKeepsItsResultUntilItDismissesIt(t *testing.T) {
	for _, outage := range []time.Duration{0, 8 * time.Second} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.playing(firstLevel())
			r.finish(host, guest)
			r.until("the guest has the result", func() bool { return host.View().PartnerConfirmed })
			host.Next()
			guest.machine.Cut(outage)
			r.run(20 * tick.Second)
			if guest.View().Phase != model.Complete || !host.View().PartnerOnResult || host.View().State != nil {
				r.Fatalf("the guest sees %+v\nand the host %+v", guest.View(), host.View())
			}
			guest.Next()
			r.until("the next level has arrived", func() bool { return guest.View().Level.Name == levels.Campaign()[1].Name })
			r.await(model.Playing, host, guest)
		})
	}
}

func TestAHostKeepsItsResultWhateverTheGuestAsks(t *testing.T) {
	for wish, ask := range map[model.GuestRequest]func(Peer){model.RequestNext: Peer.Next, model.RequestRestart: Peer.Restart, model.RequestSwap: Peer.Swap} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.playing(firstLevel())
			r.finish(host, guest)
			ask(guest)
			r.run(3 * tick.Second)
			if v := host.View(); v.Phase != model.Complete || v.GuestRequest != wish {
				r.Errorf("after %s the host sees %+v", wish, v)
			}
		})
	}
}

func TestAnOutageAtTheFinishLeavesOneResult(t *testing.T) {
	for first := range 2 {
		for _, outage := range []time.Duration{2 * time.Second, 20 * time.Second} {
			withRig(t, badLink, func(r *rig) {
				host, guest := r.playing(levelOf(hall))
				early, late := r.seats[first], r.seats[1-first]
				early.input.Steer = gravity.GoRight
				r.until("one has arrived", func() bool { return late.View().State.Arrived[early.View().Me] })
				late.input.Steer = gravity.GoRight
				r.until("the other is nearly there", func() bool { return late.body().Pos.X > early.body().Pos.X-levels.CellBox(0, 0, 8, 1).Size().X })
				late.machine.Cut(outage)
				r.await(model.Complete, late)
				if late.View().Confirmed || early.View().Phase == model.Complete {
					r.Fatal("the outage came too late")
				}
				r.until("both have the result", func() bool { return host.View().PartnerConfirmed && guest.View().PartnerConfirmed })
				if a, b := host.View(), guest.View(); a.Time() != b.Time() || a.Deaths() != b.Deaths() || a.State.Gems != b.State.Gems {
					r.Errorf("the host has %+v\nand the guest %+v", a.State, b.State)
				}
			})
		}
	}
}

func TestARestartedGuestFindsTheResult(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(firstLevel())
		r.finish(host, guest)
		r.until("the guest has the result", func() bool { return host.View().PartnerConfirmed })
		guest.session().run.state.Bodies[gravity.Unreal].Deaths = 3
		r.run(2 * tick.Second)
		took := host.View().Time()
		r.kill(guest)
		r.run(7 * tick.Second)
		third := r.join(otherIP, Options{})
		r.request(host)
		r.kill(third)
		guest = r.join(guestIP, Options{Name: "Bo"})
		r.await(model.Complete, guest)
		r.run(2 * tick.Second)
		for _, v := range []*model.View{host.View(), guest.View()} {
			if v.Phase != model.Complete || v.Time() != took || v.Deaths() != 3 {
				r.Errorf("%v is %v after %v with %d deaths", v.Me, v.Phase, v.Time(), v.Deaths())
			}
		}
	})
}
