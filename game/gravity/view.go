package gravity

import "flipfire/game/fixed"

// Status is the present condition of an object.
type Status uint8

// The statuses.
const (
	Idle   Status = iota // as it is placed; a door is shut and a bridge is solid
	Active               // a lever or plate is on, a crumble is about to go, a checkpoint or goal has an owner
	Gone                 // open, withdrawn, crumbled, shattered or taken; also a start, which is only a position
)

// ObjectView is an object as it is now: Box is where it has moved to.
type ObjectView struct {
	Object
	Status Status
	Owners [2]bool // by launcher: this is its checkpoint, or it has reached this goal
}

// Visit calls visit once for every object that overlaps area. It allocates nothing.
func (w *World) Visit(s *State, area fixed.Box, visit func(ObjectView)) {
	w.grid.eachOverlapping(area, func(i int32) {
		view := ObjectView{Object: w.objects[i], Status: w.status(s, i)}
		view.Box = view.Box.Move(view.Motion.Offset(s.Now))
		if !view.Box.Overlaps(area) {
			return
		}
		if kinds[view.Kind].Effect != Blocks {
			view.applyBodies(s)
		}
		visit(view)
	})
}

// applyBodies sets the parts of the view that depend on the bodies.
func (view *ObjectView) applyBodies(s *State) {
	for _, l := range Launchers {
		b := &s.Bodies[l]
		switch kinds[view.Kind].Effect {
		case Opens, Extends, Crumbles:
			if b.Box().Overlaps(view.Box) {
				view.Status = Gone // nothing closes on a body
			}
		case Saves:
			view.Owners[l] = fixed.BoxAt(b.Checkpoint, BodySize).Overlaps(view.Box)
		case Finishes:
			view.Owners[l] = s.Arrived[l]
		}
	}
	if view.Owners[Unity] || view.Owners[Unreal] {
		view.Status = Active
	}
}

// status returns the status of object i as far as the shared state decides it.
func (w *World) status(s *State, i int32) Status {
	o := &w.objects[i]
	switch kinds[o.Kind].Effect {
	case Opens:
		return statusIf(Gone, s.ActiveCircuits().Has(o.Circuit))
	case Extends:
		return statusIf(Gone, !s.ActiveCircuits().Has(o.Circuit))
	case Crumbles:
		return s.crumbleStatus(i+1, s.Now)
	case Shatters:
		return statusIf(Gone, s.Broken.Has(w.bitIndex[i]))
	case Rewards:
		return statusIf(Gone, s.Gems.Has(w.bitIndex[i]))
	case Latches:
		return statusIf(Active, s.Levers.Has(o.Circuit))
	case Presses:
		return statusIf(Active, s.ActiveCircuits().Has(o.Circuit))
	case Starts:
		return Gone
	default:
		return Idle
	}
}

// statusIf returns status if condition holds, and else Idle.
func statusIf(status Status, condition bool) Status {
	if condition {
		return status
	}
	return Idle
}
