package peer

import (
	"errors"
	"net/netip"
	"testing"

	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/net/link"
)

func trustsOnlyTheGuest(addr netip.Addr) bool { return addr == guestIP }

func TestASeatInALevelPassesOnOnlyIfTheHostAgrees(t *testing.T) {
	for _, ip := range []netip.Addr{otherIP, guestIP} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.playing(levelOf(hall))
			guest.mute(true)
			r.run(6 * tick.Second)
			third := r.join(ip, Options{Name: "Cy"})
			request := r.request(host)
			r.run(20 * tick.Second)
			if request.Name != "Cy" || host.partner().Present || !third.View().AwaitingPermission {
				r.Fatalf("asked %+v, and the third player sees %+v", request, third.View())
			}
			host.host().Answer(request.ID, true)
			r.await(model.Playing, host, third)
			guest.mute(false)
			r.await(model.Ended, guest)
			if !errors.Is(guest.View().Err, ErrFull) {
				r.Error(guest.View().Err)
			}
		})
	}
}

func TestASeatIsKeptForItsGuest(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.playing(levelOf(hall))
		guest.mute(true)
		r.await(model.Lost, host)
		r.await(model.Ended, r.join(otherIP, Options{}))
		r.run(expireAfter)
		third := r.join(otherIP, Options{})
		request := r.request(host)
		guest.mute(false)
		r.await(model.Playing, host, guest)
		host.host().Answer(request.ID, true) // too late
		r.await(model.Ended, third)
		if !errors.Is(third.View().Err, ErrFull) || host.partner().Name != "Bo" {
			r.Error(third.View().Err, host.partner().Name)
		}
	})
}

func TestAFreeSeatInTheWaitingRoomNeedsNoPermission(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.host(Options{}), r.join(guestIP, Options{})
		r.until("the guest is seated", func() bool { return host.partner().Present })
		r.kill(guest)
		r.run(expireAfter + tick.Second)
		r.join(otherIP, Options{Name: "Cy"})
		r.until("the next is seated", func() bool { return host.partner().Name == "Cy" })
	})
}

func TestAnUntrustedAddressNeedsPermission(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Name: "Ada", Level: levelOf(hall), Trusted: trustsOnlyTheGuest})
		stranger := r.join(otherIP, Options{Name: "Eve"})
		request := r.request(host)
		if want := (JoinRequest{request.ID, "Eve", otherIP, true}); request != want || stranger.partner().Name != "" {
			r.Errorf("asked %+v, and the stranger sees %+v", request, stranger.View())
		}
		host.host().Answer(request.ID, false)
		again := r.join(otherIP, Options{Name: "Eva"})
		r.await(model.Ended, stranger, again)
		if !errors.Is(stranger.View().Err, ErrRefused) || !errors.Is(again.View().Err, ErrRefused) || host.host().request != nil {
			r.Error(stranger.View().Err, again.View().Err, host.host().request)
		}

		r.run(refusalTime)
		friend := r.join(otherIP, Options{Name: "Flo"})
		host.host().Answer(r.request(host).ID, true)
		host.SetReady(true)
		friend.SetReady(true)
		r.await(model.Playing, host, friend)
		if err := friend.machine.Move(otherIP.Next()); err != nil {
			r.Fatal(err)
		}
		r.await(model.Lost, friend)
		r.await(model.Playing, host, friend)
	})
}

func TestARequestEndsWhenEitherSideGivesUp(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Trusted: trustsOnlyTheGuest})
		stranger := r.join(otherIP, Options{})
		first := r.request(host)
		r.run(permissionTimeout + requestTimeout)
		if !errors.Is(stranger.View().Err, ErrNoAnswer) || host.host().request != nil {
			r.Error(stranger.View().Err, host.host().request)
		}
		r.join(otherIP.Next(), Options{})
		r.request(host)
		host.host().Answer(first.ID, true)
		r.run(2 * tick.Second)
		if host.partner().Present {
			r.Error("the answer to one request let in another")
		}
	})
}

func TestAnUntrustedProbeLearnsNoNames(t *testing.T) {
	withRig(t, link.Conditions{}, func(r *rig) {
		r.host(Options{Name: "Ada", Level: levelOf(hall), Trusted: trustsOnlyTheGuest})
		if status := must(Probe(r.Context(), r.memory.Host(otherIP), "10.0.0.1")); status.Name == "Ada" || status.Title != "" {
			r.Errorf("a stranger learnt %+v", status)
		}
		if status := must(Probe(r.Context(), r.memory.Host(guestIP), "10.0.0.1")); status.Name != "Ada" {
			r.Errorf("a neighbour learnt %+v", status)
		}
	})
}
