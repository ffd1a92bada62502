package play

import (
	"fmt"
	"slices"
	"sync"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/profile"
)

// LevelChoice is a level that a player may pick.
type LevelChoice struct {
	Name, Title string
	Open        func() (gravity.Level, error)
	// OnDisk is set if Open reads a file, and so must not be called on a tick.
	OnDisk bool

	// These are zero until the level has been read.
	Digest gravity.Digest
	Gems   int
}

// NewLevelChoice returns a level that is already loaded as a choice.
func NewLevelChoice(level gravity.Level) LevelChoice {
	open := func() (gravity.Level, error) { return level, nil }
	choice := LevelChoice{Name: level.Name, Title: level.Title, Open: open}
	choice.setDetails(level)
	return choice
}

// load opens the level and, if it can be played, updates c from it.
func (c *LevelChoice) load() (gravity.Level, error) {
	level, err := c.Open()
	if err == nil {
		c.setDetails(level)
	}
	return level, err
}

func (c *LevelChoice) setDetails(level gravity.Level) {
	c.Name = level.Name
	c.Digest = gravity.DigestOf(level.Objects)
	c.Gems = 0
	for _, object := range level.Objects {
		if object.Kind.Spec().Effect == gravity.Rewards {
			c.Gems++
		}
	}
}

var campaignChoices = sync.OnceValue(func() (choices []LevelChoice) {
	for i, level := range levels.Campaign() {
		choice := NewLevelChoice(level)
		choice.Title = fmt.Sprintf("%2d %s", i+1, level.Title)
		choices = append(choices, choice)
	}
	return choices
})

// Campaign returns the shipped levels as choices, in a new slice.
func Campaign() []LevelChoice { return slices.Clone(campaignChoices()) }

// FirstUnfinished returns the index of the first level that has no record, or 0 if all have one.
func FirstUnfinished(choices []LevelChoice, p *profile.Profile) int {
	for i, choice := range choices {
		if _, finished := p.Best(choice.Digest, choice.Name); !finished {
			return i
		}
	}
	return 0
}
