package peer

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/placement"
	"flipfire/game/tick"
	"flipfire/net/link"
)

func playerAt(x, y float64) gravity.Object {
	centre := fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)}
	return gravity.Object{Kind: gravity.Player, Box: fixed.BoxAt(centre, gravity.BodySize)}
}

// jamObjects returns jamLevel with so many spikes below it, and the player first.
func jamObjects(player gravity.Object, spikes int) []gravity.Object {
	objects := levelOf(jamLevel + strings.Repeat("^^", spikes)).Objects
	objects = slices.DeleteFunc(objects, func(o gravity.Object) bool { return o.Kind == gravity.Player })
	return slices.Insert(objects, 0, player)
}

func (j *jam) playUntil(phase model.Phase, game *seat) {
	j.Helper()
	for range 1000 {
		if game.View().Phase == phase {
			return
		}
		j.play(1)
	}
	j.Fatalf("it is %v (%v), and not %v", game.View().Phase, game.View().Err, phase)
}

func TestClassicWaitsForUnitysWholeLevel(t *testing.T) {
	for name, c := range map[string]struct {
		frameTime        tick.Count
		lossEvery        int // frames
		earliest, latest int // frame of the start
	}{
		"60 frames a second": {frameTime: 1, earliest: 100, latest: 101},
		"30 frames a second": {frameTime: 2, earliest: 100, latest: 100},
		"10 frames a second": {frameTime: 6, earliest: 100, latest: 100},
		"loss":               {frameTime: 2, lossEvery: 7, earliest: 190, latest: 200},
	} {
		withRig(t, link.Conditions{}, func(r *rig) {
			objects := jamObjects(playerAt(3.5, 1.5), 200)
			game, partner := r.classic(Options{Launcher: gravity.Unreal}), r.jam(gravity.Unity, objects)
			partner.frameTime = c.frameTime
			partner.loses = func(frame int) bool { return c.lossEvery > 0 && frame%c.lossEvery == 0 }
			partner.playUntil(model.Playing, game)
			if partner.frame < c.earliest || partner.frame > c.latest {
				r.Errorf("%s: play began in frame %d", name, partner.frame)
			}
			for range 300 {
				if have := len(game.View().World.Objects()); have != len(objects)-1 {
					r.Fatalf("%s: %d objects of %d in frame %d", name, have, len(objects)-1, partner.frame)
				}
				partner.play(1)
			}
		})
	}
}

func TestClassicStartsThoughUnitySkipsAnID(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		objects := jamObjects(playerAt(3.5, 1.5), 20)
		objects[10].Kind = gravity.Gem // which is skipped
		game := r.classic(Options{Launcher: gravity.Unreal})
		r.jam(gravity.Unity, objects).playUntil(model.Playing, game)
	})
}

func TestClassicNeverAppearsInsideThePartner(t *testing.T) {
	for _, me := range gravity.Launchers {
		withRig(t, link.Conditions{}, func(r *rig) {
			game, partner := r.classic(Options{Launcher: me}), r.jam(me.Other(), jamObjects(playerAt(3.5, 3.5), 0))
			expectApart := func(when string) {
				r.Helper()
				if at := game.body().Pos; placement.Touching(at, partner.objects[0].Box.Centre()) {
					r.Errorf("%v is inside the partner %s, at %v", me, when, at)
				}
			}
			movePartner := func(to fixed.Vec) { partner.objects[0] = playerAt(to.X.Float(), to.Y.Float()) }
			partner.playUntil(model.Playing, game)
			expectApart("at the start")
			game.Restart()
			expectApart("after a restart")

			movePartner(game.body().Checkpoint)
			partner.play(2)
			game.input.Respawn = true
			partner.play(1)
			expectApart("after a respawn")

			r.await(model.Lost, game)
			movePartner(game.body().Pos)
			partner.playUntil(model.Playing, game)
			expectApart("after a loss")
		})
	}
}

func TestClassicLossIsAPause(t *testing.T) {
	for _, me := range gravity.Launchers {
		for _, outage := range []tick.Count{tick.Second, 40 * tick.Second} {
			withRig(t, link.Conditions{}, func(r *rig) {
				objects := jamObjects(playerAt(1.5, 1.5), 200)
				game, partner := r.classic(Options{Launcher: me}), r.jam(me.Other(), objects)
				partner.playUntil(model.Playing, game)
				game.input.Steer = gravity.GoRight
				r.await(model.Lost, game)
				before, attempt := *game.View().State, game.View().Attempt
				r.run(outage)
				if v := game.View(); v.Phase != model.Lost || *v.State != before || len(v.World.Objects()) != len(objects)-1 {
					r.Fatalf("%v is %v with %d objects, at tick %d", me, v.Phase, len(v.World.Objects()), v.State.Now)
				}
				clear(partner.heard)
				partner.playUntil(model.Playing, game)
				v := game.View()
				moved := game.body().Pos.Sub(before.Bodies[me].Pos).Len()
				if v.Attempt != attempt || v.State.Now != before.Now+1 || moved > fixed.One/2 {
					r.Errorf("%v goes on at tick %d, %v m from where it was", me, v.State.Now, moved.Float())
				}
				if have := len(v.World.Objects()); have != len(objects)-1 {
					r.Errorf("%v goes on with %d objects", me, have)
				}
			})
		}
	}
}

func TestClassicPlacesItsLevelAroundThePartner(t *testing.T) {
	for _, me := range gravity.Launchers {
		withRig(t, link.Conditions{}, func(r *rig) {
			game := r.classic(Options{Launcher: me, Level: levelOf(jamLevel)})
			partner := r.jam(me.Other(), []gravity.Object{playerAt(0, 0)})
			expectInside := func() {
				r.Helper()
				partner.playUntil(model.Playing, game)
				inside, at := game.View().World.Bounds().Grow(-fixed.One), partner.objects[0].Box
				if inside.Union(at).Union(new(game.body()).Box()) != inside {
					r.Errorf("%v is at %v and its partner at %v, in a room of %v", me, game.body().Pos, at, inside)
				}
			}
			for step := range 200 {
				partner.objects[0] = playerAt(-0.1*float64(step), -7.3)
				partner.play(1)
			}
			if len(partner.heard) > 0 {
				r.Errorf("%v sent %d objects to a partner on the move", me, len(partner.heard))
			}
			expectInside()

			r.await(model.Lost, game)
			partner.play(2)
			if v := game.View(); v.Phase != model.Playing || v.Attempt != 1 {
				r.Errorf("after a loss %v is %v, in attempt %d", me, v.Phase, v.Attempt)
			}

			r.await(model.Lost, game)
			partner.objects[0] = playerAt(0, 0) // its client has started again
			clear(partner.heard)
			expectInside()
		})
	}
}

func TestClassicRefusesALevelThatHasNoPlace(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		game := r.classic(Options{Level: levelOf(hall)})
		partner := r.jam(gravity.Unreal, jamObjects(playerAt(3.5, 1.5), 0))
		partner.playUntil(model.Ended, game)
		if err := game.View().Err; !errors.Is(err, placement.ErrBlocked) || len(partner.heard) > 0 {
			r.Errorf("%v, after it sent %d objects", err, len(partner.heard))
		}
	})
}

func TestClassicSendsASlowUnityOnePacketAFrame(t *testing.T) {
	for _, frameTime := range []tick.Count{3, 4, 8} {
		withRig(t, link.Conditions{}, func(r *rig) {
			level := levelOf(jamLevel + strings.Repeat("^^", 125))
			game := r.classic(Options{Launcher: gravity.Unreal, Level: level})
			partner := r.jam(gravity.Unity, []gravity.Object{playerAt(0, 0)})
			partner.frameTime = frameTime
			partner.playUntil(model.Playing, game)
			partner.play(expireAfter / 2 / frameTime)
			if want := len(level.Objects) + 1; len(partner.heard) != want { // a checkpoint is added
				r.Errorf("at %d frames a second it read %d of %d", tick.Second/frameTime, len(partner.heard), want)
			}
		})
	}
}
