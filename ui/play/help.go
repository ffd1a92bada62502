package play

import "flipfire/ui/canvas"

// helpPage is a game's rules in a few words, and its keys.
type helpPage struct {
	rules string
	keys  []canvas.Hint
}

func (p helpPage) draw(c canvas.Canvas) {
	const actionColumn = 15
	width := min(68, c.Width-4)
	rules := canvas.Wrap(p.rules, width)
	inside := c.Panel(width, len(p.keys)+len(rules)+3, "Help", canvas.Cyan)
	for y, hint := range p.keys {
		inside.Text(0, y, hint.Key, canvas.Plain.Bold())
		inside.Text(actionColumn, y, hint.Action, canvas.Plain.Style())
	}
	for y, line := range rules {
		inside.Text(0, len(p.keys)+1+y, line, canvas.Plain.Style())
	}
	inside.Hints(len(p.keys)+len(rules)+2, []canvas.Hint{{Key: "Esc", Action: "back to the game"}})
}

// schemeHelp says whether steering keys are held or tapped, which depends on whether the terminal reports releases.
func schemeHelp(releases bool) string {
	if releases {
		return "This terminal reports key releases: hold keys, as many as you like."
	}
	return "This terminal hides key releases, so a tap keeps you going until you stop or turn back."
}
