package editor

import (
	"slices"
	"strings"

	"flipfire/levels"
)

// command is an action that is bound to a key, and can also be clicked.
type command struct {
	key   string // as shown; apart from letter case, as keyName returns it
	label string
	run   func()
}

// commands returns every command for this kind of file, in the order of the help screen.
func (e *editor) commands() []command {
	all := []command{
		{"Space", "draw, or fill the box", e.fill},
		{"Tab", "next in the palette", func() { e.selectBrush(e.palette.selected + 1) }},
		{"v", "mark a box", e.toggleSelection},
		{"b", "border the box", e.outline},
		{"a", "select object, or all", e.expandSelection},
		{"x", "erase", e.erase},
		{"m", "move", func() { e.moveOrCopy(moveMode) }},
		{"c", "copy", func() { e.moveOrCopy(copyMode) }},
		{"i", "draw more like this", e.eyedropper},
		{"u", "undo", e.undo},
		{"y", "redo", e.redo},
	}
	if e.arena == nil {
		all = append(all, []command{
			{"o", "owner: Unity, Unreal", e.togglePart},
			{"l", "link, or set a path", e.linkOrSetPath},
			{"t", "turn a spike", e.rotate},
			{"+", "next circuit; slower", func() { e.stepCircuitOrPeriod(1) }},
			{"-", "last circuit; faster", func() { e.stepCircuitOrPeriod(-1) }},
			{"e", "exact settings", e.editObjectSpec},
			{"h", "hint for players", e.editHint},
			{"r", "route: run the solver", e.toggleSolver},
			{"p", "play from the cursor", e.playFromCursor},
			{"g", "play from the start", func() { e.playLevel(nil) }},
		}...)
	} else {
		all = append(all, command{"p", "play against bots", e.playArena})
	}
	return append(all, []command{
		{"f", "find the next problem", e.nextProblem},
		{"n", "name it", e.editTitle},
		{"z", "zoom", e.toggleZoom},
		{"s", "save", func() { e.save(func() {}) }},
		{"w", "save as", func() { e.saveAs("", func() {}) }},
		{"q", "leave", e.confirmQuit},
	}...)
}

func findCommand(commands []command, key string) (command, bool) {
	i := slices.IndexFunc(commands, func(c command) bool { return strings.EqualFold(c.key, key) })
	if i < 0 {
		return command{}, false
	}
	return commands[i], true
}

// cancel ends the placement, the selection or the solver run, in that order. With none, it quits.
func (e *editor) cancel() {
	switch {
	case e.placement != nil:
		e.placement = nil
	case e.anchor != nil:
		e.anchor = nil
	case e.solverRun != nil:
		e.stopSolver()
	default:
		e.confirmQuit()
	}
}

func (e *editor) editTitle() {
	e.editHeader("title", "Title", "The name that players see.", levels.MaxTitle)
}

func (e *editor) editHint() {
	e.editHeader("hint", "Hint", "One line that is shown in play.", levels.MaxHint)
}

// editHeader opens a dialog for the value of a header key.
func (e *editor) editHeader(key, title, text string, limit int) {
	e.askText(title, text, e.doc.Header(key), limit, func(value string) error {
		e.transact(func(tx *transaction) { tx.doc.SetHeader(key, value) })
		return nil
	})
}

// nextProblem shows the next diagnostic, and moves the cursor to it if it is in the map.
func (e *editor) nextProblem() {
	if len(e.diagnostics) == 0 {
		e.inform("There are no problems.")
		return
	}
	e.problemNumber = e.problemNumber%len(e.diagnostics) + 1
	diagnostic := e.diagnostics[e.problemNumber-1]
	e.warn("Problem %d of %d: %s", e.problemNumber, len(e.diagnostics), diagnostic.Message)
	if cell, inMap := e.cellOf(diagnostic); inMap {
		e.anchor = nil
		e.jumpTo(cell)
	} else if e.doc.InHeader(diagnostic) && !e.file.isPacket { // a packet's lines are not those of its text form
		e.warn("%s (line %d of the file)", e.message.text, diagnostic.Line)
	}
}
