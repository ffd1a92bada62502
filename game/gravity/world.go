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
	objects []Object
	marks   []uint8 // by object: its place among the gems, or among the panes
	grid    grid
	gems    int
	starts  [2]fixed.Vec
}

// NewWorld indexes a copy of objects. Their order does not matter: peers that hold the
// same objects get the same world.
func NewWorld(objects []Object) (*World, error) {
	if err := CheckObjects(objects); err != nil {
		return nil, err
	}
	w := &World{objects: slices.Clone(objects), marks: make([]uint8, len(objects))}
	slices.SortFunc(w.objects, compareObjects)
	reaches := make([]fixed.Box, len(objects))
	var counts [Rewards + 1]int
	for i, o := range w.objects {
		effect := kinds[o.Kind].Effect
		reaches[i], w.marks[i] = o.Extent(), uint8(counts[effect]%BitsetSize)
		counts[effect]++
	}
	w.grid, w.gems = newGrid(reaches), counts[Rewards]
	w.starts = [2]fixed.Vec{w.findStart(Unity), w.findStart(Unreal)}
	return w, nil
}

func compareObjects(a, b Object) int {
	if a.Box.Min != b.Box.Min {
		return compareVecs(a.Box.Min, b.Box.Min)
	}
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind), compareVecs(a.Box.Max, b.Box.Max), cmp.Compare(a.Part, b.Part),
		cmp.Compare(a.Facing, b.Facing), cmp.Compare(a.Circuit, b.Circuit),
		compareVecs(a.Motion.Travel, b.Motion.Travel),
		cmp.Compare(a.Motion.Period, b.Motion.Period), cmp.Compare(a.Motion.Phase, b.Motion.Phase),
	)
}

func compareVecs(a, b fixed.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// findStart takes the launcher's own start, else its partner's, else the first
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
func (w *World) Gems() int { return w.gems }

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

// Advance plays one tick of a game whose bodies are both steered from here.
func (w *World) Advance(s *State, inputs [2]Input) {
	for _, l := range Launchers {
		w.Step(s, l, inputs[l])
	}
	s.Now++
}

// Status is how an object stands at the moment.
type Status uint8

// The statuses.
const (
	Idle   Status = iota // as it is placed; a door is shut and a bridge is out
	Active               // a lever or plate is on, a crumble is going, a checkpoint or goal is somebody's
	Gone                 // open, withdrawn, crumbled, shattered or taken; also a start, which is only a place
)

// ObjectView is an object as it is now: Box is where it has moved to.
type ObjectView struct {
	Object
	Status Status
	Owners [2]bool // by launcher: this is its checkpoint, or it has reached this goal
}

// Visit shows see every object that overlaps area, once each, and allocates nothing.
func (w *World) Visit(s *State, area fixed.Box, see func(ObjectView)) {
	w.grid.each(area, func(i int32) {
		sight := ObjectView{Object: w.objects[i], Status: w.status(s, i)}
		sight.Box = sight.Box.Move(sight.Motion.Offset(s.Now))
		if !sight.Box.Overlaps(area) {
			return
		}
		if kinds[sight.Kind].Effect != Blocks {
			sight.allowFor(s)
		}
		see(sight)
	})
}

// allowFor adds what the bodies make of an object.
func (sight *ObjectView) allowFor(s *State) {
	for _, l := range Launchers {
		switch b := &s.Bodies[l]; kinds[sight.Kind].Effect {
		case Opens, Extends, Crumbles:
			if b.Box().Overlaps(sight.Box) {
				sight.Status = Gone // nothing closes on a body
			}
		case Saves:
			sight.Owners[l] = fixed.BoxAt(b.Checkpoint, BodySize).Overlaps(sight.Box)
		case Finishes:
			sight.Owners[l] = s.Arrived[l]
		default:
		}
	}
	if sight.Owners[Unity] || sight.Owners[Unreal] {
		sight.Status = Active
	}
}

// status returns what the shared state makes of object i.
func (w *World) status(s *State, i int32) Status {
	o := &w.objects[i]
	when := func(condition bool, status Status) Status {
		if condition {
			return status
		}
		return Idle
	}
	switch kinds[o.Kind].Effect {
	case Opens:
		return when(s.ActiveCircuits().Has(o.Circuit), Gone)
	case Extends:
		return when(!s.ActiveCircuits().Has(o.Circuit), Gone)
	case Crumbles:
		return s.crumble(i+1, s.Now)
	case Shatters:
		return when(s.Broken.Has(w.marks[i]), Gone)
	case Rewards:
		return when(s.Gems.Has(w.marks[i]), Gone)
	case Latches:
		return when(s.Levers.Has(o.Circuit), Active)
	case Presses:
		return when(s.ActiveCircuits().Has(o.Circuit), Active)
	case Starts:
		return Gone
	default:
		return Idle
	}
}
