package peer

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels/packet"
	"flipfire/net/link"
)

var classicAddr = netip.MustParseAddrPort("10.0.0.4:1337")

// classic starts a game opposite an original client at otherIP.
func (r *rig) classic(o Options) *seat {
	wire := &tap{Network: r.memory.Host(classicAddr.Addr())}
	game, _, err := NewClassic(r.Context(), wire, "", otherIP.String(), o)
	return r.add(must(game, err), wire)
}

// jam stands in for an original client with a level, of which it keeps the order.
type jam struct {
	*rig
	dialect gravity.Launcher
	objects []gravity.Object
	flips   int32
	sender  link.PacketConn
	arrived func() [][]byte
	frame   int
	heard   map[int32]int // the frame in which each id was last read
	player  fixed.Vec
	// frameTime is the ticks in one of its frames, and loses says which frames' packets are lost.
	frameTime tick.Count
	loses     func(frame int) bool
}

func (r *rig) jam(dialect gravity.Launcher, objects []gravity.Object) *jam {
	j := &jam{rig: r, dialect: dialect, objects: objects, flips: packet.StartingFlips(dialect), heard: map[int32]int{}}
	j.frameTime = 1
	j.loses = func(int) bool { return false }
	j.sender, _ = r.socket(otherIP, ":0")
	_, j.arrived = r.socket(otherIP, ":1337")
	return j
}

func (j *jam) play(frames tick.Count) {
	j.Helper()
	for range frames {
		p := packet.Packet{GravityDirection: j.flips, PacketID: int64(j.frame) * int64(j.dialect)}
		for i, o := range j.objects {
			if o.Part = j.dialect; j.dialect == gravity.Unreal || o.Kind == gravity.Player || i%100 == j.frame%100 {
				p.Objects = append(p.Objects, packet.Encode(o, packet.ID(j.dialect, i+1)))
			}
		}
		if !j.loses(j.frame) {
			j.send(string(must(json.MarshalIndent(p, "", "\t"))))
		}
		j.run(j.frameTime)
		datagrams := j.arrived()
		if j.dialect == gravity.Unity {
			datagrams = datagrams[max(0, len(datagrams)-1):]
		}
		for _, datagram := range datagrams {
			j.read(datagram)
		}
		j.frame++
	}
}

func (j *jam) send(datagram string) { must(j.sender.WriteToUDPAddrPort([]byte(datagram), classicAddr)) }

func (j *jam) read(datagram []byte) {
	r := parsed(datagram)
	j.flips = max(j.flips, r.GravityDirection)
	for _, t := range r.things {
		if last, known := j.heard[int32(t.number)]; t.dialect == j.dialect || !t.Kind.Spec().Classic || known && j.frame-last > int(expireAfter)/2 {
			j.Fatalf("in frame %d it got %+v, last heard of in frame %d", j.frame, t, last)
		}
		if j.heard[int32(t.number)] = j.frame; t.Kind == gravity.Player {
			j.player = t.Box.Centre()
		}
	}
}

const jamLevel = `format: 1
game: gravity
map:
################
##    pp      ##
##            ##
##         cc ##
################
`

func TestClassicPlaysThePartnersLevel(t *testing.T) {
	for _, me := range gravity.Launchers {
		withRig(t, link.Conditions{}, func(r *rig) {
			level := levelOf(jamLevel + strings.Repeat("^^", 20))
			game, partner := r.classic(Options{Launcher: me}), r.jam(me.Other(), level.Objects)
			r.run(3 * tick.Second)
			if idle := game.take(); len(idle) != 3 || len(idle[0]) > 64 || game.View().Phase != model.Waiting {
				r.Errorf("alone it sent %q", idle)
			}
			for game.View().Phase != model.Playing && partner.frame < 200 {
				partner.play(1)
			}
			start := must(gravity.NewWorld(level.Objects)).Start().Bodies[me].Pos
			beside := start.Add(fixed.Vec{X: 3 * fixed.One / 2})
			if game.body().Checkpoint != beside || len(game.View().World.Objects()) != len(level.Objects)-1 {
				r.Fatalf("%v started at %v with %d objects", me, game.body().Checkpoint, len(game.View().World.Objects()))
			}
			if game.body().Physics != [...]gravity.Physics{gravity.JamUnity, gravity.JamUnreal}[me] {
				r.Errorf("%v has physics %v", me, game.body().Physics)
			}
			for _, flip := range []func(){func() {}, func() { partner.flips++ }, func() { game.input.Flip = true }} {
				flip()
				partner.play(tick.Second)
				row := 2.5 + float64(me.FallDirection(uint32(partner.flips)))
				if flips := game.View().State.Flips; int32(flips) != partner.flips || partner.player.Y.Float() != row {
					r.Errorf("%v is at %v after %d flips, and its partner counts %d", me, partner.player, flips, partner.flips)
				}
			}
			if partner.flips != 3 || game.partner().Body.Pos.Sub(start).Len() > 2 {
				r.Errorf("%d flips; the partner is drawn at %v", partner.flips, game.partner().Body.Pos)
			}
		})
	}
}

func TestClassicKeepsItsLevelAlive(t *testing.T) {
	for _, me := range gravity.Launchers {
		withRig(t, link.Conditions{}, func(r *rig) {
			level := levelOf(jamLevel + "**\n" + strings.Repeat("^^", 600))
			game := r.classic(Options{Launcher: me, Level: level})
			partner := r.jam(me.Other(), []gravity.Object{playerAt(-7, -2)})
			if notice := game.View().Notice; !strings.Contains(notice, "left out: 1 ") {
				r.Errorf("of its gem it says %q", notice)
			}
			partner.play(expireAfter)
			// The gem is left out, and a checkpoint is added.
			if v := game.View(); len(partner.heard) != len(level.Objects) || v.Phase != model.Playing {
				r.Errorf("%v sent %d objects of %d, and sees %+v", me, len(partner.heard), len(level.Objects), v)
			}
			if largest := game.Traffic().Largest; me == gravity.Unity && largest > MaxDatagram {
				r.Errorf("it sent Unreal %d bytes at once", largest)
			}
		})
	}
}

func TestClassicRemovesWhatItNoLongerHearsOf(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		objects := levelOf(jamLevel + "^^").Objects
		game, partner := r.classic(Options{}), r.jam(gravity.Unreal, objects)
		partner.play(10)
		partner.objects = objects[:len(objects)-1]
		for _, c := range []struct {
			ticks tick.Count
			want  int
		}{{expireAfter - 10, len(objects) - 1}, {20, len(objects) - 2}} {
			if partner.play(c.ticks); len(game.View().World.Objects()) != c.want {
				r.Errorf("in frame %d it has %d objects", partner.frame, len(game.View().World.Objects()))
			}
		}
		r.await(model.Lost, game)
		r.run(expireAfter)
		if partner.play(10); game.View().Phase != model.Playing || len(game.View().World.Objects()) != len(objects)-2 {
			r.Errorf("after its return: %+v", game.View())
		}
	})
}

func TestClassicTakesOnlyWhatItShould(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		game, partner := r.classic(Options{}), r.jam(gravity.Unreal, levelOf(jamLevel).Objects)
		partner.play(10)
		own := len(game.View().World.Objects())
		wall := func(id int, kind string) string {
			return fmt.Sprintf(`{"positionY":%d,"scaleX":1,"scaleY":1,"scaleZ":1,"id":%d,"type":%q}`, -id, id, kind)
		}
		stranger, _ := r.socket(guestIP, ":1337")
		must(stranger.WriteToUDPAddrPort([]byte(`{"gravityDirection":7}`), classicAddr))
		partner.send(`{"gravityDirection":7,`)
		partner.send(`{"gravityDirection":7,"jsonPackages":[` + wall(50, "Wall") + `]}`)
		partner.send(`{"gravityDirection":0,"jsonPackages":[` + wall(-50, "Lava") + "," + wall(-51, "Goal") + "," + wall(-52, "Wall") + `]}`)
		r.run(2)
		if v := game.View(); game.Traffic().Dropped != 5 || v.State.Flips != 1 || len(v.World.Objects()) != own+1 || !strings.Contains(v.Notice, "--launcher unreal") {
			r.Errorf("%d objects, %d flips: %+v", len(v.World.Objects()), v.State.Flips, v)
		}

		for first := 100; first < MaxClassicObjects+1000; first += 750 {
			var walls []string
			for id := range 750 {
				walls = append(walls, wall(-first-id, "Wall"))
			}
			partner.send(`{"gravityDirection":0,"jsonPackages":[` + strings.Join(walls, ",") + `]}`)
		}
		if partner.play(tick.Second); len(game.View().World.Objects()) != MaxClassicObjects {
			r.Errorf("a flood left %d objects", len(game.View().World.Objects()))
		}
	})
}
