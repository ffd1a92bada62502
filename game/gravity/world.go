package gravity

import (
	"cmp"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// World is a level's objects, indexed for play. It never changes, so any number of
// games and goroutines may share one.
type World struct {
	objects  []Object
	bitIndex []uint8 // by object: its bit in Shared.Gems or Shared.Broken
	grid     grid
	gemCount int
	starts   [2]fixed.Vec // by launcher
}

// NewWorld indexes a copy of objects. Their order does not matter: peers that hold the
// same objects get the same world.
func NewWorld(objects []Object) (*World, error) {
	if err := CheckObjects(objects); err != nil {
		return nil, err
	}
	w := &World{objects: slices.Clone(objects), bitIndex: make([]uint8, len(objects))}
	slices.SortFunc(w.objects, compareObjects)
	extents := make([]fixed.Box, len(objects))
	var counts [effectCount]int
	for i, o := range w.objects {
		effect := kinds[o.Kind].Effect
		extents[i] = o.Extent()
		w.bitIndex[i] = uint8(counts[effect] % BitsetSize)
		counts[effect]++
	}
	w.grid = newGrid(extents)
	w.gemCount = counts[Rewards]
	w.starts = [2]fixed.Vec{w.findStart(Unity), w.findStart(Unreal)}
	return w, nil
}

// compareObjects orders objects from left to right, and breaks ties by every other field.
func compareObjects(a, b Object) int {
	if a.Box.Min != b.Box.Min {
		return compareVecs(a.Box.Min, b.Box.Min)
	}
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind),
		compareVecs(a.Box.Max, b.Box.Max),
		cmp.Compare(a.Part, b.Part),
		cmp.Compare(a.Facing, b.Facing),
		cmp.Compare(a.Circuit, b.Circuit),
		compareVecs(a.Motion.Travel, b.Motion.Travel),
		cmp.Compare(a.Motion.Period, b.Motion.Period),
		cmp.Compare(a.Motion.Phase, b.Motion.Phase),
	)
}

func compareVecs(a, b fixed.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// findStart returns the launcher's own start, else its partner's, else the first
// checkpoint, else the middle of the world.
func (w *World) findStart(l Launcher) fixed.Vec {
	for _, wanted := range []func(Object) bool{
		func(o Object) bool { return kinds[o.Kind].Effect == Starts && o.Part == l },
		func(o Object) bool { return kinds[o.Kind].Effect == Starts },
		func(o Object) bool { return kinds[o.Kind].Effect == Saves },
	} {
		if i := slices.IndexFunc(w.objects, wanted); i >= 0 {
			return w.objects[i].Box.Centre()
		}
	}
	return w.Bounds().Centre()
}

// Objects returns the world's objects, from left to right. The caller must not change them.
func (w *World) Objects() []Object { return w.objects }

// Bounds returns the box around every object, wherever it moves.
func (w *World) Bounds() fixed.Box { return w.grid.bounds }

// Gems returns how many gems there are to take.
func (w *World) Gems() int { return w.gemCount }

// State is a game in progress, as one peer sees it. It can be copied and compared.
type State struct {
	// Now drives moving objects and crumbles. The caller advances it, once a tick, and
	// pauses them by leaving it alone.
	Now    tick.Count
	Bodies [2]Body // by launcher
	Shared
}

// Start returns the state in which a level begins.
func (w *World) Start() State {
	var s State
	for _, l := range Launchers {
		s.Bodies[l] = Body{Physics: l.Physics(), Pos: w.starts[l], Checkpoint: w.starts[l]}
	}
	return s
}
