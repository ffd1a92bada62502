package peer

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// Unity sends each object in one packet of a hundred, and one packet a frame at whatever
// frame rate it has. So what it has sent is judged by packets, and not by time.
const (
	unitySweep = 100
	// unityGapWait is the packets without a new id after which missing ids are taken to be unused.
	unityGapWait = 4 * unitySweep
	// unityExpiry is the packets that an object must be missing from, so that loss does not remove it.
	unityExpiry = 10 * unitySweep

	// stillDistance is how far a player can drift and still count as standing.
	stillDistance = fixed.One / 16
)

// classicScene is what an original client has sent: its level and its player.
type classicScene struct {
	dialect gravity.Launcher
	objects map[int64]sceneObject // by id, without its sign
	changed bool                  // set when objects change, for the user to clear

	now        tick.Count // ticks in which the client was not lost
	packets    int64
	highestID  int64
	lastNewAt  int64 // the packet that last brought a new id
	located    bool  // the player has been seen
	player     fixed.Vec
	stillAt    fixed.Vec
	stillSince tick.Count
}

type sceneObject struct {
	gravity.Object
	heardAt     tick.Count
	heardPacket int64
}

func newClassicScene(dialect gravity.Launcher) classicScene {
	return classicScene{dialect: dialect, objects: map[int64]sceneObject{}}
}

// add takes in one packet's objects, and returns how many it skipped. A packet that is not
// current is one that was overtaken, and moves nothing.
func (s *classicScene) add(things []thing, current bool) (skipped int64) {
	s.packets++
	for _, t := range things {
		s.highestID = max(s.highestID, t.number)
		old, known := s.objects[t.number]
		switch {
		case t.Kind == gravity.Player:
			if current {
				s.movePlayer(t.Box.Centre())
			}
		case !t.Kind.Spec().Classic || !known && len(s.objects) == MaxClassicObjects:
			skipped++
		case current || !known:
			s.objects[t.number] = sceneObject{t.Object, s.now, s.packets}
			s.changed = s.changed || t.Object != old.Object
			if !known {
				s.lastNewAt = s.packets
			}
		}
	}
	return skipped
}

func (s *classicScene) movePlayer(to fixed.Vec) {
	s.player = to
	s.located = true
	if to.Sub(s.stillAt).Len() > stillDistance {
		s.stillAt = to
		s.stillSince = s.now
	}
}

// stillFor returns how long the player has stood where it is.
func (s *classicScene) stillFor() tick.Count { return s.now - s.stillSince }

// tick lets time pass, and removes the objects that the client no longer sends.
func (s *classicScene) tick() {
	s.now++
	if s.now%heartbeat != 0 {
		return
	}
	for id, o := range s.objects {
		if s.now-o.heardAt >= expireAfter && (s.dialect == gravity.Unreal || s.packets-o.heardPacket >= unityExpiry) {
			delete(s.objects, id)
			s.changed = true
		}
	}
}

// complete reports whether the player and the whole level have arrived. Unreal has them in every
// packet. Unity's ids count from 1, so a gap among them shows that a packet was lost.
func (s *classicScene) complete() bool {
	if !s.located || s.dialect == gravity.Unreal {
		return s.located
	}
	hasGaps := int64(len(s.objects))+1 < s.highestID // the player has an id too
	return s.packets >= unitySweep && (!hasGaps || s.packets-s.lastNewAt >= unityGapWait)
}

// percent estimates how much has arrived, short of 100.
func (s *classicScene) percent() int { return int(min(99, 100*s.packets/unitySweep)) }

// list returns the objects in any order, in a new slice.
func (s *classicScene) list() []gravity.Object {
	objects := make([]gravity.Object, 0, len(s.objects))
	for _, o := range s.objects {
		objects = append(objects, o.Object)
	}
	return objects
}
