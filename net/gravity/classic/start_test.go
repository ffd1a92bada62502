package classic

import (
	"errors"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/placement"
	"flipfire/game/tick"
	"flipfire/net/gravity/gravitytest"
)

func TestPlayWaitsForUnitysWholeLevel(t *testing.T) {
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
		withRig(t, Options{Launcher: gravity.Unreal}, func(r *rig) {
			objects := sceneWith(playerAt(3.5, 1.5), 200)
			partner := r.newClient(objects)
			partner.frameTime = c.frameTime
			partner.lossEvery = c.lossEvery
			partner.playUntil(model.Playing)
			if partner.frame < c.earliest || partner.frame > c.latest {
				r.Errorf("%s: play began in frame %d", name, partner.frame)
			}
			for range 300 {
				if have := r.objectCount(); have != len(objects)-1 {
					r.Fatalf("%s: %d objects of %d in frame %d", name, have, len(objects)-1, partner.frame)
				}
				partner.play(1)
			}
		})
	}
}

func TestPlayStartsThoughUnitySkipsAnID(t *testing.T) {
	withRig(t, Options{Launcher: gravity.Unreal}, func(r *rig) {
		objects := sceneWith(playerAt(3.5, 1.5), 20)
		objects[10].Kind = gravity.Gem // which is skipped
		r.newClient(objects).playUntil(model.Playing)
	})
}

func TestOurBodyNeverAppearsInsideThePartner(t *testing.T) {
	for _, me := range gravity.Launchers {
		withRig(t, Options{Launcher: me}, func(r *rig) {
			partner := r.newClient(sceneWith(playerAt(3.5, 3.5), 0))
			checkApart := func(when string) {
				r.Helper()
				if pos := r.body().Pos; placement.Touching(pos, partner.objects[0].Box.Centre()) {
					r.Errorf("%v is inside the partner %s, at %v", me, when, pos)
				}
			}
			movePartner := func(to fixed.Vec) { partner.objects[0] = playerAt(to.X.Float(), to.Y.Float()) }
			partner.playUntil(model.Playing)
			checkApart("at the start")
			r.game.Restart()
			checkApart("after a restart")

			movePartner(r.body().Checkpoint)
			partner.play(2)
			r.input.Respawn = true
			partner.play(1)
			checkApart("after a respawn")

			r.runUntilLost()
			movePartner(r.body().Pos)
			partner.playUntil(model.Playing)
			checkApart("after a silence")
		})
	}
}

func TestOurLevelIsPlacedAroundThePartner(t *testing.T) {
	for _, me := range gravity.Launchers {
		withRig(t, Options{Launcher: me, Level: roomWithSpikes(0)}, func(r *rig) {
			partner := r.newClient([]gravity.Object{playerAt(0, 0)})
			checkBothInside := func() {
				r.Helper()
				partner.playUntil(model.Playing)
				inside := r.view.World.Bounds().Grow(-fixed.One)
				partnerBox := partner.objects[0].Box
				body := r.body()
				if inside.Union(partnerBox).Union(body.Box()) != inside {
					r.Errorf("%v is at %v and its partner at %v, in a room of %v", me, body.Pos, partnerBox, inside)
				}
			}
			for step := range 200 {
				partner.objects[0] = playerAt(-0.1*float64(step), -7.3)
				partner.play(1)
			}
			if len(partner.seenInFrame) > 0 {
				r.Errorf("%v sent %d objects to a moving partner", me, len(partner.seenInFrame))
			}
			checkBothInside()

			r.runUntilLost()
			partner.play(2)
			if r.view.Phase != model.Playing || r.view.Attempt != 1 {
				r.Errorf("after a silence %v is %v, in attempt %d", me, r.view.Phase, r.view.Attempt)
			}

			r.runUntilLost()
			partner.objects[0] = playerAt(0, 0) // its client has been restarted
			clear(partner.seenInFrame)
			checkBothInside()
		})
	}
}

func TestALevelThatHasNoPlaceIsRefused(t *testing.T) {
	withRig(t, Options{Level: gravitytest.ParseLevel(gravitytest.Hall)}, func(r *rig) {
		partner := r.newClient(sceneWith(playerAt(3.5, 1.5), 0))
		partner.playUntil(model.Ended)
		if !errors.Is(r.view.Err, placement.ErrBlocked) || len(partner.seenInFrame) > 0 {
			r.Errorf("%v, after it sent %d objects", r.view.Err, len(partner.seenInFrame))
		}
	})
}
