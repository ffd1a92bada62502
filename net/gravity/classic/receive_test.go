package classic

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/gravity/transport"
)

// entryJSON returns an object whose position follows from its id.
func entryJSON(id int, wireType string) string {
	return fmt.Sprintf(`{"positionY":%d,"scaleX":1,"scaleY":1,"scaleZ":1,"id":%d,"type":%q}`, -id, id, wireType)
}

func packetJSON(flips int, entries ...string) string {
	return fmt.Sprintf(`{"gravityDirection":%d,"jsonPackages":[%s]}`, flips, strings.Join(entries, ","))
}

func TestBadPacketsAndObjectsAreDroppedAndCounted(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		partner := r.newClient(roomWithSpikes(0).Objects)
		partner.play(10)
		before := r.objectCount()
		r.rawSocket(otherIP, ":1337").Send([]byte(`{"gravityDirection":7}`), gameAddr)
		partner.send(`{"gravityDirection":7,`)
		partner.send(packetJSON(7, entryJSON(50, "Wall"))) // an id of ours
		partner.send(packetJSON(0, entryJSON(-50, "Lava"), entryJSON(-51, "Goal"), entryJSON(-52, "Wall")))
		r.run(2)
		if dropped := r.game.Traffic().Dropped; dropped != 5 {
			r.Errorf("%d were dropped, want 5", dropped)
		}
		if r.view.State.Flips != 1 || r.objectCount() != before+1 {
			r.Errorf("%d flips, and %d objects after %d", r.view.State.Flips, r.objectCount(), before)
		}
		if !strings.Contains(r.view.Notice, "--launcher unreal") {
			r.Errorf("the notice is %q", r.view.Notice)
		}
	})
}

func TestAFloodOfObjectsStopsAtTheLimit(t *testing.T) {
	const perPacket = 750
	withRig(t, Options{}, func(r *rig) {
		partner := r.newClient(roomWithSpikes(0).Objects)
		partner.play(10)
		for first := 100; first < MaxObjects+1000; first += perPacket {
			var walls []string
			for n := range perPacket {
				walls = append(walls, entryJSON(-first-n, "Wall"))
			}
			partner.send(packetJSON(0, walls...))
		}
		partner.play(tick.Second)
		if r.objectCount() != MaxObjects {
			r.Errorf("a flood left %d objects", r.objectCount())
		}
	})
}

func TestAPanicInTheReaderEndsOnlyItsGame(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		broken := open(r.T, gravitytest.PanickingNetwork{Network: r.memory.Host(otherIP)}, Options{})
		synctest.Wait()
		broken.Tick(model.Inputs{})
		if v := broken.View(); v.Phase != model.Ended || !strings.Contains(v.Err.Error(), gravitytest.PanicValue) {
			r.Errorf("the game is %v (%v)", v.Phase, v.Err)
		}
		if err := broken.Close(); err != nil {
			r.Error(err)
		}
		r.rawSocket(otherIP, ":1337") // which Close has freed
		r.newClient(roomWithSpikes(0).Objects).playUntil(model.Playing)
	})
}

// FuzzPacket gives a datagram from the partner's address to a game of either launcher: one that still
// waits for its partner, with a level to place, and one that has a partner already.
func FuzzPacket(f *testing.F) {
	for _, seed := range []string{
		packetJSON(1, `{"scaleX":9,"scaleY":1,"id":2,"type":"Spike","angle":90}`, entryJSON(1, "testCubePlayer")),
		packetJSON(9, entryJSON(-1, "testCubePlayer"), entryJSON(-2, "Wall"), entryJSON(-3, "Gem")),
		`{"gravityDirection":0,"packetId":900000,"hello":{"version":1},"probe":"p"}`,
	} {
		f.Add(seed, uint8(20))
		f.Add(seed, uint8(5))
	}
	hall := gravitytest.ParseLevel(gravitytest.Hall)
	scene := sceneWith(playerAt(3.5, 1.5), 0)
	f.Fuzz(func(t *testing.T, datagram string, after uint8) {
		deliver := func(r *rig) {
			r.rawSocket(partnerIP, ":0").Send([]byte(datagram), gameAddr)
			r.run(tick.Second / 5)
			playingNothing := r.view.Phase == model.Playing && r.view.World == nil
			if r.game.Traffic().Largest > transport.SafeDatagram || playingNothing {
				r.Errorf("%+v", r.view)
			}
			if err := r.game.socket.Err(); err != nil {
				r.Error(err)
			}
		}
		me := gravity.Launcher(after % 2)
		withRig(t, Options{Launcher: me, Level: hall}, func(r *rig) {
			r.run(tick.Count(after % 32))
			deliver(r)
		})
		withRig(t, Options{Launcher: me}, func(r *rig) {
			r.newClient(scene).play(tick.Count(after % 128))
			deliver(r)
		})
	})
}
