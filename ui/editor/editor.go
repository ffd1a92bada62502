// Package editor edits Gravity levels and Bikes arenas in a terminal.
package editor

import (
	"context"
	"errors"
	"io/fs"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/term"
)

// Playtest plays what is being edited on the editor's terminal, and returns when the player leaves.
type Playtest struct {
	// Level starts both bodies with their centres at the given point.
	Level func(ctx context.Context, level gravity.Level, at fixed.Vec) error
	Arena func(ctx context.Context, arena *bikes.Arena) error
}

// Run edits the file at path, and returns nil when the user leaves. If there is no such
// file yet, it starts from the template of game.
func Run(ctx context.Context, t *term.Terminal, path string, game levels.Game, _ Playtest) error {
	doc, err := levels.OpenFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		doc = levels.Template(game, path)
	} else if err != nil {
		return err
	}
	for {
		t.Draw(func(c canvas.Canvas) { c.Centre(0, doc.Title(), canvas.Plain.Bold()) })
		if event, err := t.Wait(ctx); err != nil || event.Key != nil && event.Key.Key() == tcell.KeyEscape {
			return err
		}
	}
}
