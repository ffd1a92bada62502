package lobby

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
	"flipfire/ui/editor"
	"flipfire/ui/play"
	"flipfire/ui/profile"
)

// ownMark stands in a list of levels where one of the campaign has its number.
const ownMark = " + "

// ownFiles lists the user's folder of levels and arenas.
func ownFiles() (dir string, entries []levels.Entry, err error) {
	if dir, err = profile.LevelsDir(); err == nil {
		entries, err = levels.FolderHeaders(dir)
	}
	return dir, entries, err
}

// levelChoices returns the campaign and then the user's own levels. The editor's page says if those cannot be read.
func levelChoices() []play.LevelChoice {
	choices := play.Campaign()
	_, entries, _ := ownFiles()
	for _, entry := range entries {
		if entry.Game == levels.Gravity {
			choices = append(choices, play.LevelChoice{
				Name: filepath.Base(entry.Name), Title: ownMark + entry.Title, OnDisk: true,
				Open: func() (gravity.Level, error) { return levels.LoadLevel(entry.Name) },
			})
		}
	}
	return choices
}

// including returns choices with level among them, unless it is the zero Level.
func including(choices []play.LevelChoice, level gravity.Level) []play.LevelChoice {
	if level.Objects == nil {
		return choices
	}
	given := play.NewLevelChoice(level)
	given.Title = ownMark + given.Title
	i := slices.IndexFunc(choices, func(c play.LevelChoice) bool {
		if c.Name != level.Name {
			return false
		}
		listed, err := c.Open()
		return err == nil && gravity.DigestOf(listed.Objects) == given.Digest
	})
	switch {
	case i < 0:
		return append(choices, given)
	case choices[i].OnDisk:
		choices[i] = given
	}
	return choices
}

// ownArenas returns the arena that setup brings, and those in the user's folder that can be played.
func ownArenas(setup wire.Setup) (arenas []*bikes.Arena) {
	if setup.Custom != nil {
		arenas = append(arenas, (*bikes.Arena)(setup.Custom))
	}
	_, entries, _ := ownFiles()
	for _, entry := range entries {
		if entry.Game != levels.Bikes {
			continue
		}
		if arena, err := levels.LoadArena(entry.Name); err == nil {
			arenas = append(arenas, arena)
		}
	}
	return arenas
}

// Edit opens the editor on the file at path, which is for game if it is new.
func (l *Local) Edit(ctx context.Context, path string, game levels.Game) error {
	if len(l.Store.ByName) > 0 {
		l.adoptBeforeEdit(path)
	}
	l.Playtest = true
	defer func() { l.Playtest = false }()
	return editor.Run(ctx, l.Terminal, path, game, editor.Playtest{
		Level: func(ctx context.Context, level gravity.Level, at *fixed.Vec) error {
			return l.GravityAlone(ctx, offline.Options{Level: level, Start: at}, play.GravityOptions{})
		},
		Arena: func(ctx context.Context, arena *bikes.Arena) error {
			return l.BikesSolo(ctx, wire.Setup{Settings: wire.DefaultSettings(), Custom: (*wire.Arena)(arena)}, true)
		},
	})
}

// adoptBeforeEdit leaves a record of format 1 with the level as it is now, and not with what it becomes.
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

func (l *Local) editorPage(ctx context.Context) error {
	dir, entries, unreadable := ownFiles()
	unsaved := editor.Unsaved(dir)
	edit := func(ctx context.Context, path string, game levels.Game) error {
		err := l.Edit(ctx, path, game)
		_, entries, _ = ownFiles()
		unsaved = editor.Unsaved(dir)
		return err
	}
	create := func(game levels.Game) func(context.Context) error {
		return func(ctx context.Context) error {
			return l.ask(ctx, question{title: "Name of the file", about: "It is kept in " + dir, limit: 40}, func(name string) error {
				if strings.ContainsAny(name, `/\:`) || name[0] == '.' {
					return errFileName
				}
				if err := os.MkdirAll(dir, 0o700); err != nil {
					return cmp.Or(unreadable, err)
				}
				return edit(ctx, filepath.Join(dir, strings.TrimSuffix(name, levels.Extension)+levels.Extension), game)
			})
		}
	}
	return l.show(ctx, page{title: "Level editor", fault: unreadable, items: func() []item {
		items := []item{
			{'n', "New Gravity level", "Start from a small level that can be played.", create(levels.Gravity)},
			{'a', "New Bikes arena", "Start from a small arena that can be played.", create(levels.Bikes)},
		}
		add := func(title, note, path string, game levels.Game) {
			open := func(ctx context.Context) error { return edit(ctx, path, game) }
			items = append(items, item{0, play.Pad(title, 28) + " " + note, path, open})
		}
		for _, path := range unsaved {
			add(filepath.Base(path), "unsaved work", path, levels.Gravity) // recovering takes the draft's game
		}
		for _, entry := range entries {
			add(entry.Title, string(entry.Game), entry.Name, entry.Game)
		}
		return items
	}})
}
