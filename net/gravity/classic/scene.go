package classic

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/net/gravity/transport"
)

// Unity sends each object in one packet of a hundred, and one packet a frame at whatever
// frame rate it has. So its progress is counted in packets, and not in time.
const (
	// unityCycle is the packets in which it sends its whole level once.
	unityCycle = 100
	// unityGapWait is the packets without a new id after which missing ids are taken to be unused.
	unityGapWait = 4 * unityCycle
	// unityExpiry is the packets that an object must be missing from, so that loss does not remove it.
	unityExpiry = 10 * unityCycle
)

const (
	// stillDistance is how far a player can drift and still count as standing.
	stillDistance = fixed.One / 16
	// expiryCheckInterval is how often the objects are searched for those that have expired.
	expiryCheckInterval = tick.Second / 10
)

// partnerScene is what an original client has sent: its level and its player.
type partnerScene struct {
	dialect gravity.Launcher
	objects map[int64]sceneObject // by id, without its sign
	changed bool                  // objects have changed since Game.buildWorld cleared this

	now             tick.Count // stands still while the client is lost
	packets         int64      // how many have arrived
	highestID       int64
	lastNewIDPacket int64 // the value of packets when an unknown id last arrived

	hasPlayer  bool
	playerPos  fixed.Vec
	stillPos   fixed.Vec // the player has been within stillDistance of it since stillSince
	stillSince tick.Count
}

// sceneObject is an object, and the scene's time and count of packets when it last arrived.
type sceneObject struct {
	gravity.Object
	seenAt     tick.Count
	seenPacket int64
}

func newPartnerScene(dialect gravity.Launcher) partnerScene {
	return partnerScene{dialect: dialect, objects: map[int64]sceneObject{}}
}

// addPacket stores one packet's objects, and returns how many it skipped. A late packet
// can add objects, but moves none.
func (s *partnerScene) addPacket(objects []transport.Object, late bool) (skipped int) {
	s.packets++
	for _, o := range objects {
		s.highestID = max(s.highestID, o.Number)
		if o.Kind == gravity.Player {
			if !late {
				s.movePlayer(o.Box.Centre())
			}
			continue
		}
		old, known := s.objects[o.Number]
		overLimit := !known && len(s.objects) == MaxObjects
		if !o.Kind.Spec().Classic || overLimit {
			skipped++
			continue
		}
		if late && known {
			continue
		}
		s.objects[o.Number] = sceneObject{Object: o.Object, seenAt: s.now, seenPacket: s.packets}
		if o.Object != old.Object {
			s.changed = true
		}
		if !known {
			s.lastNewIDPacket = s.packets
		}
	}
	return skipped
}

func (s *partnerScene) movePlayer(to fixed.Vec) {
	s.playerPos = to
	s.hasPlayer = true
	if to.Sub(s.stillPos).Len() > stillDistance {
		s.stillPos = to
		s.stillSince = s.now
	}
}

// stillFor returns how long the player has stood where it is.
func (s *partnerScene) stillFor() tick.Count { return s.now - s.stillSince }

// tick advances the scene's time, and removes the objects that the client no longer sends.
func (s *partnerScene) tick() {
	s.now++
	if s.now%expiryCheckInterval != 0 {
		return
	}
	for id, o := range s.objects {
		timedOut := s.now-o.seenAt >= transport.ExpireAfter
		missedEnough := s.dialect == gravity.Unreal || s.packets-o.seenPacket >= unityExpiry
		if timedOut && missedEnough {
			delete(s.objects, id)
			s.changed = true
		}
	}
}

// complete reports whether the player and the whole level have arrived. Unreal has them in every
// packet. Unity's ids count from 1, so a gap among them shows that a packet was lost.
func (s *partnerScene) complete() bool {
	if !s.hasPlayer {
		return false
	}
	if s.dialect == gravity.Unreal {
		return true
	}
	hasGaps := int64(len(s.objects))+1 < s.highestID // the player has an id too
	gapsMayFill := hasGaps && s.packets-s.lastNewIDPacket < unityGapWait
	return s.packets >= unityCycle && !gapsMayFill
}

// percent estimates how much has arrived, short of 100.
func (s *partnerScene) percent() int { return int(min(99, 100*s.packets/unityCycle)) }

// list returns the objects in any order, in a new slice.
func (s *partnerScene) list() []gravity.Object {
	objects := make([]gravity.Object, 0, len(s.objects))
	for _, o := range s.objects {
		objects = append(objects, o.Object)
	}
	return objects
}
