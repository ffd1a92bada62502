package classic

import (
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/gravity/transport"
)

func TestThePartnersLevelIsPlayed(t *testing.T) {
	jamPhysics := [...]gravity.Physics{gravity.Unity: gravity.JamUnity, gravity.Unreal: gravity.JamUnreal}
	for _, me := range gravity.Launchers {
		withRig(t, Options{Launcher: me}, func(r *rig) {
			level := roomWithSpikes(20)
			partner := r.newClient(level.Objects)
			r.run(3 * tick.Second)
			if idle := r.tap.TakeSent(); len(idle) != 3 || len(idle[0]) > 64 || r.view.Phase != model.Waiting {
				r.Errorf("with no partner it sent %q", idle)
			}
			for r.view.Phase != model.Playing && partner.frame < 200 {
				partner.play(1)
			}
			start := gravitytest.Must(gravity.NewWorld(level.Objects)).Start().Bodies[me].Pos
			beside := start.Add(fixed.Vec{X: 3 * fixed.One / 2})
			if r.body().Checkpoint != beside || r.objectCount() != len(level.Objects)-1 {
				r.Fatalf("%v started at %v with %d objects", me, r.body().Checkpoint, r.objectCount())
			}
			if r.body().Physics != jamPhysics[me] {
				r.Errorf("%v has physics %v", me, r.body().Physics)
			}

			checkLanding := func() {
				r.Helper()
				partner.play(tick.Second)
				row := 2.5 + float64(me.FallDirection(uint32(partner.flips)))
				if flips := r.view.State.Flips; int32(flips) != partner.flips || partner.gamePos.Y.Float() != row {
					r.Errorf("%v is at %v after %d flips of %d", me, partner.gamePos, flips, partner.flips)
				}
			}
			checkLanding()
			partner.flips++
			checkLanding()
			r.input.Flip = true
			checkLanding()
			if drawn := r.view.Partner().Body.Pos; partner.flips != 3 || drawn.Sub(start).Len() > 2 {
				r.Errorf("%d flips; the partner is drawn at %v", partner.flips, drawn)
			}
		})
	}
}

func TestOurLevelIsRefreshedBeforeItExpires(t *testing.T) {
	level := gravitytest.ParseLevel(smallRoom + "**\n" + strings.Repeat("^^", 600))
	for _, me := range gravity.Launchers {
		withRig(t, Options{Launcher: me, Level: level}, func(r *rig) {
			partner := r.newClient([]gravity.Object{playerAt(-7, -2)})
			if !strings.Contains(r.view.Notice, "left out: 1 ") {
				r.Errorf("the notice about the gem is %q", r.view.Notice)
			}
			partner.play(transport.ExpireAfter)
			// The gem is left out, and a checkpoint is added.
			if sent := len(partner.seenInFrame); sent != len(level.Objects) || r.view.Phase != model.Playing {
				r.Errorf("%v sent %d objects of %d, and sees %+v", me, sent, len(level.Objects), r.view)
			}
			if largest := r.game.Traffic().Largest; me == gravity.Unity && largest > transport.SafeDatagram {
				r.Errorf("it sent Unreal %d bytes at once", largest)
			}
		})
	}
}

func TestASlowUnityGetsOnePacketAFrame(t *testing.T) {
	level := roomWithSpikes(125)
	for _, frameTime := range []tick.Count{3, 4, 8} {
		withRig(t, Options{Launcher: gravity.Unreal, Level: level}, func(r *rig) {
			partner := r.newClient([]gravity.Object{playerAt(0, 0)})
			partner.frameTime = frameTime
			partner.playUntil(model.Playing)
			partner.play(transport.ExpireAfter / 2 / frameTime)
			want := len(level.Objects) + 1 // a checkpoint is added
			if got := len(partner.seenInFrame); got != want {
				r.Errorf("at %d frames a second it read %d of %d", tick.Second/frameTime, got, want)
			}
		})
	}
}

func TestAnObjectThatIsNoLongerSentExpires(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		objects := roomWithSpikes(1).Objects
		partner := r.newClient(objects)
		checkObjects := func(want int) {
			r.Helper()
			if r.objectCount() != want {
				r.Errorf("in frame %d there are %d objects, want %d", partner.frame, r.objectCount(), want)
			}
		}
		all := len(objects) - 1 // the player is not in the world
		partner.play(10)
		partner.objects = objects[:len(objects)-1]
		partner.play(transport.ExpireAfter - 10)
		checkObjects(all)
		partner.play(20)
		checkObjects(all - 1)

		r.runUntilLost()
		r.run(transport.ExpireAfter)
		partner.play(10)
		checkObjects(all - 1)
		if r.view.Phase != model.Playing {
			r.Errorf("after the partner's return: %+v", r.view)
		}
	})
}

func TestSilencePausesTheGame(t *testing.T) {
	for _, me := range gravity.Launchers {
		for _, outage := range []tick.Count{tick.Second, 40 * tick.Second} {
			withRig(t, Options{Launcher: me}, func(r *rig) {
				objects := sceneWith(playerAt(1.5, 1.5), 200)
				partner := r.newClient(objects)
				partner.playUntil(model.Playing)
				r.input.Steer = gravity.GoRight
				r.runUntilLost()
				v := r.view
				before := *v.State
				attempt := v.Attempt
				r.run(outage)
				if v.Phase != model.Lost || *v.State != before || r.objectCount() != len(objects)-1 {
					r.Fatalf("%v is %v with %d objects, at tick %d", me, v.Phase, r.objectCount(), v.State.Now)
				}
				clear(partner.seenInFrame)
				partner.playUntil(model.Playing)
				moved := r.body().Pos.Sub(before.Bodies[me].Pos).Len()
				if v.Attempt != attempt || v.State.Now != before.Now+1 || moved > fixed.One/2 {
					r.Errorf("%v goes on at tick %d, %v m from where it was", me, v.State.Now, moved.Float())
				}
				if r.objectCount() != len(objects)-1 {
					r.Errorf("%v goes on with %d objects", me, r.objectCount())
				}
			})
		}
	}
}
