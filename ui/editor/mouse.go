package editor

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"
)

// button is a clickable area of the screen.
type button struct {
	area    image.Rectangle
	onClick func()
}

// addButton makes an area clickable until the next frame.
func (e *editor) addButton(area image.Rectangle, onClick func()) {
	e.buttons = append(e.buttons, button{area, onClick})
}

// drag is the state of a held mouse button. Either callback may be nil.
type drag struct {
	held      bool
	onMove    func(pointer image.Point) // in screen coordinates
	onRelease func()
}

var wheelDirections = map[tcell.ButtonMask]image.Point{
	tcell.WheelUp: {Y: -1}, tcell.WheelDown: {Y: 1}, tcell.WheelLeft: {X: -1}, tcell.WheelRight: {X: 1},
}

// wheelStep is how far one notch of the wheel scrolls.
var wheelStep = image.Pt(8, 2)

func (e *editor) handleMouse(mouse *tcell.EventMouse) {
	pointer := image.Pt(mouse.Position())
	hasModifier := mouse.Modifiers() != tcell.ModNone
	direction, isWheel := wheelDirections[mouse.Buttons()]
	switch {
	case isWheel:
		e.handleWheel(direction, hasModifier)
	case mouse.Buttons() == tcell.ButtonNone:
		onRelease := e.drag.onRelease
		e.drag = drag{}
		if onRelease != nil {
			onRelease()
		}
	case !e.drag.held:
		e.message = message{}
		selecting := mouse.Buttons() != tcell.ButtonPrimary || hasModifier
		e.handleMouseDown(pointer, selecting)
		e.drag.held = true
	case e.drag.onMove != nil:
		e.drag.onMove(pointer)
	}
}

// handleWheel scrolls by one notch. A vertical notch scrolls sideways if the caller asks for that,
// or if the whole height of the map is in view.
func (e *editor) handleWheel(direction image.Point, sideways bool) {
	if e.dialog != nil || e.showingHelp {
		return
	}
	visible := e.view.visibleCells()
	heightFits := visible.Min.Y <= e.extent.Min.Y && e.extent.Max.Y <= visible.Max.Y
	if direction.Y != 0 && (sideways || heightFits) {
		direction = image.Pt(direction.Y, 0)
	}
	e.scroll(mulPoints(direction, wheelStep))
}

// handleMouseDown clicks a button or starts a drag. On the map, the drag draws unless selecting is set.
func (e *editor) handleMouseDown(pointer image.Point, selecting bool) {
	wasShowingHelp := e.showingHelp
	e.showingHelp = false
	if i := slices.IndexFunc(e.buttons, func(b button) bool { return pointer.In(b.area) }); i >= 0 {
		e.buttons[i].onClick()
		return
	}
	mapIsShown := !wasShowingHelp && e.dialog == nil && e.view.zoom != 0
	if !mapIsShown {
		return
	}
	if axis, found := e.view.scrollBarAt(pointer); found {
		e.dragScrollBar(pointer, axis)
		return
	}
	if !pointer.In(e.view.frame) {
		return
	}
	cell := e.cellUnder(pointer)
	switch {
	case selecting:
		e.placement = nil
		e.dragSelection(cell, e.selectClickedObject)
	case e.placement != nil:
		e.dragPlacement(cell)
	case e.anchor != nil && cell.In(e.selection()):
		e.startPaste(e.currentTarget(), cell, moveMode)
		e.dragPlacement(cell)
	case e.anchor != nil:
		e.anchor = nil
		e.cursor = cell
	default:
		e.dragSelection(cell, e.fill)
	}
}

// cellUnder returns the cell nearest to the pointer that the cursor may be on.
func (e *editor) cellUnder(pointer image.Point) image.Point {
	return clampTo(e.view.cellAt(pointer), e.cursorBounds())
}

// dragSelection selects from start to the pointer while the button is held. There is no selection
// until the pointer leaves start.
func (e *editor) dragSelection(start image.Point, onRelease func()) {
	e.anchor = nil
	e.cursor = start
	e.drag.onRelease = onRelease
	e.drag.onMove = func(pointer image.Point) {
		e.followPointer(pointer)
		if e.cursor != start {
			e.anchor = &start
		}
	}
}

// dragPlacement confirms the placement where the button is released.
func (e *editor) dragPlacement(start image.Point) {
	e.cursor = start
	e.drag.onMove = e.followPointer
	e.drag.onRelease = e.confirmPlacement
}

// followPointer keeps the cursor under the pointer, and scrolls when the pointer leaves the view.
func (e *editor) followPointer(pointer image.Point) {
	e.cursor = e.cellUnder(pointer)
	e.view.scrollIntoView(e.cursor, image.Point{})
}

// selectClickedObject selects what is under the cursor, unless a drag has already made a selection.
func (e *editor) selectClickedObject() {
	if e.anchor != nil {
		return
	}
	if _, t, found := e.objectAt(e.cursor); found {
		e.selectArea(t.area)
	} else if e.occupied(e.cursor) {
		e.toggleSelection()
	}
}

// scrollBarAt returns the unit vector along the scroll bar under the pointer, if there is one.
func (v view) scrollBarAt(pointer image.Point) (axis image.Point, found bool) {
	switch {
	case pointer.Y == v.frame.Max.Y && pointer.X >= v.frame.Min.X:
		return image.Pt(1, 0), true
	case pointer.X == v.frame.Min.X-1 && pointer.Y >= v.frame.Min.Y && pointer.Y < v.frame.Max.Y:
		return image.Pt(0, 1), true
	default:
		return image.Point{}, false
	}
}

// dragScrollBar centres the view, along one axis, on the part of the map that the pointer indicates.
func (e *editor) dragScrollBar(pointer, axis image.Point) {
	frame := e.view.frame
	e.drag.onMove = func(pointer image.Point) {
		wanted := mapPoint(pointer, frame, e.extent)
		e.scroll(mulPoints(wanted.Sub(centreOf(e.view.visibleCells())), axis))
	}
	e.drag.onMove(pointer)
}
