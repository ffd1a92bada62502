package peer

import (
	"errors"
	"net/netip"
	"testing"

	"flipfire/game/gravity/model"
	"flipfire/game/tick"
)

func trustsOnlyTheGuest(addr netip.Addr) bool { return addr == guestIP }

func (r *rig) checkNoJoinRequest(host *testPeer) {
	r.Helper()
	if request, asked := host.asHost().JoinRequest(); asked {
		r.Errorf("the host is still asked about %+v", request)
	}
}

func TestAHeldSeatPassesOnOnlyIfTheHostAgrees(t *testing.T) {
	for _, ip := range []netip.Addr{otherIP, guestIP} {
		withRig(t, badLink, func(r *rig) {
			host, guest := r.startPlaying(hall())
			guest.Mute(true)
			r.run(6 * tick.Second)
			third := r.join(ip, Options{Name: "Cy"})
			request := r.awaitJoinRequest(host)
			r.run(20 * tick.Second)
			if request.Name != "Cy" || host.partner().Present || !third.View().AwaitingPermission {
				r.Fatalf("asked %+v, and the third player sees %+v", request, third.View())
			}
			host.asHost().Answer(request.ID, true)
			r.awaitPhase(model.Playing, host, third)
			guest.Mute(false)
			if err := r.awaitError(guest); !errors.Is(err, ErrFull) {
				r.Error(err)
			}
		})
	}
}

func TestASeatIsHeldForItsGuest(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host, guest := r.startPlaying(hall())
		guest.Mute(true)
		r.awaitPhase(model.Lost, host)
		r.awaitPhase(model.Ended, r.join(otherIP, Options{}))
		r.run(expireAfter)
		third := r.join(otherIP, Options{})
		request := r.awaitJoinRequest(host)
		guest.Mute(false)
		r.awaitPhase(model.Playing, host, guest)
		host.asHost().Answer(request.ID, true) // too late
		r.awaitPhase(model.Ended, third)
		if !errors.Is(third.View().Err, ErrFull) || host.partner().Name != "Bo" {
			r.Error(third.View().Err, host.partner().Name)
		}
	})
}

func TestAFreeSeatInTheWaitingRoomNeedsNoPermission(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{})
		guest := r.join(guestIP, Options{})
		r.runUntil("the guest is seated", func() bool { return host.partner().Present })
		guest.kill()
		r.run(expireAfter + tick.Second)
		r.join(otherIP, Options{Name: "Cy"})
		r.runUntil("the next is seated", func() bool { return host.partner().Name == "Cy" })
	})
}

func TestAnUntrustedAddressNeedsPermission(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Name: "Ada", Level: hall(), Trusted: trustsOnlyTheGuest})
		stranger := r.join(otherIP, Options{Name: "Eve"})
		request := r.awaitJoinRequest(host)
		want := JoinRequest{ID: request.ID, Name: "Eve", Addr: otherIP, Untrusted: true}
		if request != want || stranger.partner().Name != "" {
			r.Errorf("asked %+v, and the stranger sees %+v", request, stranger.View())
		}
		host.asHost().Answer(request.ID, false)
		again := r.join(otherIP, Options{Name: "Eva"})
		r.awaitPhase(model.Ended, stranger, again)
		if !errors.Is(stranger.View().Err, ErrRefused) || !errors.Is(again.View().Err, ErrRefused) {
			r.Error(stranger.View().Err, again.View().Err)
		}
		r.checkNoJoinRequest(host)

		r.run(refusalTime)
		friend := r.join(otherIP, Options{Name: "Flo"})
		host.asHost().Answer(r.awaitJoinRequest(host).ID, true)
		setReady(host, friend)
		r.awaitPhase(model.Playing, host, friend)
		if err := friend.machine.Move(otherIP.Next()); err != nil {
			r.Fatal(err)
		}
		r.awaitPhase(model.Lost, friend)
		r.awaitPhase(model.Playing, host, friend)
	})
}

func TestARequestEndsWhenEitherSideGivesUp(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		host := r.host(Options{Trusted: trustsOnlyTheGuest})
		stranger := r.join(otherIP, Options{})
		first := r.awaitJoinRequest(host)
		r.run(permissionTimeout + requestTimeout)
		if !errors.Is(stranger.View().Err, ErrNoAnswer) {
			r.Error(stranger.View().Err)
		}
		r.checkNoJoinRequest(host)
		r.join(otherIP.Next(), Options{})
		r.awaitJoinRequest(host)
		host.asHost().Answer(first.ID, true)
		r.run(2 * tick.Second)
		if host.partner().Present {
			r.Error("the answer to one request let in another")
		}
	})
}
