package lobby

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/editor"
	"flipfire/ui/session"
)

// Edit opens the editor on the file at path, which is for game if it is new.
func (l *Local) Edit(ctx context.Context, path string, game levels.Game) error {
	if len(l.Store.ByName) > 0 {
		l.adoptBeforeEdit(path)
	}
	l.Playtest = true
	defer func() { l.Playtest = false }()
	return editor.Run(ctx, l.Terminal, path, game, editor.Playtest{
		Level: func(ctx context.Context, level gravity.Level, start *fixed.Vec) error {
			return l.PlayGravity(ctx, session.GravityOffline{Level: level, Start: start})
		},
		Arena: func(ctx context.Context, arena *bikes.Arena) error {
			setup := wire.Setup{Settings: wire.DefaultSettings(), Custom: (*wire.Arena)(arena)}
			return l.PlayBikes(ctx, session.BikesSolo{Setup: setup, Ready: true})
		},
	})
}

// adoptBeforeEdit ties a record that format 1 kept by file name to the file's present content,
// so that the edited level does not inherit it.
func (l *Local) adoptBeforeEdit(path string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	doc, err := levels.OpenFile(path)
	if err != nil {
		return // the editor says why
	}
	if level, err := doc.Level(); err == nil {
		l.Store.Adopt(level)
	}
}

var errFileName = errors.New("a name cannot start with a dot or hold a slash or a colon; use letters and digits")

// editorPage offers a new level, a new arena, unsaved work, and the files in the user's folder.
func (l *Local) editorPage(ctx context.Context) error {
	dir, entries, listErr := ownFiles()
	unsaved := editor.Unsaved(dir)
	edit := func(ctx context.Context, path string, game levels.Game) error {
		err := l.Edit(ctx, path, game)
		_, entries, _ = ownFiles()
		unsaved = editor.Unsaved(dir)
		return err
	}
	create := func(game levels.Game) action {
		namePrompt := prompt{title: "Name of the file", help: "It is kept in " + dir, maxLength: 40}
		return func(ctx context.Context) error {
			return l.runPrompt(ctx, namePrompt, func(name string) error {
				if strings.ContainsAny(name, `/\:`) || strings.HasPrefix(name, ".") {
					return errFileName
				}
				if err := os.MkdirAll(dir, 0o700); err != nil {
					return cmp.Or(listErr, err)
				}
				name = strings.TrimSuffix(name, levels.Extension) + levels.Extension
				return edit(ctx, filepath.Join(dir, name), game)
			})
		}
	}
	fileItem := func(title, note, path string, game levels.Game) menuItem {
		return menuItem{
			label:  canvas.Fit(title, 28) + " " + note,
			help:   path,
			action: func(ctx context.Context) error { return edit(ctx, path, game) },
		}
	}
	items := func() []menuItem {
		items := []menuItem{
			{
				key: 'n', label: "New Gravity level",
				help:   "Start from a small level that can be played.",
				action: create(levels.Gravity),
			},
			{
				key: 'a', label: "New Bikes arena",
				help:   "Start from a small arena that can be played.",
				action: create(levels.Bikes),
			},
		}
		for _, path := range unsaved {
			// Either game will do, because a recovered draft has its own.
			items = append(items, fileItem(filepath.Base(path), "unsaved work", path, levels.Gravity))
		}
		for _, entry := range entries {
			items = append(items, fileItem(entry.Title, string(entry.Game), entry.Name, entry.Game))
		}
		return items
	}
	return l.runPage(ctx, page{title: "Level editor", items: items, err: listErr})
}
