// Package editor edits Gravity levels and Bikes arenas in a terminal.
// docs/making-levels.md is its guide.
//
// The editor shows one immutable snapshot of the document. Each change runs as a transaction on a
// copy, which becomes the next snapshot; the old document goes on the undo stack, and the new one
// is written to a draft file in the background.
package editor

import (
	"context"
	"errors"
	"fmt"
	"image"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/term"
)

// Playtest holds the callbacks that play the edited file on the editor's terminal. Each returns when
// the player leaves.
type Playtest struct {
	// Level starts both bodies with their centres at the given point, or at their own starts if
	// that is nil. The level may lack a goal.
	Level func(ctx context.Context, level gravity.Level, at *fixed.Vec) error
	Arena func(ctx context.Context, arena *bikes.Arena) error
}

// Run edits the file at path, and returns nil when the user quits. If the file does not exist yet,
// it starts from the template of game. If Run ends in any other way, unsaved work is kept as a
// draft, and offered when the file is next opened.
func Run(ctx context.Context, t *term.Terminal, path string, game levels.Game, playtest Playtest) (err error) {
	e, err := open(ctx, path, game, t.Wake)
	if err != nil {
		return err
	}
	defer func() {
		// Callers compare err with ==, so it is wrapped only if there is something to add.
		if closeErr := e.close(); closeErr != nil {
			err = errors.Join(err, closeErr)
		}
	}()
	e.playtest = playtest
	e.useMouse = t.UseMouse
	t.UseMouse(true)
	defer t.UseMouse(false)
	for !e.done {
		t.Draw(e.draw)
		event, err := t.Wait(ctx)
		if err != nil {
			return err
		}
		e.handlePending(t, event)
	}
	return nil
}

// handlePending handles event and all that are queued behind it, so that they cost only one frame.
func (e *editor) handlePending(t *term.Terminal, event term.Event) {
	for pending := true; pending; event, pending = t.Poll() {
		previousDialog := e.dialog
		e.handleEvent(event)
		if e.done {
			return
		}
		if e.dialog != previousDialog {
			t.IgnoreRepeats() // otherwise a held key would answer the next dialog too
		}
	}
}

// editor is the state of one call of Run. Only that goroutine uses it.
type editor struct {
	ctx      context.Context
	wake     func() // requests a redraw; safe to call from any goroutine
	useMouse func(bool)
	playtest Playtest

	*snapshot
	history history
	file    file
	drafts  *draftWriter
	// originalLegend is the legend that the file was opened with. Its lines stay even when unused.
	originalLegend levels.Legend

	view    view
	cursor  image.Point  // in cells of the map
	anchor  *image.Point // the selection's corner opposite the cursor, or nil if nothing is selected
	palette palette
	drag    drag

	placement     *placement // nil unless a command is waiting for a position
	dialog        *dialog    // nil unless one is open
	solverRun     *solverRun // nil unless the solver is running or its result is shown
	showingHelp   bool
	message       message  // shown until the next key or click
	buttons       []button // as last drawn
	problemNumber int      // of the diagnostic last shown, counted from 1
	done          bool     // the user has quit
}

// message is a text for the status line.
type message struct {
	text   string
	colour canvas.Colour
}

func open(ctx context.Context, path string, game levels.Game, wake func()) (*editor, error) {
	doc, file, err := openFile(path, game)
	if err != nil {
		for _, draft := range draftsOf(canonicalPath(path)) {
			err = fmt.Errorf("%w\nunsaved work on it is in %s, which opens as a level", err, draft.path)
		}
		return nil, err
	}
	e := &editor{
		ctx:            ctx,
		wake:           wake,
		snapshot:       newSnapshot(doc),
		file:           file,
		drafts:         newDraftWriter(path, wake),
		originalLegend: doc.Legend(),
		palette:        newPalette(doc.Game()),
	}
	e.cursor = e.initialCursor()
	e.inform("Move with the arrows, pick with Tab and draw with Space, or use the mouse.")
	e.offerDrafts()
	return e, nil
}

// close stops the background work. If there are unsaved changes that the user did not discard, it
// returns an error that says whether a draft has them.
func (e *editor) close() error {
	e.stopSolver()
	if e.done || !e.modified() {
		_ = e.drafts.flush() // at worst, discarded work is offered again
		return nil
	}
	e.drafts.update(e.content)
	if err := e.drafts.flush(); err != nil {
		return fmt.Errorf("your unsaved work is lost: %w", err)
	}
	return fmt.Errorf("your unsaved work is kept; edit %s again to get it back", e.file.path)
}

// quit ends Run without asking.
func (e *editor) quit() { e.done = true }

func (e *editor) inform(format string, args ...any) {
	e.message = message{fmt.Sprintf(format, args...), canvas.Plain}
}

func (e *editor) warn(format string, args ...any) {
	e.message = message{fmt.Sprintf(format, args...), canvas.Red}
}
