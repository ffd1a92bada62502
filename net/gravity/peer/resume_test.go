package peer

import (
	"slices"
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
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

// checkResumed checks that play goes on as it stood. A peer that was restarted is at its checkpoint.
func (r *rig) checkResumed(before gravity.State, level gravity.Level, host, guest *seat, restarted ...*seat) {
	r.Helper()
	r.run(tick.Second * 2)
	r.await(model.Playing, host, guest)
	r.checkWorld(level.Objects, host, guest)
	for _, s := range []*seat{host, guest} {
		now, want := s.View().State, before.Bodies[s.View().Me].Pos
		if slices.Contains(restarted, s) {
			want = before.Bodies[s.View().Me].Checkpoint
		}
		if s.body().Pos != want || now.Now < before.Now || now.Flips != before.Flips || now.Levers != before.Levers || now.Gems != before.Gems {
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
				before := r.midway(host, guest)
				r.stall(r.seats[stalled], ticks)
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
		if took := r.await(model.Lost, host); took >= tick.Second {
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
			guest = r.join(guestIP, Options{Name: "Bo"})
			r.checkResumed(before, level, host, guest, guest)

			r.kill(host)
			r.run(pause)
			host = r.host(Options{Level: level, Launcher: gravity.Unreal})
			r.checkResumed(before, level, host, guest, host, guest)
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
		r.await(model.Playing, host, guest)
		r.checkWorld(level.Objects, host)

		r.kill(host)
		host = r.host(Options{Level: levelOf(hall)})
		host.SetReady(true)
		r.finish(host, guest)
	})
}

// The level's clock runs until the silence is noticed, and then not until play goes on.
func TestTheClockCountsOnlyPlay(t *testing.T) {
	for stalled := range 2 {
		for _, ticks := range []tick.Count{tick.Second * 3 / 2, 4 * tick.Second, 30 * tick.Second} {
			withRig(t, badLink, func(r *rig) {
				host, guest := r.playing(levelOf(hall))
				r.run(5 * tick.Second)
				before := host.View().State.Now
				r.stall(r.seats[stalled], ticks)
				var played tick.Count
				for range 10 * tick.Second {
					r.run(1)
					if host.View().Phase == model.Playing || guest.View().Phase == model.Playing {
						played++
					}
				}
				gained := host.View().State.Now - before - played
				if limit := lostAfter + tick.In(badLink.RTT); gained > limit {
					r.Errorf("a stall of %v added %v to the clock", ticks.Duration(), gained.Duration())
				}
			})
		}
	}
}

func TestALevelInProgressNeverGivesWayToTheWaitingRoom(t *testing.T) {
	for _, ticks := range []tick.Count{tick.Second * 3 / 2, 8 * tick.Second} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.playing(levelOf(hall))
			host.mute(true)
			guest.mute(true)
			for n := range ticks + 5*tick.Second {
				if n == ticks {
					host.mute(false)
					guest.mute(false)
				}
				r.run(1)
				for _, s := range r.seats {
					if phase := s.View().Phase; phase != model.Playing && phase != model.Lost {
						r.Fatalf("%v is %v", s.View().Me, phase)
					}
				}
			}
			r.await(model.Playing, host, guest)
		})
	}
}

func TestPlayGoesOnAtANewAddress(t *testing.T) {
	for moved := range 2 {
		for _, outage := range []time.Duration{0, 2 * time.Second, 5 * time.Second, 20 * time.Second} {
			withRig(t, badLink, func(r *rig) {
				level := levelOf(hall)
				host, guest := r.playing(level)
				before := r.midway(host, guest)
				machine := r.seats[moved].machine
				machine.Cut(outage)
				if err := machine.Move(otherIP); err != nil {
					r.Fatal(err)
				}
				r.run(tick.In(outage) + 2*tick.Second)
				r.checkResumed(before, level, host, guest)
				r.finish(host, guest)
			})
		}
	}
}

func TestAnAddressThatIsNotProvedGetsNoPlay(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		hi := parsed(guest.take()[0]).Hello
		forger, heard := r.socket(otherIP, ":0")
		must(forger.WriteToUDPAddrPort(new(draft).whole(message{Hello: hi}, helloBytes), hostAddr))
		must(forger.WriteToUDPAddrPort(new(draft).whole(message{Call: hi.ID}, 0), guest.addr()))
		r.run(2 * tick.Second)
		replies := heard()
		if len(replies) != 2 || slices.ContainsFunc(replies, func(d []byte) bool { return parsed(d).Token != "" }) {
			r.Errorf("the forged address was sent %q", replies)
		}
		if host.View().Phase != model.Playing || guest.View().Phase != model.Playing {
			r.Error(host.View().Phase, guest.View().Phase)
		}
	})
}
