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

// placement is a command that is waiting for the user to choose a position with the cursor:
// a move, a copy, a link or a path.
type placement struct {
	prompt       string
	confirmLabel string // the hint for Space
	drawPreview  func(scene.Camera)
	// confirm applies the command at the cursor, and reports whether the placement is finished.
	confirm func() bool
	// candidates are the cells that Tab cycles through, if any.
	candidates []image.Point
}

func (e *editor) confirmPlacement() {
	if e.placement.confirm() {
		e.placement = nil
	}
}

func (e *editor) nextCandidate() {
	candidates := e.placement.candidates
	if len(candidates) == 0 {
		return
	}
	current := slices.Index(candidates, e.cursor) // -1 leads to the first
	e.jumpTo(candidates[(current+1)%len(candidates)])
}

// pasteMode says whether pasting removes the original.
type pasteMode int

const (
	copyMode pasteMode = iota // can be confirmed many times
	moveMode
)

// moveOrCopy starts to place the selection, or what is under the cursor.
func (e *editor) moveOrCopy(mode pasteMode) {
	if e.anchor == nil && !e.occupied(e.cursor) {
		e.inform("Put the cursor on something, or mark a box with v.")
		return
	}
	e.startPaste(e.currentTarget(), e.cursor, mode)
}

// startPaste makes t follow the cursor, with its cell grabbed under the cursor.
func (e *editor) startPaste(t target, grabbed image.Point, mode pasteMode) {
	source := e.snapshot
	grabOffset := grabbed.Sub(t.area.Min)
	prompt := "Put down as many copies as you like."
	if mode == moveMode {
		prompt = "Take it to its new place."
	}
	e.anchor = nil
	e.placement = &placement{
		prompt:       prompt,
		confirmLabel: "drop",
		drawPreview: func(c scene.Camera) {
			if mode == moveMode {
				c.Fill(toScreen(c, t.area), c.Glyph('.', '·'), canvas.Dim.Style())
			}
			drawPastePreview(c, source, t.area, e.cursor.Sub(grabOffset))
		},
		confirm: func() bool {
			ok := e.transact(func(tx *transaction) {
				if mode == moveMode {
					tx.erase(t)
				}
				tx.paste(source, t, e.cursor.Sub(grabOffset))
			})
			return ok && mode == moveMode
		},
	}
}

// drawPastePreview draws an area of source over the map, with its top left at corner.
func drawPastePreview(c scene.Camera, source *snapshot, area image.Rectangle, corner image.Point) {
	offset := corner.Sub(area.Min).Mul(c.Zoom)
	shifted := scene.Camera{Canvas: canvas.New(c.Width, c.Height), Origin: c.Origin.Sub(offset), Zoom: c.Zoom}
	shifted.Unicode = c.Unicode
	source.drawContent(shifted)
	for at := range cellsIn(toScreen(shifted, area).Intersect(c.Bounds())) {
		if cell := shifted.At(at.X, at.Y); !cell.IsBackground() {
			c.Row(at.Y)[at.X] = cell
		} else if c.At(at.X, at.Y).IsBackground() {
			c.Set(at.X, at.Y, c.Glyph('.', '·'), canvas.Cyan.Style())
		}
	}
}

// linkOrSetPath starts to link the object under the cursor to another, or to set its path.
func (e *editor) linkOrSetPath() {
	e.anchor = nil
	o, t, found := e.objectAt(e.cursor)
	switch {
	case found && o.Kind.Spec().HasCircuit:
		e.startLink(o)
	case found && o.Kind.Spec().HasMotion:
		e.startPath(o, t)
	default:
		e.inform("Put the cursor on a lever, plate, door or bridge to link it, " +
			"or on a platform or hazard to set its path.")
	}
}

// startLink lets the user choose an object to put on the circuit of first.
func (e *editor) startLink(first gravity.Object) {
	wanted := "the lever or plate that controls this " + first.Kind.String()
	if isSwitch(first.Kind) {
		wanted = "the door or bridge that this " + first.Kind.String() + " controls"
	}
	var candidates []image.Point
	for _, o := range e.objects {
		if isCounterpart(o.Kind, first.Kind) {
			candidates = append(candidates, boxToCells(o.Box).Min)
		}
	}
	e.placement = &placement{
		prompt:       "Choose " + wanted + ".",
		confirmLabel: "link",
		candidates:   candidates,
		drawPreview: func(c scene.Camera) {
			scene.Line(c, first.Box.Centre(), cellsToBox(cellRect(e.cursor)).Centre(), canvas.Cyan.Bold())
		},
		confirm: func() bool {
			second, t, found := e.objectAt(e.cursor)
			if !found || !second.Kind.Spec().HasCircuit || second == first {
				e.warn("That is not %s.", wanted)
				return false
			}
			if e.modifyObjects(t, func(o *gravity.Object) { o.Circuit = first.Circuit }) {
				e.inform("The %s and the %s are on circuit %d.", first.Kind, second.Kind, first.Circuit+1)
			}
			return true
		},
	}
}

// startPath lets the user choose the far end of the path of mover, which is the object in t.
func (e *editor) startPath(mover gravity.Object, t target) {
	start := e.cursor
	motionToCursor := func() gravity.Motion { return withTravel(mover.Motion, cellsToVec(e.cursor.Sub(start))) }
	e.placement = &placement{
		prompt:       "Choose where the " + mover.Kind.String() + " turns round, or its own place to keep it still.",
		confirmLabel: "set path",
		drawPreview: func(c scene.Camera) {
			preview := mover
			preview.Motion = motionToCursor()
			scene.Path(c, preview)
		},
		confirm: func() bool {
			motion := motionToCursor()
			ok := e.modifyObjects(t, func(o *gravity.Object) { o.Motion = motion })
			if ok {
				e.jumpTo(start)
			}
			return ok
		},
	}
}

// withTravel returns a motion over a new path at about the old speed. Its period is a multiple of
// periodStep, within the allowed range.
func withTravel(old gravity.Motion, travel fixed.Vec) gravity.Motion {
	if travel == (fixed.Vec{}) {
		return gravity.Motion{}
	}
	if old.Travel == (fixed.Vec{}) {
		old = defaultMotion
	}
	const maxSteps = float64(gravity.MaxPeriod / periodStep)
	steps := float64(old.Period) * travel.Len().Float() / old.Travel.Len().Float() / float64(periodStep)
	period := tick.Count(min(steps+0.5, maxSteps)) * periodStep
	return gravity.Motion{Travel: travel, Period: max(period, gravity.MinPeriod), Phase: old.Phase}
}
