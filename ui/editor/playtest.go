package editor

import (
	"image"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

func (e *editor) playArena() {
	arena, err := e.doc.Arena()
	if err != nil {
		e.nextProblem()
		return
	}
	e.runPlaytest(func() error { return e.playtest.Arena(e.ctx, arena) })
}

// playLevel plays the level, even if it has no player or goal yet. See Playtest.Level for start.
func (e *editor) playLevel(start *fixed.Vec) {
	level, err := e.doc.Extra()
	if err != nil {
		e.nextProblem()
		return
	}
	e.runPlaytest(func() error { return e.playtest.Level(e.ctx, level, start) })
}

// playFromCursor starts both bodies at the cursor. A body is two cells wide, so it tries both
// positions that cover the cursor, and needs one that overlaps nothing solid or deadly.
func (e *editor) playFromCursor() {
	for _, corner := range []image.Point{e.cursor, e.cursor.Sub(image.Pt(1, 0))} {
		body := fixed.Box{Max: gravity.BodySize}.Move(cellsToVec(corner))
		obstructs := func(o gravity.Object) bool {
			solidOrDeadly := o.Kind.Spec().Effect <= gravity.Kills
			return solidOrDeadly && o.Box.Overlaps(body)
		}
		if !slices.ContainsFunc(e.objects, obstructs) {
			e.playLevel(new(body.Centre()))
			return
		}
	}
	e.warn("Move the cursor to an empty place to play from there, or press g for the start.")
}

// runPlaytest gives the terminal to play until it returns.
func (e *editor) runPlaytest(play func() error) {
	e.stopSolver()
	e.useMouse(false)
	err := play()
	e.useMouse(true)
	if err != nil {
		e.warn("The playtest ended: %v", err)
	}
}
