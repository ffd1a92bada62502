package editor

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flipfire/levels"
	"flipfire/ui/canvas"
)

const longestPath = 1024

func (e *editor) unsaved() bool { return !bytes.Equal(e.content, e.file.clean) }

func (e *editor) keepDraft() {
	if e.unsaved() {
		e.drafts.keep(e.content)
	} else {
		e.drafts.keep(nil)
	}
}

// offerDrafts asks about each piece of work on this file that another run did not save, newest first.
func (e *editor) offerDrafts() {
	var offers []draftOffer
	for _, draft := range draftsOf(e.drafts.path) {
		content, err := draft.read()
		if err != nil {
			continue
		}
		if e.file.exists && bytes.Equal(content, e.content) {
			draft.remove(content) // it has been saved
		} else if doc, err := parse(e.file.path, content); err == nil {
			offers = append(offers, draftOffer{draft, content, doc})
		}
	}
	e.offer(offers, 0)
}

type draftOffer struct {
	draftFile
	content []byte
	doc     *levels.Document
}

// offer asks about the offer at an index, which wraps around.
func (e *editor) offer(offers []draftOffer, i int) {
	if len(offers) == 0 {
		return
	}
	i %= len(offers)
	offer := offers[i]
	when := offer.written.Format("15:04:05 on 2 January")
	text := fmt.Sprintf("There are changes to this file from %s that were not saved.", when)
	if info, err := os.Stat(e.file.path); err == nil && info.ModTime().After(offer.written) {
		text += " The file itself has been changed since, and they would take the place of that."
	}
	title := "Unsaved work"
	choices := []command{
		{"r", "recover them", func() {
			e.recoverFrom(offer.doc)
			if e.drafts.flush() == nil { // they are now in this editor's own draft
				offer.remove(offer.content)
			}
			if len(offers) > 1 {
				e.say("Recovered, and not yet saved. The other unsaved work is offered next time.")
			}
		}},
		{"d", "discard them", func() {
			offer.remove(offer.content)
			if offer.doc.Game() == e.doc.Game() { // a key pressed by mistake must not lose the work
				e.history.future = append(e.history.future, version{doc: offer.doc, at: e.cursor})
				e.say("Discarded. Until you change anything, redo (y) brings it back.")
			}
			e.offer(slices.Delete(offers, i, i+1), i)
		}},
	}
	if len(offers) > 1 {
		title += fmt.Sprintf(", %d of %d", i+1, len(offers))
		choices = append(choices, command{"n", "keep them, and see the next", func() { e.offer(offers, i+1) }})
	}
	e.ask(title, text, append(choices, command{"Esc", "leave, and decide later", func() { e.left = true }})...)
}

func (e *editor) recoverFrom(doc *levels.Document) {
	if doc.Game() == e.doc.Game() {
		e.change(func(p *pen) { p.doc = doc })
	} else { // the file is new, and was begun for the other game
		e.turnTo(newSheet(doc), image.Point{})
		e.palette = newPalette(doc.Game())
	}
	e.cursor, e.view = e.startingCell(), view{}
	e.say("Recovered, and not yet saved.")
}

func (e *editor) leave() {
	leave := func() { e.left = true }
	if !e.unsaved() {
		leave()
		return
	}
	e.ask("Leave", filepath.Base(e.file.path)+" has changes that are not saved.",
		command{"s", "save and leave", func() { e.save(leave) }},
		command{"d", "discard them and leave", func() {
			e.drafts.keep(nil)
			leave()
		}}, stay)
}

// save writes the file, after asking if that would destroy anything, and then calls saved.
func (e *editor) save(saved func()) {
	switch {
	case e.file.changedOnDisk():
		e.ask("Changed on disk", filepath.Base(e.file.path)+" was changed by something else after it was opened here.",
			command{"w", "save under another name", func() { e.askPath("", saved) }},
			command{"o", "overwrite it", func() { e.saveTo(e.file.path, saved) }}, stay)
	case e.file.packet && !e.unsaved(), e.file.exists && bytes.Equal(e.content, e.file.stored):
		e.say("There is nothing new to save.")
		saved()
	case e.file.packet:
		e.askPath("This is a JSON packet, and the editor writes text. ", saved)
	default:
		e.saveTo(e.file.path, saved)
	}
}

// askPath saves under a name that the user gives.
func (e *editor) askPath(reason string, saved func()) {
	folder, name := filepath.Split(e.file.path)
	if e.file.packet {
		name = strings.TrimSuffix(name, filepath.Ext(name)) + levels.Extension
	}
	e.askText("Save as", reason+"Give a name in the same folder, or a full path.", name, longestPath, func(typed string) error {
		path := strings.TrimSpace(typed)
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
			path = filepath.Join(home, path[1:])
		}
		if path == "" {
			return errors.New("type a name")
		}
		if filepath.Ext(path) == "" {
			path += levels.Extension
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if _, err := os.Stat(path); err != nil {
			e.saveTo(path, saved)
			return nil
		}
		e.ask("Save as", filepath.Base(path)+" already exists.",
			command{"w", "choose another name", func() { e.askPath(reason, saved) }},
			command{"o", "overwrite it", func() { e.saveTo(path, saved) }}, stay)
		return nil
	})
}

func (e *editor) saveTo(path string, saved func()) {
	if err := writeFile(path, e.content); err != nil {
		e.ask("Not saved", fmt.Sprintf("Your work is still here, but it could not be written: %v.", err),
			command{"w", "save somewhere else", func() { e.askPath("", saved) }},
			command{"r", "try again", func() { e.saveTo(path, saved) }}, stay)
		return
	}
	e.drafts.keep(nil)
	if path != e.file.path {
		_ = e.drafts.flush() // a removal reports nothing
		e.drafts = newDrafts(path, e.wake)
	}
	e.file = file{path: path, exists: true, stored: e.content, clean: e.content}
	e.notice = notice{"Saved " + path + ".", canvas.Green}
	if len(e.faults) > 0 {
		text := fmt.Sprintf("Saved %s, with %s to fix before it can be played.", path, count(len(e.faults), "fault"))
		e.notice = notice{text, canvas.Yellow}
	}
	saved()
}
