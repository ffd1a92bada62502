package editor

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"

	"flipfire/levels"
)

// loadedDraft is a draft that has been read and parsed, and so can be recovered.
type loadedDraft struct {
	draftFile
	content []byte
	doc     *levels.Document
}

// offerDrafts asks about each draft that other editors left for this file, newest first.
// It deletes those that are identical to the file.
func (e *editor) offerDrafts() {
	var drafts []loadedDraft
	for _, draft := range draftsOf(e.drafts.levelPath) {
		content, err := draft.read()
		if err != nil {
			continue
		}
		if e.file.exists && bytes.Equal(content, e.content) {
			draft.removeIfUnchanged(content)
			continue
		}
		if doc, err := parseEditable(e.file.path, content); err == nil {
			drafts = append(drafts, loadedDraft{draft, content, doc})
		}
	}
	e.offerDraft(drafts, 0)
}

// offerDraft opens the dialog for the draft at index i, which wraps around.
func (e *editor) offerDraft(drafts []loadedDraft, i int) {
	if len(drafts) == 0 {
		return
	}
	i %= len(drafts)
	draft := drafts[i]
	when := draft.modTime.Format("15:04:05 on 2 January")
	text := fmt.Sprintf("There are changes to this file from %s that were not saved.", when)
	if info, err := os.Stat(e.file.path); err == nil && info.ModTime().After(draft.modTime) {
		text += " The file itself has been changed since, and they would take the place of that."
	}
	title := "Unsaved work"
	choices := []command{
		{"r", "recover them", func() {
			e.recoverDraft(draft)
			if len(drafts) > 1 {
				e.inform("Recovered, and not yet saved. The other unsaved work is offered next time.")
			}
		}},
		{"d", "discard them", func() {
			e.discardDraft(draft)
			e.offerDraft(slices.Delete(drafts, i, i+1), i)
		}},
	}
	if len(drafts) > 1 {
		title += fmt.Sprintf(", %d of %d", i+1, len(drafts))
		choices = append(choices, command{"n", "keep them, and see the next", func() { e.offerDraft(drafts, i+1) }})
	}
	choices = append(choices, command{"Esc", "leave, and decide later", e.quit})
	e.ask(title, text, choices...)
}

// recoverDraft replaces the document with a draft. The draft's file is deleted only once this
// editor's own draft has the same content.
func (e *editor) recoverDraft(draft loadedDraft) {
	if draft.doc.Game() == e.doc.Game() {
		e.transact(func(tx *transaction) { tx.doc = draft.doc })
	} else { // the file is new, and the draft was started for the other game
		e.setSnapshot(newSnapshot(draft.doc), image.Point{})
		e.palette = newPalette(draft.doc.Game())
	}
	e.cursor = e.initialCursor()
	e.view = view{}
	e.inform("Recovered, and not yet saved.")
	if e.drafts.flush() == nil {
		draft.removeIfUnchanged(draft.content)
	}
}

// discardDraft deletes a draft, but puts it on the redo stack in case the key was pressed by mistake.
func (e *editor) discardDraft(draft loadedDraft) {
	draft.removeIfUnchanged(draft.content)
	if draft.doc.Game() == e.doc.Game() {
		e.history.redo = append(e.history.redo, revision{doc: draft.doc, cursor: e.cursor})
		e.inform("Discarded. Until you change anything, redo (y) brings it back.")
	}
}
