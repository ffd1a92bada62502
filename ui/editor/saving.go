package editor

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"flipfire/levels"
	"flipfire/ui/canvas"
)

const maxPathLength = 1024

// modified reports whether there are unsaved changes.
func (e *editor) modified() bool { return !bytes.Equal(e.content, e.file.baseline) }

// updateDraft makes the draft match the document, or removes it if there are no unsaved changes.
func (e *editor) updateDraft() {
	if e.modified() {
		e.drafts.update(e.content)
	} else {
		e.drafts.remove()
	}
}

// confirmQuit quits, but first asks what to do with any unsaved changes.
func (e *editor) confirmQuit() {
	if !e.modified() {
		e.quit()
		return
	}
	e.ask("Leave", filepath.Base(e.file.path)+" has changes that are not saved.",
		command{"s", "save and leave", func() { e.save(e.quit) }},
		command{"d", "discard them and leave", func() {
			e.drafts.remove()
			e.quit()
		}},
		cancelChoice)
}

// save writes the file, but first asks if that would destroy anything. It calls onSaved once the
// work is on disk, which may be after a dialog, or never.
func (e *editor) save(onSaved func()) {
	unmodifiedPacket := e.file.isPacket && !e.modified()
	sameAsOnDisk := e.file.exists && bytes.Equal(e.content, e.file.onDisk)
	switch {
	case e.file.changedExternally():
		e.ask("Changed on disk", filepath.Base(e.file.path)+" was changed by something else after it was opened here.",
			command{"w", "save under another name", func() { e.saveAs("", onSaved) }},
			command{"o", "overwrite it", func() { e.saveTo(e.file.path, onSaved) }},
			cancelChoice)
	case unmodifiedPacket || sameAsOnDisk:
		e.inform("There is nothing new to save.")
		onSaved()
	case e.file.isPacket:
		e.saveAs("This is a JSON packet, and the editor writes text. ", onSaved)
	default:
		e.saveTo(e.file.path, onSaved)
	}
}

// saveAs asks for a path and saves to it. Reason is put before the dialog's text.
func (e *editor) saveAs(reason string, onSaved func()) {
	dir, name := filepath.Split(e.file.path)
	if e.file.isPacket {
		name = withLevelExtension(name)
	}
	text := reason + "Give a name in the same folder, or a full path."
	e.askText("Save as", text, name, maxPathLength, func(typed string) error {
		path, err := expandPath(typed, dir)
		if err != nil {
			return err
		}
		if _, err := os.Stat(path); err != nil {
			e.saveTo(path, onSaved)
			return nil
		}
		e.ask("Save as", filepath.Base(path)+" already exists.",
			command{"w", "choose another name", func() { e.saveAs(reason, onSaved) }},
			command{"o", "overwrite it", func() { e.saveTo(path, onSaved) }},
			cancelChoice)
		return nil
	})
}

// expandPath completes a path that the user typed. It expands "~/", adds a missing extension, and
// resolves a relative path against dir.
func expandPath(typed, dir string) (string, error) {
	path := strings.TrimSpace(typed)
	if path == "" {
		return "", errors.New("type a name")
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[1:])
	}
	if filepath.Ext(path) == "" {
		path += levels.Extension
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return path, nil
}

// saveTo writes to path without asking, and makes it the edited file. On an error it opens a dialog.
func (e *editor) saveTo(path string, onSaved func()) {
	if err := writeFile(path, e.content); err != nil {
		e.ask("Not saved", fmt.Sprintf("Your work is still here, but it could not be written: %v.", err),
			command{"w", "save somewhere else", func() { e.saveAs("", onSaved) }},
			command{"r", "try again", func() { e.saveTo(path, onSaved) }},
			cancelChoice)
		return
	}
	e.drafts.remove()
	if path != e.file.path {
		_ = e.drafts.flush() // removing a draft never fails
		e.drafts = newDraftWriter(path, e.wake)
	}
	e.file = file{path: path, exists: true, onDisk: e.content, baseline: e.content}
	e.message = message{"Saved " + path + ".", canvas.Green}
	if len(e.diagnostics) > 0 {
		problems := pluralise(len(e.diagnostics), "problem")
		text := fmt.Sprintf("Saved %s, with %s to fix before it can be played.", path, problems)
		e.message = message{text, canvas.Yellow}
	}
	onSaved()
}
