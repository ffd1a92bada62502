package peer

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/gravity/transport"
	"flipfire/net/link"
)

// flipReport is a report from an Unreal guest that flips gravity, once withToken has filled it in.
const flipReport = `{"gravityDirection":9,"packetId":900000,"jsonPackages":[` +
	`{"positionY":900,"positionZ":-300,"scaleY":1,"scaleZ":1,"id":-1,"type":"testCubePlayer"}],` +
	`"token":"TOKEN","epoch":2,"ids":1,"stage":"playing","now":5,"gems":"AQ==","crumbles":[[1,2]],` +
	`"body":{"steer":1,"riding":3}}`

// withToken returns a datagram with the token of p's pairing in place of TOKEN.
func withToken(datagram string, p *testPeer) []byte {
	return []byte(strings.ReplaceAll(datagram, "TOKEN", p.session().pairing.token))
}

// corruptions are edits, each of which makes flipReport a bad packet.
var corruptions = []struct{ old, new string }{
	// The token.
	{"TOKEN", "guess"},
	{`"token":"TOKEN",`, ""},
	// The JSON.
	{"}}", "}"},
	{"{", "\xff{"},
	{flipReport, ""},
	{flipReport, "null"},
	{flipReport, strings.Repeat("[", 1000)},
	// Numbers.
	{"900,", "NaN,"},
	{"900,", "1e999,"},
	{"900,", "1e30,"},
	{"900,", `"900",`},
	{":9,", ":-1,"},
	{":9,", ":2000000000,"},
	{":9,", ":99999999999,"},
	{`"now":5`, `"now":-5`},
	{`"ids":1`, `"ids":2000000`},
	{`"steer":1`, `"steer":100`},
	{`"steer":1`, `"velocity":[500,0]`},
	// Objects.
	{"testCubePlayer", "NoSuchType"},
	{`"id":-1`, `"id":1`},
	{`"id":-1`, `"id":-2`},
	{`"id":-1`, `"id":-2147483648`},
	// Lengths.
	{"AQ==", strings.Repeat("AAAA", 20)},
	{"[[1,2]", "[" + strings.Repeat("[1,2],", 8) + "[1,2]"},
	{"}}", "}}" + strings.Repeat(" ", MaxDatagram)},
}

func TestBadPacketsAreDroppedAndCounted(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, _ := r.startPlaying(hall())
		v := host.View()
		socket := r.rawSocket(otherIP, ":0")
		sendEdited := func(old, replacement string) {
			socket.Send(withToken(strings.Replace(flipReport, old, replacement, 1), host), hostAddr)
			r.run(2)
		}
		for _, c := range corruptions {
			before := host.Traffic().Dropped
			sendEdited(c.old, c.new)
			if host.Traffic().Dropped != before+1 || v.State.Shared != (gravity.Shared{}) || v.Phase != model.Playing {
				r.Fatalf("with %.40q: %+v, %+v", c.new, host.Traffic(), v.State.Shared)
			}
		}
		sendEdited(`"epoch":2`, `"epoch":1`)
		if v.State.Flips != 0 {
			r.Error("an old epoch flipped gravity")
		}
		sendEdited("900000", "900001")
		if v.State.Flips != 9 {
			r.Error("the packet should work when it is not corrupted")
		}
	})
}

func TestAFloodLeavesRoomForThePartner(t *testing.T) {
	const flood = 2 * transport.QueueLength
	withRig(t, link.Conditions{}, func(r *rig) {
		host, _ := r.startPlaying(hall())
		socket := r.rawSocket(otherIP, ":0")
		for range flood {
			socket.Send([]byte(`{"gravityDirection":3}`), hostAddr)
			synctest.Wait()
		}
		socket.Send(withToken(flipReport, host), hostAddr)
		synctest.Wait()
		r.run(1)
		if host.View().State.Flips != 9 || host.Traffic().Dropped != flood {
			r.Errorf("%d flips, %+v", host.View().State.Flips, host.Traffic())
		}
	})
}

// FuzzWire gives a datagram, with the right token, to a host and a guest at each stage.
func FuzzWire(f *testing.F) {
	for _, seed := range []string{
		flipReport,
		`{"gravityDirection":0,"token":"TOKEN","epoch":2,"ids":3,"stage":"playing","have":1,"got":"/w==",` +
			`"ask":"swap","resume":{"checkpoint":[1,2],"deaths":3},"bye":true}`,
		`{"gravityDirection":0,"token":"TOKEN","epoch":9,` +
			`"room":{"name":"x","launcher":"unreal","level":"opposites","transfer":9,"resume":true}}`,
		`{"gravityDirection":0,"hello":{"version":1,"nonce":"n","level":"x"},"probe":"p","answer":{"cookie":"c"}}`,
		`{"gravityDirection":1,"jsonPackages":[{"scaleX":9,"scaleY":1,"id":2,"type":"Spike","angle":90},` +
			`{"scaleX":1,"scaleY":1,"id":1,"type":"testCubePlayer"}]}`,
	} {
		f.Add(seed, uint8(20))
		f.Add(seed, uint8(4))
	}
	level := hall()
	f.Fuzz(func(t *testing.T, template string, after uint8) {
		withRig(t, link.Conditions{}, func(r *rig) {
			host := r.host(Options{Level: level})
			guest := r.join(guestIP, Options{})
			setReady(host, guest)
			r.run(tick.Count(after % 32))
			socket := r.rawSocket(otherIP, ":0")
			datagram := withToken(template, host)
			socket.Send(datagram, hostAddr)
			socket.Send(datagram, guest.addr())
			r.run(2 * heartbeatInterval)
			for _, p := range r.peers {
				playingNothing := p.phase() == model.Playing && p.View().World == nil
				if p.Traffic().Largest > MaxDatagram || playingNothing {
					r.Errorf("%+v", p.View())
				}
				if err := p.session().socket.Err(); err != nil {
					r.Error(err)
				}
			}
		})
	})
}

func TestABurstOfEpochsCostsLittle(t *testing.T) {
	const burst = 100
	withRig(t, link.Conditions{}, func(r *rig) {
		host := r.host(Options{Level: hall()})
		guest := r.join(guestIP, Options{})
		r.run(tick.Second)
		socket := r.rawSocket(otherIP, ":0")
		first := host.session().epoch.number
		for number := first; number < first+burst; number++ {
			head := fmt.Sprintf(`{"gravityDirection":0,"packetId":%d,"token":"TOKEN","ids":%d,`, 1000+number, maxIDs)
			swap := fmt.Sprintf(`"epoch":%d,"stage":"loaded","ask":"swap"}`, number)
			newRoom := fmt.Sprintf(`"epoch":%d,"room":{"transfer":%[1]d}}`, number+1)
			socket.Send(withToken(head+swap, host), hostAddr)
			socket.Send(withToken(head+newRoom, host), guest.addr())
			synctest.Wait()
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r.run(1)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
			r.Errorf("one tick allocated %d MiB", used>>20)
		}
		if last := guest.session().epoch.number; last != first+burst {
			r.Errorf("one tick took the guest from epoch %d to %d", first, last)
		}
		if swaps := host.session().epoch.number - first; swaps != 1 {
			r.Errorf("the host swapped %d times in one tick", swaps)
		}
	})
}

func TestAPanicInTheReaderEndsOnlyItsGame(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host, guest := r.startPlaying(hall())
		network := gravitytest.PanickingNetwork{Network: r.memory.Host(otherIP)}
		brokenHost, _, err := Listen(network, ":1", Options{})
		if err != nil {
			r.Fatal(err)
		}
		brokenGuest := gravitytest.Must(Join(r.Context(), network, "10.0.0.9", Options{}))
		for _, broken := range []Peer{brokenHost, brokenGuest} {
			p := r.add(&testPeer{Peer: broken})
			if err := r.awaitError(p); !strings.Contains(err.Error(), gravitytest.PanicValue) {
				r.Error(err)
			}
			if err := p.Close(); err != nil {
				r.Error(err)
			}
		}
		r.rawSocket(otherIP, ":1") // which Close has freed
		r.runToGoal(host, guest)
	})
}
