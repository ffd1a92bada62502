package play

import (
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
	"flipfire/ui/widget"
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
	choice.describe(level)
	return choice
}

// read opens the level, and describes it in c if it can be played.
func (c *LevelChoice) read() (gravity.Level, error) {
	level, err := c.Open()
	if err == nil {
		c.describe(level)
	}
	return level, err
}

func (c *LevelChoice) describe(level gravity.Level) {
	c.Name = level.Name
	c.Digest = gravity.DigestOf(level.Objects)
	c.Gems = 0
	for _, object := range level.Objects {
		if object.Kind == gravity.Gem {
			c.Gems++
		}
	}
}

var campaign = sync.OnceValue(func() (choices []LevelChoice) {
	for i, level := range levels.Campaign() {
		choice := NewLevelChoice(level)
		choice.Title = fmt.Sprintf("%2d %s", i+1, level.Title)
		choices = append(choices, choice)
	}
	return choices
})

// Campaign returns the shipped levels as choices, in a new slice.
func Campaign() []LevelChoice { return slices.Clone(campaign()) }

// FirstUnfinished returns the index of the level to offer first.
func FirstUnfinished(choices []LevelChoice, p *profile.Profile) int {
	for i, choice := range choices {
		if _, finished := p.Best(choice.Digest, choice.Name); !finished {
			return i
		}
	}
	return 0
}

// LevelHeading names the columns of a LevelList.
const LevelHeading = "    Level                      Best  Deaths   Gems"

// levelEntry returns a level's line in a menu, with the player's record.
func levelEntry(choice LevelChoice, p *profile.Profile) widget.Entry {
	record, _ := p.Best(choice.Digest, choice.Name)
	best, deaths, gems := "-", "-", ""
	if took, known := record.Time(); known {
		best = clock(took)
	}
	if fewest, known := record.FewestDeaths(); known {
		deaths = fmt.Sprint(fewest)
	}
	if choice.Gems > 0 || record.Gems > 0 {
		gems = fmt.Sprintf("%d/%d", record.Gems, max(choice.Gems, record.Gems))
	}
	return widget.Entry{Label: fmt.Sprintf("%s %7s %7s %6s", Pad(choice.Title, 26), best, deaths, gems)}
}

// Pad returns text cut or filled to exactly width columns.
func Pad(text string, width int) string { return canvas.Fit(text, width) }

func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

func drawLevelMenu(c canvas.Canvas, menu *widget.Menu) {
	c = c.Sub(image.Rect(0, 0, len(LevelHeading)+2, c.Height).Add(image.Pt(max(0, c.Width-len(LevelHeading)-2)/2, 0)))
	c.Text(0, 0, LevelHeading, canvas.Dim.Style())
	menu.Draw(c.Rows(1, c.Height))
}
