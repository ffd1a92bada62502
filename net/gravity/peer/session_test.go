package peer

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
)

func (r *rig) checkWorld(want []gravity.Object, seats ...*seat) {
	r.Helper()
	for _, s := range seats {
		if got := s.View().World.Objects(); !slices.Equal(got, must(gravity.NewWorld(want)).Objects()) {
			r.Errorf("%v has another world, of %d objects and not %d", s.View().Me, len(got), len(want))
		}
	}
}

func TestEachPeerStreamsItsOwnPart(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levels.Campaign()[1]
		host, guest := r.playing(level)
		r.checkWorld(level.Objects, host, guest)
		for _, s := range []*seat{host, guest} {
			me, sent := s.View().Me, objectsIn(s.take())
			for _, t := range sent {
				if t.Part != me || t.dialect != me {
					r.Errorf("%v sent %+v", me, t)
				}
			}
			if want := len(partOf(level.Objects, me)); len(sent) != want || want == 0 {
				r.Errorf("%v sent %d objects of %d", me, len(sent), want)
			}
		}
	})
}

func TestAHostsOwnVersionOfAShippedLevelWins(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levelOf(hall)
		level.Name = levels.Campaign()[0].Name
		host, guest := r.playing(level)
		r.checkWorld(level.Objects, host, guest)
	})
}

func TestAGuestAddsItsObjects(t *testing.T) {
	for _, level := range []gravity.Level{levelOf(hall), levels.Campaign()[0]} {
		withRig(t, badLink, func(r *rig) {
			gem := gravity.Object{Kind: gravity.Gem, Box: levels.CellBox(-9, 2, 2, 1)}
			start := gravity.Object{Kind: gravity.Player, Box: levels.CellBox(-9, 4, 2, 1)}
			extra := gravity.Level{Objects: append(slices.Clone(level.Objects), gem, start)}
			host, guest := r.host(Options{Level: level}), r.join(guestIP, Options{Level: extra})
			host.SetReady(true)
			guest.SetReady(true)
			r.await(model.Playing, host, guest)
			r.checkWorld(append(slices.Clone(level.Objects), gem), host, guest)
		})
	}
}

func TestPartsThatAreTooMuchTogether(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		var extra gravity.Level
		for n := range gravity.BitsetSize {
			extra.Objects = append(extra.Objects, gravity.Object{Kind: gravity.Gem, Box: levels.CellBox(n, 20, 1, 1)})
		}
		host, guest := r.host(Options{Level: levelOf(hall)}), r.join(guestIP, Options{Level: extra})
		if r.await(model.Ended, guest); !strings.Contains(guest.View().Err.Error(), "do not fit together") {
			r.Error(guest.View().Err)
		}
		r.await(model.Waiting, host)
	})
}

func TestALargeLevelArrivesWholeBeforePlay(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levelOf(hall + strings.Repeat(strings.Repeat("^^MM", 250)+"\n", 10))
		host, guest := r.host(Options{Level: level}), r.join(guestIP, Options{})
		host.SetReady(true)
		guest.SetReady(true)
		r.until("half way", func() bool { return guest.View().Percent >= 50 })
		if host.View().Phase != model.Receiving || guest.View().Phase != model.Receiving {
			r.Error(host.View().Phase, guest.View().Phase)
		}
		r.await(model.Playing, host, guest)
		r.run(expireAfter + tick.Second)
		r.checkWorld(level.Objects, host, guest)
		if largest := host.Traffic().Largest; largest > MaxDatagram {
			r.Errorf("sent %d bytes at once", largest)
		}
	})
}

func TestUnchangedObjectsAreRefreshedInTime(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levelOf(hall + strings.Repeat("^^", 200))
		host, _ := r.playing(level)
		host.take()
		r.run(expireAfter - 1)
		if got := len(objectsIn(host.take())); got != len(level.Objects) {
			r.Errorf("refreshed %d objects of %d", got, len(level.Objects))
		}
	})
}

func TestMashingKeysStaysWithinTheBudget(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, _ := r.playing(levelOf(hall + strings.Repeat("^^", 200)))
		r.run(tick.Second)
		const seconds = 10
		before := host.Traffic().Sent
		for n := range seconds * tick.Second {
			host.input = gravity.Input{Steer: gravity.Steer(n%3 - 1), Flip: true}
			r.run(1)
		}
		if rate := (host.Traffic().Sent - before) / seconds; rate > 14_000 {
			r.Errorf("it sent %d bytes a second", rate)
		}
	})
}

func TestPeersConverge(t *testing.T) {
	level := levelOf(strings.NewReplacer("GG", "  ", "gg", "^^").Replace(hall))
	for seed := range uint64(8) {
		conditions := badLink
		conditions.Seed, conditions.Loss, conditions.Duplicate = seed, 0.2, 0.2
		withRig(t, conditions, func(r *rig) {
			random := rand.New(rand.NewPCG(seed, 0))
			host, guest := r.playing(level)
			for range 80 {
				for _, s := range r.seats {
					s.input = gravity.Input{Steer: gravity.Steer(min(1, random.IntN(5)-1)), Flip: random.IntN(6) == 0}
				}
				r.run(tick.Count(1 + random.IntN(15)))
			}
			host.input, guest.input = gravity.Input{}, gravity.Input{}
			r.run(6 * tick.Second)
			a, b := host.View().State, guest.View().State
			if a.Shared != b.Shared || a.Flips == 0 || max(a.Now-b.Now, b.Now-a.Now) > 6 || host.View().Deaths() != guest.View().Deaths() {
				r.Errorf("seed %d:\n%+v\n%+v", seed, a, b)
			}
			for _, pair := range [][2]*seat{{host, guest}, {guest, host}} {
				if is, shown := pair[0].body(), pair[1].partner().Body; is.Riding == 0 && is.Pos != shown.Pos {
					r.Errorf("seed %d: a body at %v is drawn at %v", seed, is.Pos, shown.Pos)
				}
			}
		})
	}
}

func TestSimultaneousFlipsAreOne(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		r.run(tick.Second)
		host.input.Flip, guest.input.Flip = true, true
		if r.run(1); host.View().State.Flips != 1 {
			r.Error("a flip should show in its own tick")
		}
		if r.run(2 * tick.Second); host.View().State.Flips != 1 || guest.View().State.Flips != 1 {
			r.Error(host.View().State.Flips, guest.View().State.Flips)
		}
	})
}

func TestThePartnerMovesSmoothly(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		host.input.Steer = gravity.GoRight
		r.run(tick.Second)
		pace := host.body().Vel.X
		for range 90 {
			before := guest.partner().Body.Pos
			r.run(1)
			if step := guest.partner().Body.Pos.X - before.X; step < 0 || step > 2*pace {
				r.Fatalf("it stepped %d while its player ran at %d", step, pace)
			}
		}
	})
}

func TestMarksAndSignals(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		spot := fixed.Vec{X: 7 * fixed.One, Y: 3 * fixed.One}
		guest.View().PlaceMark(gravity.Unreal, spot)
		guest.View().ToggleSignal(gravity.Unreal)
		seen := host.partner()
		r.until("both show", func() bool { return seen.Mark.Shown && seen.Mark.At == spot && seen.Signal })
		host.input.Flip = true
		if r.run(tick.Second); seen.Signal || guest.View().Players[gravity.Unreal].Signal {
			r.Error("a flip should lower the signal")
		}
		r.until("the mark fades", func() bool { return !seen.Mark.Shown })
	})
}

func TestSwappingLaunchers(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.host(Options{Name: "Ada"}), r.join(guestIP, Options{Name: "Bo"})
		for _, c := range []struct {
			by    []*seat
			hosts gravity.Launcher
		}{{nil, gravity.Unity}, {[]*seat{host}, gravity.Unreal}, {[]*seat{guest}, gravity.Unity}, {r.seats, gravity.Unreal}} {
			for _, s := range c.by {
				s.Swap()
			}
			r.run(4 * tick.Second)
			if v := guest.View(); host.View().Me != c.hosts || v.Me == c.hosts || v.Players[c.hosts].Name != "Ada" || v.Phase != model.Waiting {
				r.Errorf("after %d swaps the guest sees %+v", len(c.by), v)
			}
		}
	})
}

func TestRestartNextAndPick(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level, next := levelOf(hall), levels.Campaign()[1]
		level.Name = levels.Campaign()[0].Name
		host, guest := r.playing(level)
		r.finish(host, guest)
		r.until("both agree", func() bool {
			a, b := host.View(), guest.View()
			return a.Confirmed && b.Confirmed && a.Time() == b.Time()
		})
		if taken, all := guest.View().Gems(); taken != 2 || all != 2 {
			r.Errorf("%d gems of %d", taken, all)
		}

		guest.Restart()
		r.until("the host hears the wish", func() bool { return host.View().GuestRequest == model.RequestRestart })
		host.Restart()
		r.await(model.Playing, host, guest)
		if v := guest.View(); v.Attempt != 2 || v.State.Shared != (gravity.Shared{}) {
			r.Errorf("attempt %d starts with %+v", v.Attempt, v.State.Shared)
		}

		r.finish(host, guest)
		guest.Next()
		host.Next()
		r.await(model.Playing, host, guest)
		r.checkWorld(next.Objects, host, guest)

		if err := host.host().Pick(level); err != nil {
			r.Fatal(err)
		}
		r.await(model.Waiting, host, guest)
		if r.run(tick.Second); guest.View().Level.Title != "Hall" || guest.View().Phase != model.Waiting || host.partner().Ready {
			r.Errorf("the guest sees %+v", guest.View())
		}
	})
}

func TestLeaving(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		_ = guest.Close()
		if r.await(model.Lost, host); host.View().Notice != "Bo left" || host.partner().Present {
			r.Errorf("the host sees %+v", host.View())
		}
		other := r.join(otherIP, Options{})
		host.host().Answer(r.request(host).ID, true)
		r.await(model.Playing, host, other)
		_ = host.Close()
		if r.await(model.Ended, other); !errors.Is(other.View().Err, ErrHostLeft) {
			r.Error(other.View().Err)
		}
	})
}

func TestASwapAskedTooLateIsForgotten(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.host(Options{Level: levelOf(hall)}), r.join(guestIP, Options{})
		guest.SetReady(true)
		r.run(4 * tick.Second)
		host.SetReady(true)
		r.await(model.Playing, host)
		guest.Swap()
		r.finish(host, guest)
		if r.run(2 * tick.Second); host.View().Phase != model.Complete || guest.View().Phase != model.Complete {
			r.Errorf("the results gave way to %v and %v", host.View().Phase, guest.View().Phase)
		}
	})
}

func TestAGuestIsToldThatItsLauncherIsTaken(t *testing.T) {
	for wanted, notice := range [...]string{gravity.Unity: "Ada has Unity, so you play Unreal", gravity.Unreal: ""} {
		withRig(t, badLink, func(r *rig) {
			r.host(Options{Name: "Ada"})
			guest := r.join(guestIP, Options{Launcher: gravity.Launcher(wanted)})
			r.until("the room arrives", func() bool { return guest.partner().Name != "" })
			if got := guest.View().Notice; got != notice {
				r.Errorf("got %q, want %q", got, notice)
			}
		})
	}
}
