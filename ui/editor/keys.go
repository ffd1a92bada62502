package editor

import (
	"image"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/term"
)

// keyAliases maps shortcuts that are familiar from other programs to the editor's own keys.
var keyAliases = map[string]string{
	"enter": "space", "delete": "x", "backspace": "x", "=": "+", "f1": "?", "]": "tab", "[": "backtab",
	"ctrl-s": "s", "ctrl-y": "y", "ctrl-r": "y", "ctrl-a": "a", "ctrl-q": "q",
}

// paletteKeys select the first ten brushes.
const paletteKeys = "1234567890"

var (
	arrowDirections = map[tcell.Key]image.Point{
		tcell.KeyLeft: {X: -1}, tcell.KeyRight: {X: 1}, tcell.KeyUp: {Y: -1}, tcell.KeyDown: {Y: 1},
	}
	pageDirections = map[tcell.Key]image.Point{
		tcell.KeyHome: {X: -1}, tcell.KeyEnd: {X: 1}, tcell.KeyPgUp: {Y: -1}, tcell.KeyPgDn: {Y: 1},
	}
	// fastStep is how far an arrow key moves the cursor with Ctrl.
	fastStep = image.Pt(8, 4)
)

// keyName returns the name of a key in lower case, after keyAliases. A non-ASCII character is named
// after its position on the keyboard, so that commands work on any layout.
func keyName(event term.Event) string {
	key := event.Shortcut()
	var name string
	switch {
	case key.Key() != tcell.KeyRune:
		name = tcell.KeyNames[key.Key()]
	case key.Rune() == ' ':
		name = "space"
	case key.Rune() > unicode.MaxASCII:
		name = string(event.Stroke.USKey)
	default:
		name = string(key.Rune())
	}
	name = strings.ToLower(name)
	if alias, found := keyAliases[name]; found {
		return alias
	}
	return name
}

func (e *editor) handleEvent(event term.Event) {
	switch {
	case event.Key != nil:
		e.handleKey(event)
	case event.Paste != "":
		e.handlePaste(event.Paste)
	case event.Mouse != nil:
		e.handleMouse(event.Mouse)
	case event.LostKeys:
		e.drag = drag{}
	}
}

// handlePaste puts text in the open dialog's field. Pasted text never runs commands.
func (e *editor) handlePaste(text string) {
	switch {
	case e.dialog == nil:
		e.inform("Pasted text is not drawn on the map. To copy a part of the map, press c.")
	case e.dialog.field != nil:
		e.dialog.field.Paste(text)
	}
}

func (e *editor) handleKey(event term.Event) {
	name := keyName(event)
	e.message = message{}
	e.drag = drag{}
	switch {
	case e.dialog != nil:
		e.handleDialogKey(event.Key, name)
	case e.showingHelp:
		e.showingHelp = false
	case isCursorKey(event.Key):
		e.handleCursorKey(event.Key)
	case name == "?":
		e.showingHelp = true
	case name == "esc":
		e.cancel()
	case e.placement != nil && name == "space":
		e.confirmPlacement()
	case e.placement != nil && name == "tab":
		e.nextCandidate()
	case name == "backtab":
		e.selectBrush(e.palette.selected - 1)
	case len(name) == 1 && strings.Contains(paletteKeys, name):
		e.selectBrush(min(strings.Index(paletteKeys, name), len(e.palette.brushes)-1))
	default:
		if command, found := findCommand(e.commands(), name); found {
			e.placement = nil
			command.run()
		}
	}
}

func isCursorKey(key *tcell.EventKey) bool {
	_, isArrow := arrowDirections[key.Key()]
	_, isPage := pageDirections[key.Key()]
	return isArrow || isPage
}

// handleCursorKey moves the cursor. With Shift it first starts a selection.
func (e *editor) handleCursorKey(key *tcell.EventKey) {
	shift := key.Modifiers()&tcell.ModShift != 0
	if shift && e.anchor == nil && e.placement == nil {
		e.toggleSelection()
	}
	step := arrowDirections[key.Key()] // zero for a page key, so the cursor is only brought into view
	if key.Modifiers()&tcell.ModCtrl != 0 {
		step = mulPoints(step, fastStep)
	}
	e.moveTo(e.cursor.Add(step))
	if direction, isPage := pageDirections[key.Key()]; isPage {
		e.moveByPage(direction)
	}
}
