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
	"flipfire/net/gravity/gravitytest"
	"flipfire/net/link"
)

func TestJoining(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Name: "Ada\x1b[2J", Launcher: gravity.Unreal, Level: hall()})
		guest := r.join(guestIP, Options{Name: "Bo", Launcher: gravity.Unreal})
		host.SetReady(true)
		r.run(5 * tick.Second)
		v := guest.View()
		if v.Phase != model.Waiting || v.Me != gravity.Unity || v.Level.Title != "Hall" {
			r.Errorf("the guest sees %+v", v)
		}
		if !guest.partner().Ready || guest.partner().Name != "Ada?[2J" {
			r.Errorf("the guest's partner is %+v", guest.partner())
		}
		if host.partner().Name != "Bo" || host.View().State != nil {
			r.Errorf("the host sees %+v", host.View())
		}
		if (v.Ping - badLink.RTT).Abs() > 50*time.Millisecond {
			r.Errorf("the ping is %v", v.Ping)
		}
		guest.SetReady(true)
		r.awaitPhase(model.Playing, host, guest)
	})
}

func TestRefusals(t *testing.T) {
	t.Run("nobody there", func(t *testing.T) {
		withRig(t, badLink, func(r *rig) {
			guest := r.join(guestIP, Options{})
			if err := r.awaitError(guest); !strings.Contains(err.Error(), "answers at 10.0.0.1:1337") {
				r.Error(err)
			}
		})
	})
	t.Run("full", func(t *testing.T) {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.startPlaying(hall())
			third := r.join(guestIP, Options{})
			if err := r.awaitError(third); !errors.Is(err, ErrFull) {
				r.Error(err)
			}
			r.checkPhase(model.Playing, host, guest)
		})
	})
	t.Run("other version", func(t *testing.T) {
		withRig(t, link.Conditions{}, func(r *rig) {
			fakeHost := r.rawSocket(hostAddr.Addr(), ":1337")
			guest := r.join(guestIP, Options{})
			r.run(1)
			nonce := mustParse(fakeHost.TakeReceived()[0]).Hello.Nonce
			fakeHost.Send(encode(message{Answer: &answer{Version: Version + 1, Nonce: nonce}}, 0), guest.addr())
			if err := r.awaitError(guest); !strings.Contains(err.Error(), fmt.Sprint("version ", Version+1)) {
				r.Error(err)
			}
		})
	})
}

func TestAnUnprovedAddressGetsNoMoreThanItSent(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		host := r.host(Options{Level: hall()})
		client := r.rawSocket(guestIP, ":0")
		forger := r.rawSocket(otherIP, ":0")
		ask := func(from *gravitytest.RawSocket, m message, minSize int) (reply *received) {
			request := encode(m, minSize)
			from.Send(request, hostAddr)
			r.run(tick.Second)
			total := 0
			for _, datagram := range from.TakeReceived() {
				total += len(datagram)
				reply = mustParse(datagram)
			}
			if total > len(request) || host.partner().Present {
				r.Errorf("%s was answered with %d bytes", request, total)
			}
			return reply
		}
		ask(client, message{Hello: &hello{Version: Version}}, 0)
		ask(client, message{Probe: "p"}, 0)
		refusal := ask(client, message{Hello: &hello{Version: Version + 1}}, helloBytes).Answer
		if refusal.Cookie != "" || refusal.Version != Version {
			r.Errorf("another version was answered with %+v", refusal)
		}
		join := message{Hello: &hello{Version: Version, Nonce: "n", Cookie: "guess"}}
		join.Hello.Cookie = ask(client, join, helloBytes).Answer.Cookie
		ask(forger, join, helloBytes)

		client.Send(encode(join, 0), hostAddr)
		r.runUntil("the cookie works from its own address", func() bool { return host.partner().Present })
	})
}

func TestAHostMayAnswerFromAnotherAddress(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Level: hall()})
		guest := r.join(guestIP, Options{})
		host.Via = r.rawSocket(otherIP, ":1337")
		setReady(host, guest)
		r.runToGoal(host, guest)
	})
}

func TestTheLongestTextFitsADatagram(t *testing.T) {
	for _, letter := range []string{"😀", `"`} {
		withRig(t, link.Conditions{}, func(r *rig) {
			long := strings.Repeat(letter, 500)
			level := hall()
			level.Name = long
			level.Title = long
			level.Hint = long
			host := r.host(Options{Name: long, Level: level})
			guest := r.join(guestIP, Options{Name: long})
			r.runUntil("the hint arrives", func() bool { return guest.View().Level.Hint != "" })
			_, err := Probe(r.Context(), r.memory.Host(otherIP), "10.0.0.1")
			if err != nil || host.Traffic().Largest > MaxDatagram {
				r.Error(err, host.Traffic())
			}
		})
	}
}
