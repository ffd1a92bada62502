package lobby

import (
	"path/filepath"
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/play"
	"flipfire/ui/profile"
)

// ownLevelPrefix marks a user's own level in a list, where a level of the campaign has its number.
const ownLevelPrefix = " + "

// ownFiles lists the user's folder of levels and arenas.
func ownFiles() (dir string, entries []levels.Entry, err error) {
	dir, err = profile.LevelsDir()
	if err != nil {
		return dir, nil, err
	}
	entries, err = levels.FolderHeaders(dir)
	return dir, entries, err
}

// levelChoices returns the campaign and then the user's own levels.
func levelChoices() []play.LevelChoice {
	choices := play.Campaign()
	_, entries, _ := ownFiles() // the editor's page shows the error
	for _, entry := range entries {
		if entry.Game != levels.Gravity {
			continue
		}
		choices = append(choices, play.LevelChoice{
			Name:   filepath.Base(entry.Name),
			Title:  ownLevelPrefix + entry.Title,
			OnDisk: true,
			Open:   func() (gravity.Level, error) { return levels.LoadLevel(entry.Name) },
		})
	}
	return choices
}

// withLevel returns choices with level among them and already loaded, unless it is the zero Level.
// A choice is that level if it has both its name and its objects.
func withLevel(choices []play.LevelChoice, level gravity.Level) []play.LevelChoice {
	if level.Objects == nil {
		return choices
	}
	loaded := play.NewLevelChoice(level)
	loaded.Title = ownLevelPrefix + loaded.Title
	i := slices.IndexFunc(choices, func(choice play.LevelChoice) bool {
		if choice.Name != level.Name {
			return false
		}
		listed, err := choice.Open()
		return err == nil && gravity.DigestOf(listed.Objects) == loaded.Digest
	})
	if i < 0 {
		return append(choices, loaded)
	}
	if choices[i].OnDisk {
		choices[i] = loaded
	}
	return choices
}

// ownArenas returns first, unless it is nil, and then the arenas in the user's folder that can be played.
func ownArenas(first *bikes.Arena) []*bikes.Arena {
	var arenas []*bikes.Arena
	if first != nil {
		arenas = append(arenas, first)
	}
	_, entries, _ := ownFiles() // the editor's page shows the error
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
