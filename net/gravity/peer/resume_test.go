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

// playHalfway plays on until both have passed their checkpoints and flipped, and returns that state.
func (r *rig) playHalfway(host, guest *testPeer) gravity.State {
	setInput(gravity.Input{Steer: gravity.GoRight}, host, guest)
	r.run(tick.Second * 3 / 2)
	setInput(gravity.Input{}, host, guest)
	r.run(tick.Second)
	guest.input.Flip = true
	r.run(5 * tick.Second)
	state := *host.View().State
	start := host.View().World.Start().Bodies[gravity.Unreal].Pos
	if state.Levers == 0 || state.Flips != 1 || state.Bodies[gravity.Unreal].Checkpoint == start {
		r.Fatalf("they did not get far: %+v", state)
	}
	return state
}

// checkResumed checks that play goes on as it stood. A peer that was restarted is at its checkpoint.
func (r *rig) checkResumed(
	before gravity.State, level gravity.Level, host, guest *testPeer, restarted ...*testPeer,
) {
	r.Helper()
	r.run(tick.Second * 2)
	r.awaitPhase(model.Playing, host, guest)
	r.checkWorld(level.Objects, host, guest)
	for _, p := range []*testPeer{host, guest} {
		me := p.View().Me
		wantPos := before.Bodies[me].Pos
		if slices.Contains(restarted, p) {
			wantPos = before.Bodies[me].Checkpoint
		}
		after := p.View().State
		sameProgress := after.Flips == before.Flips && after.Levers == before.Levers && after.Gems == before.Gems
		if p.body().Pos != wantPos || after.Now < before.Now || !sameProgress {
			r.Errorf("%v resumed as\n%+v\nfrom\n%+v", me, *after, before)
		}
	}
}

func TestSilencePausesAndPlayResumes(t *testing.T) {
	for name, c := range map[string]struct {
		muted []int
		ticks tick.Count
	}{
		"briefly":         {[]int{hostSide, guestSide}, 2 * tick.Second},
		"past expiry":     {[]int{hostSide, guestSide}, 8 * tick.Second},
		"only the host":   {[]int{hostSide}, 8 * tick.Second},
		"only the guest":  {[]int{guestSide}, 8 * tick.Second},
		"right at expiry": {[]int{hostSide, guestSide}, expireAfter},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, badLink, func(r *rig) {
				level := hall()
				host, guest := r.startPlaying(level)
				before := r.playHalfway(host, guest)
				for _, side := range c.muted {
					r.peers[side].Mute(true)
				}
				r.run(c.ticks)
				host.Mute(false)
				guest.Mute(false)
				r.checkResumed(before, level, host, guest)
				r.runToGoal(host, guest)
			})
		})
	}
}

func TestAStalledProcessResumes(t *testing.T) {
	for stalled := range 2 {
		for _, ticks := range []tick.Count{2 * tick.Second, 20 * tick.Second} {
			withRig(t, badLink, func(r *rig) {
				level := hall()
				host, guest := r.startPlaying(level)
				before := r.playHalfway(host, guest)
				r.stall(r.peers[stalled], ticks)
				r.checkResumed(before, level, host, guest)
			})
		}
	}
}

func TestALostPartner(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		level := levels.Campaign()[1]
		host, guest := r.startPlaying(level)
		guest.kill()
		if took := r.awaitPhase(model.Lost, host); took >= tick.Second {
			r.Errorf("it took %v to notice", took.Duration())
		}
		before := *host.View().State
		host.input.Steer = gravity.GoRight
		r.run(3 * tick.Second)
		if *host.View().State != before {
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
			level := hall()
			host, guest := r.startPlaying(level)
			before := r.playHalfway(host, guest)

			guest.kill()
			r.run(pause)
			guest = r.join(guestIP, Options{Name: "Bo"})
			r.checkResumed(before, level, host, guest, guest)

			host.kill()
			r.run(pause)
			host = r.host(Options{Level: level, Launcher: gravity.Unreal})
			r.checkResumed(before, level, host, guest, host, guest)
			r.runToGoal(host, guest)
		})
	}
}

func TestARestartedHostAdoptsTheGuestsLevelUnlessItChoseOne(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levels.Campaign()[2]
		host, guest := r.startPlaying(level)
		host.kill()
		host = r.host(Options{})
		r.awaitPhase(model.Playing, host, guest)
		r.checkWorld(level.Objects, host)

		host.kill()
		host = r.host(Options{Level: hall()})
		host.SetReady(true)
		r.runToGoal(host, guest)
	})
}

// The level's clock runs until the silence is noticed, and then not until play goes on.
func TestTheClockCountsOnlyPlay(t *testing.T) {
	for stalled := range 2 {
		for _, ticks := range []tick.Count{tick.Second * 3 / 2, 4 * tick.Second, 30 * tick.Second} {
			withRig(t, badLink, func(r *rig) {
				host, guest := r.startPlaying(hall())
				r.run(5 * tick.Second)
				before := host.View().State.Now
				r.stall(r.peers[stalled], ticks)
				var played tick.Count
				for range 10 * tick.Second {
					r.run(1)
					if host.phase() == model.Playing || guest.phase() == model.Playing {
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

func TestALevelInProgressNeverReturnsToTheWaitingRoom(t *testing.T) {
	for _, ticks := range []tick.Count{tick.Second * 3 / 2, 8 * tick.Second} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.startPlaying(hall())
			host.Mute(true)
			guest.Mute(true)
			for n := range ticks + 5*tick.Second {
				if n == ticks {
					host.Mute(false)
					guest.Mute(false)
				}
				r.run(1)
				for _, p := range r.peers {
					if phase := p.phase(); phase != model.Playing && phase != model.Lost {
						r.Fatalf("%v is %v", p.View().Me, phase)
					}
				}
			}
			r.awaitPhase(model.Playing, host, guest)
		})
	}
}

func TestPlayGoesOnAtANewAddress(t *testing.T) {
	for moved := range 2 {
		for _, outage := range []time.Duration{0, 2 * time.Second, 5 * time.Second, 20 * time.Second} {
			withRig(t, badLink, func(r *rig) {
				level := hall()
				host, guest := r.startPlaying(level)
				before := r.playHalfway(host, guest)
				machine := r.peers[moved].machine
				machine.StartOutage(outage)
				if err := machine.Move(otherIP); err != nil {
					r.Fatal(err)
				}
				r.run(tick.In(outage) + 2*tick.Second)
				r.checkResumed(before, level, host, guest)
				r.runToGoal(host, guest)
			})
		}
	}
}

func TestAnAddressThatIsNotProvedGetsNoPlay(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, guest := r.startPlaying(hall())
		hello := mustParse(guest.TakeSent()[0]).Hello
		forger := r.rawSocket(otherIP, ":0")
		forger.Send(encode(message{Hello: hello}, helloBytes), hostAddr)
		forger.Send(encode(message{Call: hello.ID}, 0), guest.addr())
		r.run(2 * tick.Second)
		replies := forger.TakeReceived()
		hasToken := func(datagram []byte) bool { return mustParse(datagram).Token != "" }
		if len(replies) != 2 || slices.ContainsFunc(replies, hasToken) {
			r.Errorf("the forged address was sent %q", replies)
		}
		r.checkPhase(model.Playing, host, guest)
	})
}
