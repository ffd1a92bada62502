package peer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
)

// Whatever the players and the link do, in whatever order, the two end up in one game.
func TestAnyHistoryEndsInOneGame(t *testing.T) {
	for seed := range uint64(20) {
		conditions := badLink
		conditions.Seed = seed
		withRig(t, conditions, func(r *rig) {
			random, choices := rand.New(rand.NewPCG(seed, 0)), []gravity.Level{levelOf(hall), levels.Campaign()[0], {}}
			r.playing(choices[0])
			for range 25 {
				side := random.IntN(2)
				switch s := r.seats[side]; random.IntN(12) {
				case 0:
					s.Swap()
				case 1:
					s.Restart()
				case 2:
					level := choices[random.IntN(2)]
					if side == 0 {
						_ = s.host().Pick(level)
					}
				case 3:
					s.mute(true)
				case 4:
					r.restart(side, choices[random.IntN(3)])
				case 5:
					s.input.Flip = true
				case 6, 7:
					s.SetReady(true)
				default:
					s.mute(false)
					s.input.Steer = gravity.GoRight
				}
				r.run([]tick.Count{0, 5, 20, tick.Second, 2 * tick.Second, 6 * tick.Second}[random.IntN(6)])
			}
			host, guest := r.settle()
			if host.Me == guest.Me || host.Level != guest.Level || host.Phase != guest.Phase || host.State == nil || guest.State == nil ||
				host.State.Shared != guest.State.Shared || !slices.Equal(host.World.Objects(), guest.World.Objects()) || host.Phase != model.Playing && host.Phase != model.Complete {
				t.Errorf("seed %d:\n%+v\n%+v\n%+v\n%+v", seed, host, guest, host.State, guest.State)
			}
		})
	}
}

// restart kills the host (0) or the guest (1), and starts another in its place.
func (r *rig) restart(side int, hosts gravity.Level) {
	r.kill(r.seats[side])
	if side == 0 {
		r.seats[0] = r.host(Options{Level: hosts})
	} else {
		r.seats[1] = r.join(guestIP, Options{})
	}
	r.seats = r.seats[:2]
}

// settle mends the link, and lets two willing players come to rest.
func (r *rig) settle() (host, guest *model.View) {
	for range 12 {
		if r.seats[1].View().Phase == model.Ended {
			r.restart(1, gravity.Level{})
		}
		for _, s := range r.seats {
			s.mute(false)
			s.SetReady(true)
			s.input = gravity.Input{}
		}
		host, guest := r.seats[0], r.seats[1]
		if request := host.host().request; request != nil {
			host.host().Answer(request.ID, true)
		}
		if guest.View().Phase == model.Complete {
			guest.Next()
		}
		r.run(tick.Second)
	}
	return r.seats[0].View(), r.seats[1].View()
}
