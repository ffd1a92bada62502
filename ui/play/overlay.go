package play

import (
	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/term"
	"flipfire/ui/widget"
)

// choice is an entry in the menu. Choosing it closes the menu first.
type choice struct {
	label string
	do    func()
}

// helpPage is a game's rules in a few words, and its keys.
type helpPage struct {
	rules string
	keys  []canvas.Hint
}

// overlay is the menu or the help, over a game that goes on behind it.
// Entries have no keys of their own, so that no steering key can leave the game.
type overlay struct {
	game    game
	noMenu  bool         // Esc leaves
	menu    *widget.Menu // nil when closed
	choices []choice
	helping bool
	left    bool
}

func (o *overlay) press(event term.Event) {
	wasOpen := o.isOpen()
	switch {
	case !wasOpen && o.game.press(event), event.Key == nil:
	case event.Is(tcell.KeyEscape) && !wasOpen && o.noMenu:
		o.left = true
	case event.Is(tcell.KeyEscape) && !wasOpen:
		o.openMenu()
	case event.Is(tcell.KeyEscape), o.helping && (event.Is(tcell.KeyEnter) || asksForHelp(event)):
		o.menu, o.helping = nil, false
	case asksForHelp(event):
		o.menu, o.helping = nil, true
	case o.menu != nil && o.menu.Press(event.Key):
		chosen := o.choices[o.menu.Selected()]
		o.menu = nil
		chosen.do()
	}
	if o.isOpen() != wasOpen {
		o.game.pause(o.isOpen())
	}
}

func (o *overlay) isOpen() bool { return o.menu != nil || o.helping }

func asksForHelp(event term.Event) bool { return isRune(event, '?') || event.Is(tcell.KeyF1) }

func (o *overlay) openMenu() {
	o.choices = append([]choice{{"Resume", func() {}}, {"Help", func() { o.helping = true }}}, o.game.choices()...)
	o.choices = append(o.choices, choice{"Leave", func() { o.left = true }})
	entries := make([]widget.Entry, len(o.choices))
	for i, c := range o.choices {
		entries[i].Label = c.label
	}
	o.menu = widget.NewMenu(entries...)
}

func (o *overlay) draw(c canvas.Canvas) {
	switch {
	case o.helping:
		drawHelp(c, o.game.help())
	case o.menu != nil:
		inside := c.Panel(26, len(o.choices)+2, "Menu", canvas.Cyan)
		o.menu.Draw(inside.Rows(1, inside.Height-1))
	}
}

func drawHelp(c canvas.Canvas, page helpPage) {
	const keyColumn = 15
	width := min(68, c.Width-4)
	rules := canvas.Wrap(page.rules, width)
	inside := c.Panel(width, len(page.keys)+len(rules)+3, "Help", canvas.Cyan)
	for y, hint := range page.keys {
		inside.Text(0, y, hint.Key, canvas.Plain.Bold())
		inside.Text(keyColumn, y, hint.Action, canvas.Plain.Style())
	}
	for y, line := range rules {
		inside.Text(0, len(page.keys)+1+y, line, canvas.Plain.Style())
	}
	inside.Hints(len(page.keys)+len(rules)+2, []canvas.Hint{{Key: "Esc", Action: "back to the game"}})
}

// schemeHelp explains the scheme in force.
func schemeHelp(releases bool) string {
	if releases {
		return "This terminal reports key releases: hold keys, as many as you like."
	}
	return "This terminal hides key releases, so a tap keeps you going until you stop or turn back."
}
