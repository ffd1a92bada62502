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

// Indexes into rig.peers, after startPlaying.
const (
	hostSide  = 0
	guestSide = 1
)

// Whatever the players and the link do, in whatever order, the two end up in the same game.
func TestRandomActionsEndInTheSameGame(t *testing.T) {
	pauses := []tick.Count{0, 5, 20, tick.Second, 2 * tick.Second, 6 * tick.Second}
	for seed := range uint64(20) {
		conditions := badLink
		conditions.Seed = seed
		withRig(t, conditions, func(r *rig) {
			random := rand.New(rand.NewPCG(seed, 0))
			r.startPlaying(hall())
			for range 25 {
				r.randomAction(random)
				r.run(pauses[random.IntN(len(pauses))])
			}
			host, guest := r.settle()
			if !inSameGame(host, guest) {
				t.Errorf("seed %d:\n%+v\n%+v\n%+v\n%+v", seed, host, guest, host.State, guest.State)
			}
		})
	}
}

func (r *rig) randomAction(random *rand.Rand) {
	choices := []gravity.Level{hall(), levels.Campaign()[0], {}} // the last is no choice
	side := random.IntN(2)
	p := r.peers[side]
	switch random.IntN(12) {
	case 0:
		p.Swap()
	case 1:
		p.Restart()
	case 2:
		level := choices[random.IntN(2)]
		if side == hostSide {
			_ = p.asHost().Pick(level)
		}
	case 3:
		p.Mute(true)
	case 4:
		r.restartProcess(side, choices[random.IntN(3)])
	case 5:
		p.input.Flip = true
	case 6, 7:
		p.SetReady(true)
	default:
		p.Mute(false)
		p.input.Steer = gravity.GoRight
	}
}

func inSameGame(host, guest *model.View) bool {
	if host.State == nil || guest.State == nil {
		return false
	}
	inLevel := host.Phase == model.Playing || host.Phase == model.Complete
	sameRoom := host.Me != guest.Me && host.Level == guest.Level && host.Phase == guest.Phase
	sameWorld := slices.Equal(host.World.Objects(), guest.World.Objects())
	return inLevel && sameRoom && sameWorld && host.State.Shared == guest.State.Shared
}

// restartProcess kills the peer on one side, and starts another in its place. Only a host uses the level.
func (r *rig) restartProcess(side int, level gravity.Level) {
	r.peers[side].kill()
	var started *testPeer
	if side == hostSide {
		started = r.host(Options{Level: level})
	} else {
		started = r.join(guestIP, Options{})
	}
	r.peers = r.peers[:2]
	r.peers[side] = started
}

// settle restores the link, and runs while both players stand still and agree to everything.
func (r *rig) settle() (hostView, guestView *model.View) {
	for range 12 {
		if r.peers[guestSide].phase() == model.Ended {
			r.restartProcess(guestSide, gravity.Level{})
		}
		for _, p := range r.peers {
			p.Mute(false)
			p.SetReady(true)
			p.input = gravity.Input{}
		}
		host := r.peers[hostSide].asHost()
		if request, asked := host.JoinRequest(); asked {
			host.Answer(request.ID, true)
		}
		if guest := r.peers[guestSide]; guest.phase() == model.Complete {
			guest.Next()
		}
		r.run(tick.Second)
	}
	return r.peers[hostSide].View(), r.peers[guestSide].View()
}
