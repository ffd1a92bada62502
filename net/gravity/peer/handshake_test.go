package peer

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/link"
)

func TestJoining(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Name: "Ada\x1b[2J", Launcher: gravity.Unreal, Level: levelOf(hall)})
		guest := r.join(guestIP, Options{Name: "Bo", Launcher: gravity.Unreal})
		host.SetReady(true)
		r.run(5 * tick.Second)
		v := guest.View()
		if v.Phase != model.Waiting || v.Me != gravity.Unity || v.Level.Title != "Hall" || !guest.partner().Ready ||
			guest.partner().Name != "Ada?[2J" || host.partner().Name != "Bo" || host.View().State != nil {
			r.Errorf("the guest sees %+v", v)
		}
		if (v.Ping - badLink.RTT).Abs() > 50*time.Millisecond {
			r.Errorf("the ping is %v", v.Ping)
		}
		guest.SetReady(true)
		r.await(model.Playing, host, guest)
	})
}

func TestRefusals(t *testing.T) {
	t.Run("nobody there", func(t *testing.T) {
		withRig(t, badLink, func(r *rig) {
			guest := r.join(guestIP, Options{})
			if r.await(model.Ended, guest); !strings.Contains(guest.View().Err.Error(), "answers at 10.0.0.1:1337") {
				r.Error(guest.View().Err)
			}
		})
	})
	t.Run("full", func(t *testing.T) {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.playing(levelOf(hall))
			third := r.join(guestIP, Options{})
			r.await(model.Ended, third)
			if !errors.Is(third.View().Err, ErrFull) || host.View().Phase != model.Playing || guest.View().Phase != model.Playing {
				r.Error(third.View().Err, host.View().Phase, guest.View().Phase)
			}
		})
	})
	t.Run("other version", func(t *testing.T) {
		withRig(t, link.Conditions{}, func(r *rig) {
			conn, heard := r.socket(hostAddr.Addr(), ":1337")
			guest := r.join(guestIP, Options{})
			r.run(1)
			reply := message{Answer: &answer{Version: Version + 1, Nonce: parsed(heard()[0]).Hello.Nonce}}
			must(conn.WriteToUDPAddrPort(new(draft).whole(reply, 0), guest.addr()))
			if r.await(model.Ended, guest); !strings.Contains(guest.View().Err.Error(), fmt.Sprint("version ", Version+1)) {
				r.Error(guest.View().Err)
			}
		})
	})
}

func TestAnUnprovedAddressGetsNoMoreThanItSent(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host := r.host(Options{Level: levelOf(hall)})
		conn, heard := r.socket(guestIP, ":0")
		forger, forgerHeard := r.socket(otherIP, ":0")
		ask := func(conn link.PacketConn, heard func() [][]byte, m message, size int) (reply *received) {
			request := new(draft).whole(m, size)
			must(conn.WriteToUDPAddrPort(request, hostAddr))
			r.run(tick.Second)
			total := 0
			for _, datagram := range heard() {
				total, reply = total+len(datagram), parsed(datagram)
			}
			if total > len(request) || host.partner().Present {
				r.Errorf("%s drew %d bytes", request, total)
			}
			return reply
		}
		ask(conn, heard, message{Hello: &hello{Version: Version}}, 0)
		ask(conn, heard, message{Probe: "p"}, 0)
		if a := ask(conn, heard, message{Hello: &hello{Version: Version + 1}}, helloBytes).Answer; a.Cookie != "" || a.Version != Version {
			r.Errorf("another version was answered with %+v", a)
		}
		hi := hello{Version: Version, Nonce: "n", Cookie: "guess"}
		hi.Cookie = ask(conn, heard, message{Hello: &hi}, helloBytes).Answer.Cookie
		ask(forger, forgerHeard, message{Hello: &hi}, helloBytes)

		must(conn.WriteToUDPAddrPort(new(draft).whole(message{Hello: &hi}, 0), hostAddr))
		r.until("the cookie seats its own address", func() bool { return host.partner().Present })
	})
}

func TestAHostMayAnswerFromAnotherAddress(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.host(Options{Level: levelOf(hall)}), r.join(guestIP, Options{})
		host.via, _ = r.socket(otherIP, ":1337")
		host.SetReady(true)
		guest.SetReady(true)
		r.finish(host, guest)
	})
}

func TestProbe(t *testing.T) {
	withRig(t, link.Conditions{RTT: 80 * time.Millisecond}, func(r *rig) {
		network := link.Impair(r.memory.Host(otherIP), r.link)
		if _, err := Probe(r.Context(), network, "10.0.0.1"); err == nil {
			r.Error("nobody is there yet")
		}
		r.playing(levelOf(hall))
		want := Status{Version: Version, Name: "Ada", Title: "Hall", Players: 2, Ping: r.link.RTT}
		if got, err := Probe(r.Context(), network, "10.0.0.1"); got != want {
			r.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestTheLongestTextFitsADatagram(t *testing.T) {
	for _, letter := range []string{"😀", `"`} {
		withRig(t, link.Conditions{}, func(r *rig) {
			long, level := strings.Repeat(letter, 500), levelOf(hall)
			level.Name, level.Title, level.Hint = long, long, long
			host, guest := r.host(Options{Name: long, Level: level}), r.join(guestIP, Options{Name: long})
			r.until("the hint arrives", func() bool { return guest.View().Level.Hint != "" })
			if _, err := Probe(r.Context(), r.memory.Host(otherIP), "10.0.0.1"); err != nil || host.Traffic().Largest > MaxDatagram {
				r.Error(err, host.Traffic())
			}
		})
	}
}
