package editor

import (
	"bytes"
	"image"
	"slices"

	"flipfire/levels"
)

// maxUndo is how many changes can be undone.
const maxUndo = 1000

// history is the undo and redo stacks. The top of each is its last element.
type history struct{ undo, redo []revision }

// revision is an entry of the undo or redo stack.
type revision struct {
	doc    *levels.Document
	cursor image.Point // where the change was made, in doc's coordinates
	// shift is what restoring doc adds to every cell's coordinates. It is not zero if the change
	// grew the map to the left or upwards.
	shift image.Point
}

// record pushes the revision that a change replaces, and clears the redo stack.
func (h *history) record(r revision) {
	if len(h.undo) >= maxUndo {
		h.undo = slices.Delete(h.undo, 0, len(h.undo)-maxUndo+1)
	}
	h.undo = append(h.undo, r)
	h.redo = nil
}

// transact runs change as one step that can be undone, and reports whether it succeeded.
// If it fails, the document is unchanged and the user is told why.
func (e *editor) transact(change func(*transaction)) bool {
	tx := transaction{base: e.snapshot, doc: e.doc.Clone()}
	change(&tx)
	if tx.err != nil {
		e.warn("Not done: %v.", tx.err)
		return false
	}
	if e.arena == nil {
		tx.doc.PruneLegend(e.originalLegend)
	}
	next := newSnapshot(tx.doc)
	if !bytes.Equal(next.content, e.content) {
		e.history.record(revision{doc: e.doc, cursor: e.cursor, shift: tx.shift.Mul(-1)})
		e.setSnapshot(next, tx.shift)
	}
	return true
}

// setSnapshot makes next the current snapshot. Shift is how far its cells have moved; the cursor and
// the view move with them, so that nothing moves on screen.
func (e *editor) setSnapshot(next *snapshot, shift image.Point) {
	e.stopSolver()
	e.snapshot = next
	e.cursor = e.cursor.Add(shift)
	e.view.origin = e.view.origin.Add(shift)
	e.anchor = nil
	e.problemNumber = 0
	e.updateDraft()
}

func (e *editor) undo() { e.restoreRevision(&e.history.undo, &e.history.redo, "undo") }
func (e *editor) redo() { e.restoreRevision(&e.history.redo, &e.history.undo, "redo") }

// restoreRevision pops a revision from one stack, and pushes the current document on the other.
func (e *editor) restoreRevision(from, to *[]revision, verb string) {
	if len(*from) == 0 {
		e.inform("There is nothing to %s.", verb)
		return
	}
	top := len(*from) - 1
	r := (*from)[top]
	*from = (*from)[:top]
	*to = append(*to, revision{doc: e.doc, cursor: r.cursor.Sub(r.shift), shift: r.shift.Mul(-1)})
	e.setSnapshot(newSnapshot(r.doc), r.shift)
	e.moveTo(r.cursor)
}
