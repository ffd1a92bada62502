package peer

import (
	"errors"
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
)

func TestSwappingLaunchers(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Name: "Ada"})
		guest := r.join(guestIP, Options{Name: "Bo"})
		for _, step := range []struct {
			by       []*testPeer
			wantHost gravity.Launcher
		}{
			{nil, gravity.Unity},
			{[]*testPeer{host}, gravity.Unreal},
			{[]*testPeer{guest}, gravity.Unity},
			{[]*testPeer{host, guest}, gravity.Unreal},
		} {
			for _, p := range step.by {
				p.Swap()
			}
			r.run(4 * tick.Second)
			v := guest.View()
			if host.View().Me != step.wantHost || v.Me == step.wantHost || v.Players[step.wantHost].Name != "Ada" {
				r.Errorf("after %d swaps the guest sees %+v", len(step.by), v)
			}
			r.checkPhase(model.Waiting, guest)
		}
	})
}

func TestRestartNextAndPick(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := hallAsFirstLevel()
		host, guest := r.startPlaying(level)
		r.runToGoal(host, guest)
		r.runUntil("both agree", func() bool {
			a, b := host.View(), guest.View()
			return a.Confirmed && b.Confirmed && a.Time() == b.Time()
		})
		if taken, all := guest.View().Gems(); taken != 2 || all != 2 {
			r.Errorf("%d gems of %d", taken, all)
		}

		guest.Restart()
		r.runUntil("the host has the request", func() bool { return host.View().GuestRequest == model.RequestRestart })
		host.Restart()
		r.awaitPhase(model.Playing, host, guest)
		if v := guest.View(); v.Attempt != 2 || v.State.Shared != (gravity.Shared{}) {
			r.Errorf("attempt %d starts with %+v", v.Attempt, v.State.Shared)
		}

		r.runToGoal(host, guest)
		guest.Next()
		host.Next()
		r.awaitPhase(model.Playing, host, guest)
		r.checkWorld(levels.Campaign()[1].Objects, host, guest)

		if err := host.asHost().Pick(level); err != nil {
			r.Fatal(err)
		}
		r.awaitPhase(model.Waiting, host, guest)
		r.run(tick.Second)
		if guest.View().Level.Title != "Hall" || guest.phase() != model.Waiting || host.partner().Ready {
			r.Errorf("the guest sees %+v", guest.View())
		}
	})
}

func TestLeaving(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.startPlaying(hall())
		_ = guest.Close()
		r.awaitPhase(model.Lost, host)
		if host.View().Notice != "Bo left" || host.partner().Present {
			r.Errorf("the host sees %+v", host.View())
		}
		other := r.join(otherIP, Options{})
		host.asHost().Answer(r.awaitJoinRequest(host).ID, true)
		r.awaitPhase(model.Playing, host, other)
		_ = host.Close()
		if err := r.awaitError(other); !errors.Is(err, ErrHostLeft) {
			r.Error(err)
		}
	})
}

func TestASwapAskedForTooLateIsDropped(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Level: hall()})
		guest := r.join(guestIP, Options{})
		guest.SetReady(true)
		r.run(4 * tick.Second)
		host.SetReady(true)
		r.awaitPhase(model.Playing, host)
		guest.Swap()
		r.runToGoal(host, guest)
		r.run(2 * tick.Second)
		r.checkPhase(model.Complete, host, guest)
	})
}

func TestAGuestIsToldThatItsLauncherIsTaken(t *testing.T) {
	notices := map[gravity.Launcher]string{gravity.Unity: "Ada has Unity, so you play Unreal", gravity.Unreal: ""}
	for launcher, want := range notices {
		withRig(t, badLink, func(r *rig) {
			r.host(Options{Name: "Ada"})
			guest := r.join(guestIP, Options{Launcher: launcher})
			r.runUntil("the room arrives", func() bool { return guest.partner().Name != "" })
			if got := guest.View().Notice; got != want {
				r.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
