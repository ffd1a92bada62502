package editor

import (
	"image"
	"slices"

	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/levels"
)

// periodStep is how much one key changes the time of a trip.
const periodStep = tick.Second / 2

// footprint returns what drawing would cover: the selection, or one dab at the cursor.
// A tall dab stands on a floor and does not cut into it.
func (e *editor) footprint() image.Rectangle {
	b := e.palette.brush()
	if e.anchor != nil && !b.single {
		return span(*e.anchor, e.cursor)
	}
	for below := 1; below < b.size.Y; below++ {
		if e.isWall(e.cursor.Add(image.Pt(0, below))) {
			return areaAt(e.cursor.Sub(image.Pt(0, b.size.Y-below)), b.size)
		}
	}
	return areaAt(e.cursor, b.size)
}

// facingFor returns the way that spikes in area point: away from the wall that they lean on.
func (s *sheet) facingFor(area image.Rectangle) gravity.Facing {
	middle := area.Min.Add(area.Size().Div(2))
	behind := [...]image.Point{
		gravity.Up: {middle.X, area.Max.Y}, gravity.Down: {middle.X, area.Min.Y - 1},
		gravity.Left: {area.Max.X, middle.Y}, gravity.Right: {area.Min.X - 1, middle.Y},
	}
	order := []gravity.Facing{gravity.Up, gravity.Down, gravity.Left, gravity.Right}
	if area.Dy() > 1 {
		slices.Reverse(order)
	}
	return order[max(0, slices.IndexFunc(order, func(f gravity.Facing) bool { return s.isWall(behind[f]) }))]
}

// subject returns the selection, or else what is under the cursor.
func (e *editor) subject() target {
	if e.anchor == nil {
		return e.thingAt(e.cursor)
	}
	area := span(*e.anchor, e.cursor)
	if thing := e.thingAt(e.cursor); thing.area == area {
		return thing
	}
	return target{area: area}
}

func (e *editor) selectArea(area image.Rectangle) {
	e.anchor, e.cursor = new(area.Max.Sub(oneCell)), area.Min
}

func (e *editor) toggleBox() {
	if e.anchor != nil {
		e.anchor = nil
		return
	}
	e.anchor = new(e.cursor)
}

// selectMore selects the object under the cursor, or if there is a selection, everything.
func (e *editor) selectMore() {
	if _, where, found := e.objectAt(e.cursor); found && e.anchor == nil {
		e.selectArea(where.area)
	} else if !e.extent.Empty() {
		e.selectArea(e.extent)
	}
	e.jumpTo(e.cursor)
}

func (e *editor) fill() {
	e.apply((*pen).fill)
}

func (e *editor) border() {
	if e.anchor == nil {
		e.say("First mark a box: press v and move to its other corner.")
		return
	}
	e.apply(func(p *pen, area image.Rectangle, symbol rune) { p.outline(area, e.palette.dab, symbol) })
}

// apply draws a shape over the footprint with the chosen brush.
func (e *editor) apply(shape func(p *pen, area image.Rectangle, symbol rune)) {
	b, area := e.palette.brush(), e.footprint()
	if b.object.Kind.Spec().HasFacing && !b.aimed {
		b.object.Facing = e.facingFor(area)
	}
	e.change(func(p *pen) {
		symbol := b.symbol
		if symbol == 0 {
			symbol = p.symbol(e.palette.objectOf(b))
		}
		if b.single {
			p.eraseAll(symbol)
		}
		if b.erases() {
			p.eraseLoose(target{area: area})
			shape(p, area.Intersect(target{area: e.extent}.cells()), symbol)
			return
		}
		shape(p, p.makeRoom(area), symbol)
	})
	e.anchor = nil
}

// erase removes the subject. Of a wall in the grid, which may be long, it takes one dab.
func (e *editor) erase() {
	t := e.subject()
	if e.anchor == nil && t.only == nil && e.isWall(e.cursor) {
		t.area = t.area.Intersect(areaAt(e.cursor, e.palette.dab))
	}
	e.change(func(p *pen) { p.erase(t) })
	e.anchor = nil
}

// pickUp makes the brush like what is under the cursor.
func (e *editor) pickUp() {
	if o, _, found := e.objectAt(e.cursor); found {
		e.palette.load(o)
		e.say("Now drawing %s", e.describeBrush())
		return
	}
	for i, b := range e.palette.brushes {
		if b.symbol == e.symbolAt(e.cursor) {
			e.choose(i)
		}
	}
}

// swapPart draws for the other part from now on. With a selection, it hands that over instead.
func (e *editor) swapPart() {
	if e.anchor == nil {
		e.choosePart(e.palette.part.Other())
		return
	}
	t, part := e.subject(), gravity.Unity
	for _, o := range e.objects {
		if o.Part == gravity.Unity && cellsOf(o.Box).Overlaps(t.area) {
			part = gravity.Unreal
		}
	}
	if e.retouch(t, func(o *gravity.Object) { o.Part = part }) {
		e.say("The selection belongs to the %s part.", part.Title())
	}
}

func (e *editor) choosePart(part gravity.Launcher) {
	e.palette.part = part
	e.say("Drawing for the %s part. To hand over what is drawn, select it and press o.", part.Title())
}

// retouch changes the objects in t, and keeps the selection.
func (e *editor) retouch(t target, change func(*gravity.Object)) bool {
	anchor := e.anchor
	defer func() { e.anchor = anchor }()
	return e.change(func(p *pen) { p.retouch(t, change) })
}

// adjust changes a setting of the selection, or of the object under the cursor, or failing
// those of the brush. It reports false if none of them has the setting.
func (e *editor) adjust(has func(gravity.Spec) bool, change func(*gravity.Object)) bool {
	b := e.palette.brush()
	o, _, found := e.objectAt(e.cursor)
	switch {
	case e.anchor != nil || found && has(o.Kind.Spec()):
		done := e.retouch(e.subject(), func(o *gravity.Object) {
			if has(o.Kind.Spec()) {
				change(o)
			}
		})
		if o, _, found = e.objectAt(e.cursor); done && found && b.symbol == 0 && o.Kind == b.object.Kind {
			b.object = o
		}
	case has(b.object.Kind.Spec()):
		change(&b.object)
		b.aimed = true
		e.say("%s", e.describeBrush())
	default:
		return false
	}
	return true
}

func (e *editor) turn() {
	const quarters = gravity.Right + 1
	if !e.adjust(func(s gravity.Spec) bool { return s.HasFacing }, func(o *gravity.Object) { o.Facing = (o.Facing + quarters - 1) % quarters }) {
		e.say("Only spikes turn. Put the cursor on one, or pick them in the palette.")
	}
}

// step counts a circuit up or down, or makes a trip longer or shorter.
func (e *editor) step(by int) {
	stepped := e.adjust(func(s gravity.Spec) bool { return s.HasCircuit || s.HasMotion }, func(o *gravity.Object) {
		if o.Kind.Spec().HasCircuit {
			o.Circuit = gravity.Circuit((int(o.Circuit) + by + gravity.MaxCircuits) % gravity.MaxCircuits)
		} else if o.Motion.Period != 0 {
			o.Motion.Period = max(gravity.MinPeriod, min(o.Motion.Period+tick.Count(by)*periodStep, gravity.MaxPeriod))
		}
	})
	if !stepped {
		e.say("+ and - change the circuit of a lever, plate, door or bridge, or the time of a trip.")
	}
}

// longestPhrase is ample for a kind, a part and a motion.
const longestPhrase = 120

// editPhrase lets the user type the settings of the object under the cursor, or else of the brush.
func (e *editor) editPhrase() {
	o, where, found := e.objectAt(e.cursor)
	if !found {
		o = e.palette.objectOf(e.palette.brush())
	}
	const about = "A kind and a part, then what suits it: facing left, circuit 2, travel 8,-2 period 4s phase 1s."
	e.askText("Settings", about, levels.FormatObjectSpec(o), longestPhrase, func(words string) error {
		typed, err := levels.ParseObjectSpec(words)
		switch {
		case err != nil:
		case found:
			e.retouch(where, func(o *gravity.Object) {
				typed.Box = o.Box
				*o = typed
			})
		default:
			e.palette.load(typed)
		}
		return err
	})
}

func (e *editor) editHeader(title, about, key string, limit int) {
	e.askText(title, about, e.doc.Header(key), limit, func(value string) error {
		e.change(func(p *pen) { p.doc.SetHeader(key, value) })
		return nil
	})
}

// nextFault shows the faults in turn, and goes to each that has a place.
func (e *editor) nextFault() {
	if len(e.faults) == 0 {
		e.say("There are no faults.")
		return
	}
	e.faultShown = e.faultShown%len(e.faults) + 1
	fault := e.faults[e.faultShown-1]
	e.warn("Fault %d of %d: %s", e.faultShown, len(e.faults), fault.Message)
	if x, y, inMap := e.doc.CellOf(fault); inMap {
		e.anchor = nil
		e.jumpTo(image.Pt(x, y))
	} else if e.doc.InHeader(fault) && !e.file.packet {
		e.warn("%s (line %d of the file)", e.notice.text, fault.Line)
	}
}
