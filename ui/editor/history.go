package editor

import (
	"bytes"
	"image"
	"slices"

	"flipfire/levels"
)

// maxUndo is how many changes can be taken back.
const maxUndo = 1000

// history is the versions before and after the present one, the nearest last.
type history struct{ past, future []version }

// version is a document, and the change that lies between it and the next one towards the present.
type version struct {
	doc   *levels.Document
	at    image.Point // the cursor, in doc
	shift image.Point // what going back to doc adds to every cell
}

// change makes one step that can be undone, and reports whether it worked.
func (e *editor) change(write func(*pen)) bool {
	p := pen{from: e.sheet, doc: e.doc.Clone()}
	if write(&p); p.err != nil {
		e.warn("Not done: %v.", p.err)
		return false
	}
	if e.arena == nil {
		p.doc.PruneLegend(e.ownSymbols)
	}
	if next := newSheet(p.doc); !bytes.Equal(next.content, e.content) {
		kept := slices.Delete(e.history.past, 0, max(0, len(e.history.past)+1-maxUndo))
		e.history = history{past: append(kept, version{e.doc, e.cursor, p.shift.Mul(-1)})}
		e.turnTo(next, p.shift)
	}
	return true
}

// turnTo shows another sheet, whose cells lie shift further on.
func (e *editor) turnTo(next *sheet, shift image.Point) {
	e.stopSearch()
	e.sheet, e.cursor, e.view.corner = next, e.cursor.Add(shift), e.view.corner.Add(shift)
	e.anchor, e.faultShown = nil, 0
	e.keepDraft()
}

func (e *editor) undo() { e.travel(&e.history.past, &e.history.future, "undo") }
func (e *editor) redo() { e.travel(&e.history.future, &e.history.past, "redo") }

func (e *editor) travel(from, to *[]version, verb string) {
	if len(*from) == 0 {
		e.say("There is nothing to %s.", verb)
		return
	}
	v := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, version{e.doc, v.at.Sub(v.shift), v.shift.Mul(-1)})
	e.turnTo(newSheet(v.doc), v.shift)
	e.moveTo(v.at)
}
