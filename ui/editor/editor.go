// Package editor edits Gravity levels and Bikes arenas in a terminal.
// docs/making-levels.md is its guide.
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

// Playtest plays what is being edited on the editor's terminal, and returns when the player leaves.
type Playtest struct {
	// Level starts both bodies with their centres at the given point, or if that is nil at
	// their own starts. The level may lack a goal.
	Level func(ctx context.Context, level gravity.Level, at *fixed.Vec) error
	Arena func(ctx context.Context, arena *bikes.Arena) error
}

// Run edits the file at path, and returns nil when the user leaves. If there is no such
// file yet, it starts from the template of game. However else it ends, unsaved work is
// kept, and offered when the file is next opened.
func Run(ctx context.Context, t *term.Terminal, path string, game levels.Game, playtest Playtest) (err error) {
	e, err := open(ctx, path, game, t.Wake)
	if err != nil {
		return err
	}
	defer func() {
		if unsaved := e.close(); unsaved != nil { // otherwise the caller gets the bare reason for the end
			err = errors.Join(err, unsaved)
		}
	}()
	e.playtest, e.useMouse = playtest, t.UseMouse
	t.UseMouse(true)
	defer t.UseMouse(false)
	for !e.left {
		t.Draw(e.draw)
		event, err := t.Wait(ctx)
		if err != nil {
			return err
		}
		for more := true; more; {
			asked := e.dialog
			e.handle(event)
			if e.left {
				break
			}
			if e.dialog != asked {
				t.IgnoreRepeats() // or a held key would answer the next question too
			}
			event, more = t.Poll()
		}
	}
	return nil
}

// editor is the state of one run. All of it belongs to the goroutine of Run.
type editor struct {
	ctx      context.Context
	wake     func()
	useMouse func(bool)
	playtest Playtest

	*sheet
	history history
	file    file
	drafts  *drafts
	// ownSymbols are those that the file came with, which stay even when unused.
	ownSymbols levels.Legend

	view    view
	cursor  image.Point
	anchor  *image.Point // the other corner of the selection, if there is one
	palette palette
	drag    drag

	errand     *errand
	dialog     *dialog
	helping    bool
	search     *search
	notice     notice
	buttons    []button // as last drawn
	faultShown int      // counted from 1
	left       bool
}

// notice is a message that stays until the next key or click.
type notice struct {
	text string
	ink  canvas.Colour
}

func open(ctx context.Context, path string, game levels.Game, wake func()) (*editor, error) {
	doc, file, err := openFile(path, game)
	if err != nil {
		for _, draft := range draftsOf(canonical(path)) {
			err = fmt.Errorf("%w\nunsaved work on it is in %s, which opens as a level", err, draft.place)
		}
		return nil, err
	}
	e := &editor{
		ctx: ctx, wake: wake, sheet: newSheet(doc), file: file, drafts: newDrafts(path, wake),
		ownSymbols: doc.Legend(), palette: newPalette(doc.Game()),
	}
	e.cursor = e.startingCell()
	e.say("Move with the arrows, pick with Tab and draw with Space, or use the mouse.")
	e.offerDrafts()
	return e, nil
}

// close ends what runs in the background, and says what became of unsaved work.
func (e *editor) close() error {
	e.stopSearch()
	if e.left || !e.unsaved() {
		_ = e.drafts.flush() // at worst, work that was given up is offered again
		return nil
	}
	e.drafts.keep(e.content)
	if err := e.drafts.flush(); err != nil {
		return fmt.Errorf("your unsaved work is lost: %w", err)
	}
	return fmt.Errorf("your unsaved work is kept; edit %s again to get it back", e.file.path)
}

func (e *editor) say(format string, args ...any) {
	e.notice = notice{fmt.Sprintf(format, args...), canvas.Plain}
}

func (e *editor) warn(format string, args ...any) {
	e.notice = notice{fmt.Sprintf(format, args...), canvas.Red}
}
