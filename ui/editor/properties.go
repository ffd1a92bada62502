package editor

import (
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels"
)

// periodStep is how much one key press changes the period of a motion.
const periodStep = tick.Second / 2

// modifyObjects applies change to the objects in t as one transaction, and keeps the selection.
// It reports whether the transaction succeeded.
func (e *editor) modifyObjects(t target, change func(*gravity.Object)) bool {
	anchor := e.anchor
	ok := e.transact(func(tx *transaction) { tx.modifyObjects(t, change) })
	e.anchor = anchor
	return ok
}

// togglePart switches the part that the brush draws for. With a selection, it instead gives all of
// that to Unreal, or to Unity if none of it is Unity's.
func (e *editor) togglePart() {
	if e.anchor == nil {
		e.selectPart(e.palette.part.Other())
		return
	}
	t := e.currentTarget()
	hasUnity := slices.ContainsFunc(e.objects, func(o gravity.Object) bool {
		return o.Part == gravity.Unity && boxToCells(o.Box).Overlaps(t.area)
	})
	part := gravity.Unity
	if hasUnity {
		part = gravity.Unreal
	}
	if e.modifyObjects(t, func(o *gravity.Object) { o.Part = part }) {
		e.inform("The selection belongs to the %s part.", part.Title())
	}
}

// changeProperty changes a property that only some kinds have. It acts on the selection, or else the
// object under the cursor, or else the brush. It reports false if there is no selection and neither
// of the others has the property.
func (e *editor) changeProperty(hasProperty func(gravity.Spec) bool, change func(*gravity.Object)) bool {
	o, _, found := e.objectAt(e.cursor)
	if e.anchor != nil || (found && hasProperty(o.Kind.Spec())) {
		ok := e.modifyObjects(e.currentTarget(), func(o *gravity.Object) {
			if hasProperty(o.Kind.Spec()) {
				change(o)
			}
		})
		if ok {
			e.copyPropertiesToBrush()
		}
		return true
	}
	b := e.palette.brush()
	if !hasProperty(b.object.Kind.Spec()) {
		return false
	}
	change(&b.object)
	b.fixedFacing = true
	e.inform("%s", e.palette.describeBrush())
	return true
}

// copyPropertiesToBrush makes the brush match the object under the cursor, if they are of one kind.
func (e *editor) copyPropertiesToBrush() {
	b := e.palette.brush()
	if o, _, found := e.objectAt(e.cursor); found && b.drawsObject() && o.Kind == b.object.Kind {
		b.object = o
	}
}

// rotate turns spikes clockwise by a quarter turn.
func (e *editor) rotate() {
	const facings = gravity.Right + 1 // which are numbered anticlockwise
	hasFacing := func(spec gravity.Spec) bool { return spec.HasFacing }
	turn := func(o *gravity.Object) { o.Facing = (o.Facing + facings - 1) % facings }
	if !e.changeProperty(hasFacing, turn) {
		e.inform("Only spikes turn. Put the cursor on one, or pick them in the palette.")
	}
}

// stepCircuitOrPeriod adds steps to a circuit's number, which wraps around, or to a motion's period.
func (e *editor) stepCircuitOrPeriod(steps int) {
	hasEither := func(spec gravity.Spec) bool { return spec.HasCircuit || spec.HasMotion }
	step := func(o *gravity.Object) {
		if o.Kind.Spec().HasCircuit {
			o.Circuit = gravity.Circuit((int(o.Circuit) + steps + gravity.MaxCircuits) % gravity.MaxCircuits)
		} else if o.Motion.Period != 0 {
			period := o.Motion.Period + tick.Count(steps)*periodStep
			o.Motion.Period = max(gravity.MinPeriod, min(period, gravity.MaxPeriod))
		}
	}
	if !e.changeProperty(hasEither, step) {
		e.inform("+ and - change the circuit of a lever, plate, door or bridge, or the time of a trip.")
	}
}

// editObjectSpec lets the user type the spec of the object under the cursor, or else of the brush.
func (e *editor) editObjectSpec() {
	const (
		maxLength = 120 // ample for a kind, a part and a motion
		text      = "A kind and a part, then what suits it: facing left, circuit 2, travel 8,-2 period 4s phase 1s."
	)
	current, t, onObject := e.objectAt(e.cursor)
	if !onObject {
		current = e.palette.objectOf(e.palette.brush())
	}
	e.askText("Settings", text, levels.FormatObjectSpec(current), maxLength, func(spec string) error {
		typed, err := levels.ParseObjectSpec(spec)
		if err != nil {
			return err
		}
		if !onObject {
			e.palette.selectLike(typed)
			return nil
		}
		e.modifyObjects(t, func(o *gravity.Object) {
			typed.Box = o.Box
			*o = typed
		})
		return nil
	})
}
