package peer

import (
	"math/rand/v2"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/net/gravity/gravitytest"
)

func TestAKeyPressInEveryTickStaysWithinTheBudget(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, _ := r.startPlaying(hallWith(strings.Repeat("^^", 200)))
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
	noGoal := gravitytest.ParseLevel(strings.NewReplacer("GG", "  ", "gg", "^^").Replace(gravitytest.Hall))
	for seed := range uint64(8) {
		conditions := badLink
		conditions.Seed = seed
		conditions.Loss = 0.2
		conditions.Duplicate = 0.2
		withRig(t, conditions, func(r *rig) {
			random := rand.New(rand.NewPCG(seed, 0))
			host, guest := r.startPlaying(noGoal)
			for range 80 {
				for _, p := range r.peers {
					p.input.Steer = gravity.Steer(min(1, random.IntN(5)-1)) // mostly to the right
					p.input.Flip = random.IntN(6) == 0
				}
				r.run(tick.Count(1 + random.IntN(15)))
			}
			setInput(gravity.Input{}, host, guest)
			r.run(6 * tick.Second)

			a, b := host.View().State, guest.View().State
			clockSkew := max(a.Now-b.Now, b.Now-a.Now)
			sameDeaths := host.View().Deaths() == guest.View().Deaths()
			if a.Shared != b.Shared || a.Flips == 0 || clockSkew > 6 || !sameDeaths {
				r.Errorf("seed %d:\n%+v\n%+v", seed, a, b)
			}
			for _, pair := range [][2]*testPeer{{host, guest}, {guest, host}} {
				actual := pair[0].body()
				drawn := pair[1].partner().Body
				if actual.Riding == 0 && actual.Pos != drawn.Pos {
					r.Errorf("seed %d: a body at %v is drawn at %v", seed, actual.Pos, drawn.Pos)
				}
			}
		})
	}
}

func TestSimultaneousFlipsCountAsOne(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.startPlaying(hall())
		r.run(tick.Second)
		setInput(gravity.Input{Flip: true}, host, guest)
		r.run(1)
		if host.View().State.Flips != 1 {
			r.Error("a flip should show in its own tick")
		}
		r.run(2 * tick.Second)
		if host.View().State.Flips != 1 || guest.View().State.Flips != 1 {
			r.Error(host.View().State.Flips, guest.View().State.Flips)
		}
	})
}

func TestThePartnerMovesSmoothly(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.startPlaying(hall())
		host.input.Steer = gravity.GoRight
		r.run(tick.Second)
		speed := host.body().Vel.X
		for range 90 {
			before := guest.partner().Body.Pos
			r.run(1)
			if step := guest.partner().Body.Pos.X - before.X; step < 0 || step > 2*speed {
				r.Fatalf("it stepped %d while its player ran at %d", step, speed)
			}
		}
	})
}

func TestMarksAndSignals(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.startPlaying(hall())
		spot := fixed.Vec{X: 7 * fixed.One, Y: 3 * fixed.One}
		guest.View().PlaceMark(gravity.Unreal, spot)
		guest.View().ToggleSignal(gravity.Unreal)
		seen := host.partner()
		r.runUntil("both show", func() bool { return seen.Mark.Shown && seen.Mark.At == spot && seen.Signal })
		host.input.Flip = true
		r.run(tick.Second)
		if seen.Signal || guest.View().Self().Signal {
			r.Error("a flip should lower the signal")
		}
		r.runUntil("the mark times out", func() bool { return !seen.Mark.Shown })
	})
}
