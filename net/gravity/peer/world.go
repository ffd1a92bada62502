package peer

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
)

// buildWorld makes the world once both parts are here, and otherwise does nothing. An attempt from
// before is kept if it was in the same world. It returns an error only once for a transfer.
func (s *session) buildWorld() error {
	t := &s.transfer
	bothPartsHere := t.out != nil && t.in != nil && t.in.complete()
	if !bothPartsHere || t.world != nil || t.unusable {
		return nil
	}
	hostObjects, guestObjects := t.out.objects, t.in.objects
	if s.view.Role == model.Joined {
		hostObjects, guestObjects = guestObjects, hostObjects
	}
	world, err := gravity.NewWorld(union(hostObjects, withoutDuplicateStarts(guestObjects, hostObjects)))
	if err != nil {
		t.unusable = true
		return err
	}
	t.world = world
	if s.attempt == nil {
		return nil
	}
	if slices.Equal(s.attempt.world.Objects(), world.Objects()) {
		s.view.World = s.attempt.world // endPairing may have left only our part in the view
	} else {
		s.endAttempt()
	}
	return nil
}

// union returns the host's objects, and then in any order those of the guest that are not among them.
func union(hostObjects, guestObjects []gravity.Object) []gravity.Object {
	added := make(map[gravity.Object]bool, len(guestObjects))
	for _, o := range guestObjects {
		added[o] = true
	}
	for _, o := range hostObjects {
		delete(added, o)
	}
	return slices.AppendSeq(slices.Clip(hostObjects), maps.Keys(added))
}

// withoutDuplicateStarts returns extra without its starts for the launchers that level has a start for.
func withoutDuplicateStarts(extra, level []gravity.Object) []gravity.Object {
	var hasStart [2]bool // by launcher
	for _, o := range level {
		if o.Kind == gravity.Player {
			hasStart[o.Part] = true
		}
	}
	isDuplicate := func(o gravity.Object) bool { return o.Kind == gravity.Player && hasStart[o.Part] }
	return slices.DeleteFunc(slices.Clone(extra), isDuplicate)
}

// partOf returns the objects that belong to a launcher, in a new slice.
func partOf(objects []gravity.Object, l gravity.Launcher) []gravity.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o gravity.Object) bool { return o.Part != l })
}

// partDigest returns the value of epochSetup.Part for a guest's part of a level.
func partDigest(part []gravity.Object) string {
	hash := sha256.New()
	_ = binary.Write(hash, binary.LittleEndian, part) // cannot fail: objects have a fixed size
	return shortHash(hash.Sum(nil))
}
