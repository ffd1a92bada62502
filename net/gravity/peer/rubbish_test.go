package peer

import (
	"fmt"
	"net/netip"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/link"
)

// forged is a report from an Unreal guest that would flip gravity, if it had the token.
const forged = `{"gravityDirection":9,"packetId":900000,"jsonPackages":[` +
	`{"positionY":900,"positionZ":-300,"scaleY":1,"scaleZ":1,"id":-1,"type":"testCubePlayer"}],` +
	`"token":"TOKEN","epoch":2,"ids":1,"stage":"playing","now":5,"gems":"AQ==","crumbles":[[1,2]],"body":{"steer":1,"riding":3}}`

var spoilers = [][2]string{
	{"TOKEN", "guess"}, {`"token":"TOKEN",`, ""},
	{"}}", "}"}, {"{", "\xff{"}, {forged, ""}, {forged, "null"}, {forged, strings.Repeat("[", 1000)},
	{"900,", "NaN,"}, {"900,", "1e999,"}, {"900,", "1e30,"}, {"900,", `"900",`},
	{":9,", ":-1,"}, {":9,", ":2000000000,"}, {":9,", ":99999999999,"}, {`"now":5`, `"now":-5`},
	{"testCubePlayer", "Lava"}, {`"id":-1`, `"id":1`}, {`"id":-1`, `"id":-2`}, {`"id":-1`, `"id":-2147483648`},
	{`"ids":1`, `"ids":2000000`}, {`"steer":1`, `"steer":100`}, {`"steer":1`, `"velocity":[500,0]`},
	{"AQ==", strings.Repeat("AAAA", 20)}, {"[[1,2]", "[" + strings.Repeat("[1,2],", 8) + "[1,2]"},
	{"}}", "}}" + strings.Repeat(" ", MaxDatagram)},
}

func TestBadPacketsAreDroppedAndCounted(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, _ := r.playing(levelOf(hall))
		conn, _ := r.socket(otherIP, ":0")
		send := func(packet string) {
			must(conn.WriteToUDPAddrPort([]byte(strings.Replace(packet, "TOKEN", host.session().token, 1)), hostAddr))
			r.run(2)
		}
		for _, spoiler := range spoilers {
			before := host.Traffic().Dropped
			send(strings.Replace(forged, spoiler[0], spoiler[1], 1))
			if v := host.View(); host.Traffic().Dropped != before+1 || v.State.Shared != (gravity.Shared{}) || v.Phase != model.Playing {
				r.Fatalf("with %.40q: %+v, %+v", spoiler[1], host.Traffic(), v.State.Shared)
			}
		}
		if send(strings.Replace(forged, `"epoch":2`, `"epoch":1`, 1)); host.View().State.Flips != 0 {
			r.Error("an old epoch flipped gravity")
		}
		if send(strings.Replace(forged, "900000", "900001", 1)); host.View().State.Flips != 9 {
			r.Error("the packet should work when nothing spoils it")
		}
	})
}

func TestAFloodLeavesRoomForThePartner(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, _ := r.playing(levelOf(hall))
		conn, _ := r.socket(otherIP, ":0")
		for range 2 * queueLength {
			must(conn.WriteToUDPAddrPort([]byte(`{"gravityDirection":3}`), hostAddr))
			synctest.Wait()
		}
		must(conn.WriteToUDPAddrPort([]byte(strings.Replace(forged, "TOKEN", host.session().token, 1)), hostAddr))
		synctest.Wait()
		if r.run(1); host.View().State.Flips != 9 || host.Traffic().Dropped != 2*queueLength {
			r.Errorf("%d flips, %+v", host.View().State.Flips, host.Traffic())
		}
	})
}

// FuzzWire gives a datagram, with the right token, to each kind of game at each stage.
func FuzzWire(f *testing.F) {
	for _, seed := range []string{
		forged,
		`{"gravityDirection":0,"token":"TOKEN","epoch":2,"ids":3,"stage":"playing","have":1,"got":"/w==","ask":"swap","resume":{"checkpoint":[1,2],"deaths":3},"bye":true}`,
		`{"gravityDirection":0,"token":"TOKEN","epoch":9,"room":{"name":"x","launcher":"unreal","level":"opposites","transfer":9,"resume":true}}`,
		`{"gravityDirection":0,"hello":{"version":1,"nonce":"n","level":"x"},"probe":"p","answer":{"cookie":"c"}}`,
		`{"gravityDirection":1,"jsonPackages":[{"scaleX":9,"scaleY":1,"id":2,"type":"Spike","angle":90},{"scaleX":1,"scaleY":1,"id":1,"type":"testCubePlayer"}]}`,
	} {
		f.Add(seed, uint8(20))
		f.Add(seed, uint8(4))
	}
	level := levelOf(hall)
	f.Fuzz(func(t *testing.T, datagram string, after uint8) {
		withRig(t, link.Conditions{}, func(r *rig) {
			host, guest := r.host(Options{Level: level}), r.join(guestIP, Options{})
			host.SetReady(true)
			guest.SetReady(true)
			r.run(tick.Count(after % 32))
			conn, _ := r.socket(otherIP, ":0")
			data := []byte(strings.ReplaceAll(datagram, "TOKEN", host.session().token))
			for _, to := range []netip.AddrPort{hostAddr, guest.addr()} {
				must(conn.WriteToUDPAddrPort(data, to))
			}
			r.run(2 * heartbeat)
			for _, s := range r.seats {
				if v := s.View(); s.Traffic().Largest > MaxDatagram || v.Phase == model.Playing && v.World == nil {
					r.Errorf("%+v", v)
				}
			}
		})
	})
}

func TestABurstOfEpochsCostsLittle(t *testing.T) {
	const burst = 100
	withRig(t, link.Conditions{}, func(r *rig) {
		host, guest := r.host(Options{Level: levelOf(hall)}), r.join(guestIP, Options{})
		r.run(tick.Second)
		conn, _ := r.socket(otherIP, ":0")
		first := host.session().epoch
		for epoch := first; epoch < first+burst; epoch++ {
			head := fmt.Sprintf(`{"gravityDirection":0,"packetId":%d,"token":%q,"ids":%d,`, 1000+epoch, host.session().token, maxIDs)
			must(conn.WriteToUDPAddrPort(fmt.Appendf(nil, `%s"epoch":%d,"stage":"loaded","ask":"swap"}`, head, epoch), hostAddr))
			must(conn.WriteToUDPAddrPort(fmt.Appendf(nil, `%s"epoch":%d,"room":{"transfer":%[2]d}}`, head, epoch+1), guest.addr()))
			synctest.Wait()
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r.run(1)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 || guest.session().epoch != first+burst {
			r.Errorf("one tick allocated %d MiB, and took the guest from epoch %d to %d", used>>20, first, guest.session().epoch)
		}
		if swaps := host.session().epoch - first; swaps != 1 {
			r.Errorf("the host dealt out the level %d times in one tick", swaps)
		}
	})
}

// buggy is a network whose sockets panic when they are read.
type buggy struct{ link.Network }

type buggyConn struct{ link.PacketConn }

func (b buggy) ListenPacket(addr string) (link.PacketConn, error) {
	conn, err := b.Network.ListenPacket(addr)
	return buggyConn{conn}, err
}

func (buggyConn) ReadFromUDPAddrPort([]byte) (int, netip.AddrPort, error) { panic("a bug") }

func TestAPanicInTheReaderEndsOnlyItsGame(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		network := buggy{r.memory.Host(otherIP)}
		hosting, _, hostErr := Listen(network, ":1", Options{})
		for _, game := range []testGame{must(hosting, hostErr), must(Join(r.Context(), network, "10.0.0.9", Options{}))} {
			if r.await(model.Ended, r.add(game, nil)); !strings.Contains(game.View().Err.Error(), "a bug") || game.Close() != nil {
				r.Error(game.View().Err)
			}
		}
		r.socket(otherIP, ":1") // which Close has freed
		r.finish(host, guest)
	})
}
