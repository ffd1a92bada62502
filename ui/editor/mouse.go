package editor

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"
)

// button is a part of the screen that can be clicked.
type button struct {
	area  image.Rectangle
	click func()
}

// drag is what a held mouse button is doing.
type drag struct {
	held    bool
	move    func(at image.Point) // at is on screen
	release func()
}

var wheels = map[tcell.ButtonMask]image.Point{
	tcell.WheelUp: {Y: -1}, tcell.WheelDown: {Y: 1}, tcell.WheelLeft: {X: -1}, tcell.WheelRight: {X: 1},
}

func (e *editor) point(mouse *tcell.EventMouse) {
	at := image.Pt(mouse.Position())
	switch way, isWheel := wheels[mouse.Buttons()]; {
	case isWheel:
		e.roll(way, mouse.Modifiers() != tcell.ModNone)
	case mouse.Buttons() == tcell.ButtonNone:
		ended := e.drag
		if e.drag = (drag{}); ended.release != nil {
			ended.release()
		}
	case !e.drag.held:
		e.notice = notice{}
		e.click(at, mouse.Buttons() != tcell.ButtonPrimary || mouse.Modifiers() != tcell.ModNone)
		e.drag.held = true
	case e.drag.move != nil:
		e.drag.move(at)
	}
}

// roll scrolls by a notch of the wheel: sideways if asked, or if the map has nothing above or below.
func (e *editor) roll(way image.Point, sideways bool) {
	seen := e.view.cells()
	if way.Y != 0 && (sideways || seen.Min.Y <= e.extent.Min.Y && e.extent.Max.Y <= seen.Max.Y) {
		way = image.Pt(way.Y, 0)
	}
	if e.dialog == nil && !e.helping {
		e.scroll(image.Pt(way.X*stride.X, way.Y*stride.Y/2))
	}
}

// click starts what a press of a button does. The other button, or a modifier, selects.
func (e *editor) click(at image.Point, selects bool) {
	helping := e.helping
	e.helping = false
	if i := slices.IndexFunc(e.buttons, func(b button) bool { return at.In(b.area) }); i >= 0 {
		e.buttons[i].click()
		return
	}
	if helping || e.dialog != nil || e.view.zoom == 0 {
		return
	}
	if e.grabScrollBar(at) || !at.In(e.view.frame) {
		return
	}
	cell := nearest(e.view.cellAt(at), e.reach())
	selected := e.anchor != nil && cell.In(span(*e.anchor, e.cursor))
	switch {
	case selects:
		e.errand = nil
		e.dragBox(cell, e.selectIfClicked)
	case e.errand != nil:
		e.dragErrand(cell)
	case selected:
		e.carry(e.subject(), cell, true)
		e.dragErrand(cell)
	case e.anchor != nil:
		e.anchor, e.cursor = nil, cell
	default:
		e.dragBox(cell, e.fill)
	}
}

// dragBox marks a box from a cell for as long as the button is held.
func (e *editor) dragBox(from image.Point, release func()) {
	e.anchor, e.cursor, e.drag.release = nil, from, release
	e.drag.move = func(at image.Point) {
		if e.follow(at); e.cursor != from {
			e.anchor = &from
		}
	}
}

func (e *editor) dragErrand(from image.Point) {
	e.cursor, e.drag.move, e.drag.release = from, e.follow, e.finishErrand
}

// follow keeps the cursor under the pointer, and scrolls when that leaves the view.
func (e *editor) follow(at image.Point) {
	e.cursor = nearest(e.view.cellAt(at), e.reach())
	e.view.reveal(e.cursor, image.Point{})
}

// selectIfClicked selects what is under the cursor, unless a drag has marked a box.
func (e *editor) selectIfClicked() {
	if e.anchor != nil {
		return
	}
	if _, where, found := e.objectAt(e.cursor); found {
		e.selectArea(where.area)
	} else if e.occupied(e.cursor) {
		e.toggleBox()
	}
}

// grabScrollBar starts to drag the view if at is on the rule below it or the one to its left.
func (e *editor) grabScrollBar(at image.Point) bool {
	frame := e.view.frame
	var axis image.Point
	switch {
	case at.Y == frame.Max.Y && at.X >= frame.Min.X:
		axis.X = 1
	case at.X == frame.Min.X-1 && at.Y >= frame.Min.Y && at.Y < frame.Max.Y:
		axis.Y = 1
	default:
		return false
	}
	e.drag.move = func(at image.Point) {
		along, seen := at.Sub(frame.Min), e.view.cells()
		wanted := e.extent.Min.Add(image.Pt(along.X*e.extent.Dx()/frame.Dx(), along.Y*e.extent.Dy()/frame.Dy()))
		step := wanted.Sub(seen.Min.Add(seen.Size().Div(2)))
		e.scroll(image.Pt(step.X*axis.X, step.Y*axis.Y))
	}
	e.drag.move(at)
	return true
}
