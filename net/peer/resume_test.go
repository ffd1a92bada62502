package peer

import (
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/link"
)

// midway plays on until both have passed their checkpoints and flipped, and returns that state.
func (r *rig) midway(host, guest *seat) gravity.State {
	host.input.Steer, guest.input.Steer = gravity.GoRight, gravity.GoRight
	r.run(tick.Second * 3 / 2)
	host.input, guest.input = gravity.Input{}, gravity.Input{}
	r.run(tick.Second)
	guest.input.Flip = true
	r.run(5 * tick.Second)
	state := *host.View().State
	if state.Levers == 0 || state.Flips != 1 || state.Bodies[gravity.Unreal].Checkpoint == host.View().World.Start().Bodies[gravity.Unreal].Pos {
		r.Fatalf("they did not get far: %+v", state)
	}
	return state
}

func (r *rig) checkResumed(before gravity.State, level gravity.Level, host, guest *seat) {
	r.Helper()
	r.run(tick.Second * 2)
	r.await(Playing, host, guest)
	r.checkWorld(level.Objects, host, guest)
	for _, s := range []*seat{host, guest} {
		now, was := s.View().State, before.Bodies[s.View().Me]
		if s.body().Pos != was.Checkpoint || now.Now < before.Now || now.Flips != before.Flips || now.Levers != before.Levers || now.Gems != before.Gems {
			r.Errorf("%v resumed as\n%+v\nfrom\n%+v", s.View().Me, *now, before)
		}
	}
}

func TestSilencePausesAndPlayResumes(t *testing.T) {
	for name, c := range map[string]struct {
		muted []int
		ticks tick.Count
	}{
		"briefly":         {[]int{0, 1}, 2 * tick.Second},
		"past expiry":     {[]int{0, 1}, 8 * tick.Second},
		"only the host":   {[]int{0}, 8 * tick.Second},
		"only the guest":  {[]int{1}, 8 * tick.Second},
		"right at expiry": {[]int{0, 1}, expireAfter},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, badLink, func(r *rig) {
				level := levelOf(hall)
				host, guest := r.playing(level)
				before := r.midway(host, guest)
				for _, i := range c.muted {
					r.seats[i].mute(true)
				}
				r.run(c.ticks)
				host.mute(false)
				guest.mute(false)
				r.checkResumed(before, level, host, guest)
				r.finish(host, guest)
			})
		})
	}
}

func TestAStalledProcessResumes(t *testing.T) {
	for stalled := range 2 {
		for _, ticks := range []tick.Count{2 * tick.Second, 20 * tick.Second} {
			withRig(t, badLink, func(r *rig) {
				level := levelOf(hall)
				host, guest := r.playing(level)
				before, both := r.midway(host, guest), r.seats
				r.seats = []*seat{both[1-stalled]}
				r.run(ticks)
				r.seats = both
				r.checkResumed(before, level, host, guest)
			})
		}
	}
}

func TestALostPartner(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		level := levels.Campaign()[1]
		host, guest := r.playing(level)
		r.kill(guest)
		if took := r.await(Lost, host); took >= tick.Second {
			r.Errorf("it took %v to notice", took.Duration())
		}
		before := *host.View().State
		host.input.Steer = gravity.GoRight
		if r.run(3 * tick.Second); *host.View().State != before {
			r.Error("the game went on")
		}
		r.checkWorld(level.Objects, host)
		r.run(2 * tick.Second)
		r.checkWorld(partOf(level.Objects, gravity.Unity), host)
	})
}

func TestARestartedPeerResumes(t *testing.T) {
	for _, pause := range []tick.Count{0, 2 * tick.Second, 9 * tick.Second} {
		withRig(t, badLink, func(r *rig) {
			level := levelOf(hall)
			host, guest := r.playing(level)
			before := r.midway(host, guest)

			r.kill(guest)
			r.run(pause)
			guest = r.join(guestIP, Options{})
			r.checkResumed(before, level, host, guest)

			r.kill(host)
			r.run(pause)
			host = r.host(Options{Level: level, Launcher: gravity.Unreal})
			r.checkResumed(before, level, host, guest)
			r.finish(host, guest)
		})
	}
}

func TestARestartedHostTakesUpTheGuestsLevelUnlessItChoseOne(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levels.Campaign()[2]
		host, guest := r.playing(level)
		r.kill(host)
		host = r.host(Options{})
		r.await(Playing, host, guest)
		r.checkWorld(level.Objects, host)

		r.kill(host)
		host = r.host(Options{Level: levelOf(hall)})
		host.SetReady(true)
		r.finish(host, guest)
	})
}

func TestASeatIsKeptForItsGuestAndThenFreed(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		r.kill(guest)
		r.await(Lost, host)
		r.await(Ended, r.join(otherIP, Options{}))
		r.run(expireAfter)
		r.await(Playing, host, r.join(otherIP, Options{}))
	})
}
