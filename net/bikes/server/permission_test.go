package server

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/net/admit"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// askingRoom trusts only the rig's usual address. Asking takes a while, as it may on a real machine.
func askingRoom() Config {
	config := mainRoom(4, 0, 1)
	config.Trusted = func(ip netip.Addr) bool {
		time.Sleep(100 * time.Millisecond)
		return ip == netip.MustParseAddr("10.0.0.2")
	}
	return config
}

// ask starts to join from ip. The channel gets the outcome.
func (r *rig) ask(ip string, join wire.Join) <-chan error {
	outcome := make(chan error, 1)
	go func() {
		config := client.Config{Network: r.host(ip), Addr: r.addr.String(), Name: "eve\a", Join: join}
		session, err := client.Dial(r.Context(), config)
		if err == nil {
			session.Leave()
		}
		outcome <- err
	}()
	r.run(time.Second)
	return outcome
}

func (r *rig) answerRequest(admitted bool) {
	r.Helper()
	request, waiting := r.JoinRequest()
	r.check(waiting, "nobody is asking")
	r.Answer(request.ID, admitted)
}

func (r *rig) expectOutcome(outcome <-chan error, want error) {
	r.Helper()
	got := <-outcome
	r.check(fmt.Sprint(got) == fmt.Sprint(want), "got %v, want %v", got, want)
}

func TestEveryKindOfJoinWaitsForTheHost(t *testing.T) {
	withRig(t, askingRoom(), func(r *rig) {
		ann := r.join("ann", wire.Join{})
		setup := &wire.Setup{Settings: wire.DefaultSettings()}
		for _, join := range []wire.Join{{}, {Spectate: true}, {Quick: true}, {Create: setup}, {Code: ann.Room.Code}} {
			outcome := r.ask("10.9.0.1", join)
			r.run(3 * wire.ReadTimeout)
			request, _ := r.JoinRequest()
			r.check(request.Name == "eve?" && request.Spectate == join.Spectate, "%+v", request)
			r.check(len(outcome) == 0 && r.Stats().Players == 1 && r.Stats().Rooms == 1, "%+v got in unasked", join)
			r.answerRequest(true)
			r.expectOutcome(outcome, nil)
		}
	})
}

func TestAnUntrustedAddressLearnsNoNamesOrCodes(t *testing.T) {
	withRig(t, askingRoom(), func(r *rig) {
		ann := r.join("ann", wire.Join{})
		r.join("bob", wire.Join{Quick: true})
		listing, _, err := client.List(r.Context(), r.host("10.9.0.1"), r.addr.String())
		want := []wire.RoomSummary{{Players: 1, Seats: 4}}
		r.check(err == nil && slices.Equal(listing.Rooms, want), "%+v, %v", listing, err)

		stream := r.connect()
		defer stream.Close()
		hello := &wire.Hello{Version: wire.Version, CanWait: true, Join: wire.Join{Code: "AAAAA"}}
		r.check(r.roundTrip(stream, wire.Encode(wire.Request{Hello: hello})).Pending, "a wrong code was answered")
		ann.Say("secret")
		stream.Send(wire.Encode(wire.Request{Chat: "let me in"}))
		r.run(time.Second)
		r.check(r.roundTrip(stream, wire.Encode(wire.Request{Ping: 7})).Pong == 7 && len(ann.Chat) == 1,
			"chat got through")
	})
}

func TestJoinRequestsAreLimited(t *testing.T) {
	withRig(t, askingRoom(), func(r *rig) {
		refused := r.ask("2001:db8::1", wire.Join{})
		r.expectOutcome(r.ask("2001:db8::2", wire.Join{}), errAlreadyPending)
		r.answerRequest(false)
		r.expectOutcome(refused, admit.ErrRefused)
		r.expectOutcome(r.ask("2001:db8::2", wire.Join{}), admit.ErrRefused)

		var ignored []<-chan error
		for i := range maxPendingJoins {
			ignored = append(ignored, r.ask(fmt.Sprint("10.9.1.", i), wire.Join{}))
		}
		r.expectOutcome(r.ask("10.9.0.1", wire.Join{}), errTooManyPending)
		stale, _ := r.JoinRequest()
		for _, outcome := range ignored {
			r.expectOutcome(outcome, errAnswerTimeout)
		}
		last := r.ask("10.9.0.1", wire.Join{})
		r.Answer(stale.ID, true)
		r.Close()
		r.expectOutcome(last, errStopped)
	})
}

func TestCancellingAndAskingAgainIsLimited(t *testing.T) {
	withRig(t, askingRoom(), func(r *rig) {
		hello := wire.Encode(wire.Request{Hello: &wire.Hello{Version: wire.Version, CanWait: true}})
		for try := range 4 {
			stream := r.connect()
			answer := r.roundTrip(stream, hello)
			stream.Close()
			synctest.Wait()
			r.check(answer.Pending == (try < 3), "try %d got %+v", try, answer)
		}
	})
}

func TestAClientThatCannotWaitJoinsAgainOnceAdmitted(t *testing.T) {
	withRig(t, askingRoom(), func(r *rig) {
		join := func() wire.Notice {
			stream := r.connect()
			defer stream.Close()
			return r.roundTrip(stream, readyHello)
		}
		r.check(join().Bye == errJoinAgainLater.Error() && join().Bye == errAlreadyPending.Error(),
			"it was not told to wait")
		r.answerRequest(true)
		r.check(join().Welcome != nil, "it was not let in")
		stream := r.connect()
		defer stream.Close()
		another := wire.Encode(wire.Request{Hello: &wire.Hello{Version: wire.Version, Name: "another"}})
		r.check(r.roundTrip(stream, another).Bye == errJoinAgainLater.Error(), "one answer let two in")
	})
}

func TestAHeldSeatNeedsNoPermission(t *testing.T) {
	withRig(t, askingRoom(), func(r *rig) {
		r.conditions = link.Conditions{}
		first := r.join("ann", wire.Join{})
		first.Close()
		r.run(time.Second)
		r.clientIP = "10.9.0.1"
		r.check(r.join("ann", wire.Join{}).You == first.You, "another seat")
	})
}
