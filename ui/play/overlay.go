package play

import (
	"slices"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/term"
	"flipfire/ui/widget"
)

// menuEntry is an entry in the menu. The menu closes before do is called.
type menuEntry struct {
	label string
	do    func()
}

// overlay is the menu or the help, drawn over a game that is still ticked.
// Entries have no shortcut keys, so that no steering key can leave the game.
type overlay struct {
	game         game
	escapeLeaves bool // in place of opening the menu

	// At most one of the menu and the help is open.
	menu     *widget.Menu // nil when closed
	choices  []menuEntry  // the menu's entries, as they were when it opened
	helpOpen bool

	playerLeft bool
}

func (o *overlay) isOpen() bool { return o.menu != nil || o.helpOpen }

// press gives an event to whatever is in front: the help, the menu or the game.
func (o *overlay) press(event term.Event) {
	wasOpen := o.isOpen()
	switch {
	case o.helpOpen:
		o.pressInHelp(event)
	case o.menu != nil:
		o.pressInMenu(event)
	default:
		o.pressInGame(event)
	}
	if o.isOpen() != wasOpen {
		o.game.pause(o.isOpen())
	}
}

func (o *overlay) pressInGame(event term.Event) {
	if o.game.press(event) {
		return
	}
	switch {
	case event.Is(tcell.KeyEscape) && o.escapeLeaves:
		o.playerLeft = true
	case event.Is(tcell.KeyEscape):
		o.openMenu()
	case isHelpKey(event):
		o.helpOpen = true
	}
}

func (o *overlay) pressInMenu(event term.Event) {
	switch {
	case event.Is(tcell.KeyEscape):
		o.menu = nil
	case isHelpKey(event):
		o.menu = nil
		o.helpOpen = true
	case event.Key != nil:
		if chosen := o.menu.Press(event.Key); chosen {
			entry := o.choices[o.menu.Selected()]
			o.menu = nil
			entry.do()
		}
	}
}

func (o *overlay) pressInHelp(event term.Event) {
	if event.Is(tcell.KeyEscape) || event.Is(tcell.KeyEnter) || isHelpKey(event) {
		o.helpOpen = false
	}
}

func isHelpKey(event term.Event) bool {
	isQuestionMark := event.Is(tcell.KeyRune) && event.Shortcut().Rune() == '?'
	return isQuestionMark || event.Is(tcell.KeyF1)
}

func (o *overlay) openMenu() {
	resume := menuEntry{"Resume", func() {}}
	help := menuEntry{"Help", func() { o.helpOpen = true }}
	leave := menuEntry{"Leave", func() { o.playerLeft = true }}
	o.choices = slices.Concat([]menuEntry{resume, help}, o.game.choices(), []menuEntry{leave})
	entries := make([]widget.Entry, len(o.choices))
	for i, c := range o.choices {
		entries[i].Label = c.label
	}
	o.menu = widget.NewMenu(entries...)
}

func (o *overlay) draw(c canvas.Canvas) {
	switch {
	case o.helpOpen:
		o.game.help().draw(c)
	case o.menu != nil:
		inside := c.Panel(26, len(o.choices)+2, "Menu", canvas.Cyan)
		o.menu.Draw(inside.Rows(1, inside.Height-1))
	}
}
