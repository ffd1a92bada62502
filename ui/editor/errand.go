package editor

import (
	"image"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// errand is a command that waits for the user to choose a place.
type errand struct {
	prompt  string
	verb    string // what choosing does
	preview func(scene.Camera)
	// finish acts at the cursor, and reports whether the errand is over.
	finish func() bool
	// places, if there are any, are where Tab goes.
	places []image.Point
}

func (e *editor) finishErrand() {
	if e.errand.finish() {
		e.errand = nil
	}
}

func (e *editor) nextPlace() {
	if places := e.errand.places; len(places) > 0 {
		e.jumpTo(places[(slices.Index(places, e.cursor)+1)%len(places)])
	}
}

func (e *editor) move() { e.lift(true) }
func (e *editor) copy() { e.lift(false) }

func (e *editor) lift(moving bool) {
	if e.anchor == nil && !e.occupied(e.cursor) {
		e.say("Put the cursor on something, or mark a box with v.")
		return
	}
	e.carry(e.subject(), e.cursor, moving)
}

// carry takes t along with the cursor, by one of its cells. A copy can be dropped many times.
func (e *editor) carry(t target, heldAt image.Point, moving bool) {
	source, grip := e.sheet, heldAt.Sub(t.area.Min)
	e.anchor, e.errand = nil, &errand{prompt: "Put down as many copies as you like.", verb: "drop"}
	if moving {
		e.errand.prompt = "Take it to its new place."
	}
	e.errand.preview = func(c scene.Camera) {
		if moving {
			c.Fill(onScreen(c, t.area), c.Glyph('.', '·'), canvas.Dim.Style())
		}
		drawCarried(c, source, t.area, e.cursor.Sub(grip))
	}
	e.errand.finish = func() bool {
		return e.change(func(p *pen) {
			if moving {
				p.erase(t)
			}
			p.paste(source, t, e.cursor.Sub(grip))
		}) && moving
	}
}

// drawCarried draws an area of source with its corner at another cell.
func drawCarried(c scene.Camera, source *sheet, area image.Rectangle, corner image.Point) {
	moved := scene.Camera{Canvas: canvas.New(c.Width, c.Height), Origin: c.Origin.Sub(corner.Sub(area.Min).Mul(c.Zoom)), Zoom: c.Zoom}
	moved.Unicode = c.Unicode
	source.paint(moved)
	for at := range cellsIn(onScreen(moved, area).Intersect(c.Bounds())) {
		if cell := moved.At(at.X, at.Y); !cell.IsBackground() {
			c.Row(at.Y)[at.X] = cell
		} else if c.At(at.X, at.Y).IsBackground() {
			c.Set(at.X, at.Y, c.Glyph('.', '·'), canvas.Cyan.Style())
		}
	}
}

// link starts to wire the object under the cursor to another, or to set its path.
func (e *editor) link() {
	o, where, found := e.objectAt(e.cursor)
	switch e.anchor = nil; {
	case found && o.Kind.Spec().HasCircuit:
		e.wire(o)
	case found && o.Kind.Spec().HasMotion:
		e.route(o, where)
	default:
		e.say("Put the cursor on a lever, plate, door or bridge to link it, or on a mover to set its path.")
	}
}

// wire puts the object that the user chooses on the circuit of first.
func (e *editor) wire(first gravity.Object) {
	wanted := "the lever or plate that works this " + first.Kind.String()
	if isSwitch(first.Kind) {
		wanted = "the door or bridge that this " + first.Kind.String() + " works"
	}
	e.errand = &errand{prompt: "Choose " + wanted + ".", verb: "link"}
	for _, o := range e.objects {
		if o.Kind.Spec().HasCircuit && isSwitch(o.Kind) != isSwitch(first.Kind) {
			e.errand.places = append(e.errand.places, cellsOf(o.Box).Min)
		}
	}
	e.errand.preview = func(c scene.Camera) {
		scene.Line(c, first.Box.Centre(), boxOf(areaAt(e.cursor, oneCell)).Centre(), canvas.Cyan.Bold())
	}
	e.errand.finish = func() bool {
		second, where, found := e.objectAt(e.cursor)
		if !found || !second.Kind.Spec().HasCircuit || second == first {
			e.warn("That is not %s.", wanted)
			return false
		}
		if e.retouch(where, func(o *gravity.Object) { o.Circuit = first.Circuit }) {
			e.say("The %s and the %s are on circuit %d.", first.Kind, second.Kind, first.Circuit+1)
		}
		return true
	}
}

// route lets the user choose where a mover turns round.
func (e *editor) route(mover gravity.Object, where target) {
	from := e.cursor
	planned := func() gravity.Object {
		o := mover
		o.Motion = motionTo(distance(e.cursor.Sub(from)), mover.Motion)
		return o
	}
	e.errand = &errand{
		prompt: "Choose where the " + mover.Kind.String() + " turns round, or its own place to keep it still.", verb: "set path",
		preview: func(c scene.Camera) { scene.Path(c, planned()) },
		finish: func() bool {
			motion := planned().Motion
			done := e.retouch(where, func(o *gravity.Object) { o.Motion = motion })
			if done {
				e.jumpTo(from)
			}
			return done
		},
	}
}

// motionTo returns a motion over a new way, at about the speed of the old one.
func motionTo(travel fixed.Vec, old gravity.Motion) gravity.Motion {
	if travel == (fixed.Vec{}) {
		return gravity.Motion{}
	}
	if old.Travel == (fixed.Vec{}) {
		old = firstMotion
	}
	steps := float64(old.Period) * travel.Len().Float() / old.Travel.Len().Float() / float64(periodStep)
	period := tick.Count(min(steps+0.5, float64(gravity.MaxPeriod/periodStep))) * periodStep
	return gravity.Motion{Travel: travel, Period: max(period, gravity.MinPeriod), Phase: old.Phase}
}
