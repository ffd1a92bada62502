package play

import (
	"fmt"
	"strconv"

	"flipfire/ui/canvas"
	"flipfire/ui/profile"
	"flipfire/ui/widget"
)

// LevelHeading names the columns of a LevelList.
const LevelHeading = "    Level                      Best  Deaths   Gems"

// levelEntry returns a level's line in a menu, with the player's record.
func levelEntry(choice LevelChoice, p *profile.Profile) widget.Entry {
	record, _ := p.Best(choice.Digest, choice.Name)
	best := "-"
	if took, known := record.Time(); known {
		best = formatTime(took)
	}
	deaths := "-"
	if fewest, known := record.FewestDeaths(); known {
		deaths = strconv.Itoa(fewest)
	}
	gems := ""
	if choice.Gems > 0 || record.Gems > 0 {
		gems = fmt.Sprintf("%d/%d", record.Gems, max(choice.Gems, record.Gems))
	}
	return widget.Entry{Label: fmt.Sprintf("%s %7s %7s %6s", canvas.Fit(choice.Title, 26), best, deaths, gems)}
}

func drawLevelMenu(c canvas.Canvas, menu *widget.Menu) {
	c = centredColumns(c, len(LevelHeading)+2)
	c.Text(0, 0, LevelHeading, canvas.Dim.Style())
	menu.Draw(c.Rows(1, c.Height))
}
