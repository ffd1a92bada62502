package play

import (
	"fmt"
	"image"
	"strings"
	"time"

	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
	"flipfire/ui/widget"
)

// LevelChoice is a level that a player may pick.
type LevelChoice struct {
	// Name is the level's own, under which progress is saved.
	Name, Title string
	Gems        int
	Open        func() (gravity.Level, error)
}

// Offer returns a level that is already loaded as a choice.
func Offer(level gravity.Level) LevelChoice {
	choice := LevelChoice{Name: level.Name, Title: level.Title, Open: func() (gravity.Level, error) { return level, nil }}
	for _, object := range level.Objects {
		if object.Kind == gravity.Gem {
			choice.Gems++
		}
	}
	return choice
}

// Campaign returns the shipped levels as choices.
func Campaign() (choices []LevelChoice) {
	for i, level := range levels.Campaign() {
		level.Title = fmt.Sprintf("%2d %s", i+1, level.Title)
		choice := Offer(level)
		choice.Open = func() (gravity.Level, error) { return levels.ShippedLevel(level.Name) }
		choices = append(choices, choice)
	}
	return choices
}

// FirstUnfinished returns the index of the level to offer first.
func FirstUnfinished(choices []LevelChoice, progress map[string]profile.Record) int {
	for i, choice := range choices {
		if _, finished := progress[choice.Name]; !finished {
			return i
		}
	}
	return 0
}

// LevelHeading names the columns of LevelEntry.
const LevelHeading = "    Level                      Best  Deaths   Gems"

// LevelEntry returns a level's line in a menu, with the player's record.
func LevelEntry(choice LevelChoice, progress map[string]profile.Record) widget.Entry {
	record, finished := progress[choice.Name]
	best, deaths, gems := "-", "-", ""
	if finished {
		best, deaths = clock(record.Time()), fmt.Sprint(record.Deaths)
	}
	if choice.Gems > 0 || record.Gems > 0 {
		gems = fmt.Sprintf("%d/%d", record.Gems, max(choice.Gems, record.Gems))
	}
	return widget.Entry{Label: fmt.Sprintf("%s %7s %7s %6s", Pad(choice.Title, 26), best, deaths, gems)}
}

// Pad returns text cut or filled to exactly width columns.
func Pad(text string, width int) string {
	for runes := []rune(text); canvas.Width(text) > width; runes = runes[:len(runes)-1] {
		text = string(runes)
	}
	return text + strings.Repeat(" ", width-canvas.Width(text))
}

func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

func drawLevelMenu(c canvas.Canvas, menu *widget.Menu) {
	c = c.Sub(image.Rect(0, 0, len(LevelHeading)+2, c.Height).Add(image.Pt(max(0, c.Width-len(LevelHeading)-2)/2, 0)))
	c.Text(0, 0, LevelHeading, canvas.Dim.Style())
	menu.Draw(c.Rows(1, c.Height))
}
