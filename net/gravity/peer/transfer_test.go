package peer

import (
	"slices"
	"strings"
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/gravity/transport"
)

// objectsIn returns the objects of the level that datagrams carry, by id.
func objectsIn(datagrams [][]byte) map[int64]transport.Object {
	objects := map[int64]transport.Object{}
	for _, datagram := range datagrams {
		for _, o := range mustParse(datagram).objects {
			objects[o.Number] = o
		}
	}
	delete(objects, transport.PlayerNumber)
	return objects
}

func TestEachPeerStreamsItsOwnPart(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := levels.Campaign()[1]
		host, guest := r.startPlaying(level)
		r.checkWorld(level.Objects, host, guest)
		for _, p := range r.peers {
			me := p.View().Me
			sent := objectsIn(p.TakeSent())
			for _, o := range sent {
				if o.Part != me || o.Dialect != me {
					r.Errorf("%v sent %+v", me, o)
				}
			}
			if want := len(partOf(level.Objects, me)); len(sent) != want || want == 0 {
				r.Errorf("%v sent %d objects of %d", me, len(sent), want)
			}
		}
	})
}

func TestAHostsOwnVersionOfAShippedLevelWins(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := hallAsFirstLevel()
		host, guest := r.startPlaying(level)
		r.checkWorld(level.Objects, host, guest)
	})
}

func TestAGuestAddsItsObjects(t *testing.T) {
	for _, level := range []gravity.Level{hall(), levels.Campaign()[0]} {
		withRig(t, badLink, func(r *rig) {
			gem := gravity.Object{Kind: gravity.Gem, Box: levels.CellBox(-9, 2, 2, 1)}
			start := gravity.Object{Kind: gravity.Player, Box: levels.CellBox(-9, 4, 2, 1)}
			extra := gravity.Level{Objects: append(slices.Clone(level.Objects), gem, start)}
			host := r.host(Options{Level: level})
			guest := r.join(guestIP, Options{Level: extra})
			setReady(host, guest)
			r.awaitPhase(model.Playing, host, guest)
			r.checkWorld(append(slices.Clone(level.Objects), gem), host, guest)
		})
	}
}

func TestAGuestLeavesIfBothPartsExceedALimit(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		var extra gravity.Level
		for n := range gravity.BitsetSize {
			extra.Objects = append(extra.Objects, gravity.Object{Kind: gravity.Gem, Box: levels.CellBox(n, 20, 1, 1)})
		}
		host := r.host(Options{Level: hall()})
		guest := r.join(guestIP, Options{Level: extra})
		if err := r.awaitError(guest); !strings.Contains(err.Error(), "do not fit together") {
			r.Error(err)
		}
		r.awaitPhase(model.Waiting, host)
	})
}

func TestALargeLevelArrivesWholeBeforePlay(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := hallWith(strings.Repeat(strings.Repeat("^^MM", 250)+"\n", 10))
		host := r.host(Options{Level: level})
		guest := r.join(guestIP, Options{})
		setReady(host, guest)
		r.runUntil("half way", func() bool { return guest.View().Percent >= 50 })
		r.checkPhase(model.Receiving, host, guest)
		r.awaitPhase(model.Playing, host, guest)
		r.run(expireAfter + tick.Second)
		r.checkWorld(level.Objects, host, guest)
		if largest := host.Traffic().Largest; largest > MaxDatagram {
			r.Errorf("sent %d bytes at once", largest)
		}
	})
}

func TestUnchangedObjectsAreRefreshedInTime(t *testing.T) {
	withRig(t, badLink, func(r *rig) {
		level := hallWith(strings.Repeat("^^", 200))
		host, _ := r.startPlaying(level)
		host.TakeSent()
		r.run(expireAfter - 1)
		if got := len(objectsIn(host.TakeSent())); got != len(level.Objects) {
			r.Errorf("refreshed %d objects of %d", got, len(level.Objects))
		}
	})
}
