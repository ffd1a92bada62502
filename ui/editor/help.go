package editor

import (
	"image"
	"strings"

	"flipfire/ui/canvas"
)

var helpNotes = []string{
	"Arrows move: fast with Ctrl, marking a box with Shift.",
	"Home, End, PgUp and PgDn move by a screen.",
	"Drag to draw; drag with the right button to select.",
	"Drag a selection to move it. The wheel and bars scroll.",
	"Every key that is shown can also be clicked.",
}

// drawHelp fills the screen with every command, in two columns, and helpNotes.
func (e *editor) drawHelp(c canvas.Canvas) {
	const width = 64
	c.Clear()
	c.Centre(c.Height-1, "Any key goes back.", canvas.Dim.Style())
	commands := e.commands()
	rows := (len(commands) + 1) / 2
	area := drawPanel(c, width, rows+1+len(helpNotes), "Keys")
	columnWidth := area.Dx() / 2
	for i, command := range commands {
		corner := area.Min.Add(image.Pt(i/rows*columnWidth, i%rows))
		e.drawMenuItem(c, rectAt(corner, image.Pt(columnWidth, 1)), command, false)
	}
	notesRow := max(rows, area.Dy()-len(helpNotes))
	for y, note := range helpNotes {
		c.Sub(area).Centre(notesRow+y, note, canvas.Dim.Style())
	}
}

// hints returns the most useful commands in the current state, best first, with short labels.
func (e *editor) hints() []command {
	if e.placement != nil {
		hints := []command{{"Space", e.placement.confirmLabel, e.confirmPlacement}}
		if len(e.placement.candidates) > 0 {
			hints = append(hints, command{"Tab", "go to the next", e.nextCandidate})
		}
		return append(hints, command{"Esc", "stop", e.cancel})
	}
	var hints []command
	available := append(e.commands(), command{key: "Esc", run: e.cancel})
	for _, text := range e.hintTexts() {
		key, label, _ := strings.Cut(text, " ")
		if c, found := findCommand(available, key); found {
			hints = append(hints, command{key, label, c.run})
		}
	}
	return hints
}

// hintTexts returns each hint as a key, a space and a label. Some keys do not exist for an arena.
func (e *editor) hintTexts() []string {
	o, _, found := e.objectAt(e.cursor)
	spec := o.Kind.Spec()
	switch {
	case e.anchor != nil:
		return []string{"Space fill", "b border", "x erase", "m move", "c copy", "o owner", "Esc drop box"}
	case e.solverRun != nil:
		return []string{"Esc close", "p play here", "g play from the start", "s save"}
	case found && spec.HasCircuit:
		return []string{"l link", "+ circuit", "m move", "c copy", "x erase", "u undo", "p play", "s save"}
	case found && spec.HasMotion:
		return []string{"l path", "+ slower", "- faster", "m move", "c copy", "x erase", "u undo", "p play"}
	case found && spec.HasFacing:
		return []string{"Space draw", "t turn", "m move", "c copy", "x erase", "u undo", "p play", "s save"}
	default:
		return []string{
			"Space draw", "v box", "x erase", "u undo", "s save", "p play", "r solve", "q leave",
			"m move", "c copy", "y redo",
		}
	}
}

// drawHints fills the last row with as many hints as fit to the left of the one for help.
func (e *editor) drawHints(c canvas.Canvas) {
	const gap = 2
	y := c.Height - 1
	width := func(hint command) int { return len(hint.key) + 1 + len(hint.label) }
	drawAt := func(x int, hint command) {
		keyEnd := c.Text(x, y, hint.key, canvas.Plain.Bold())
		c.Text(keyEnd+1, y, hint.label, canvas.Dim.Style())
		e.addButton(image.Rect(x, y, x+width(hint), y+1), hint.run)
	}
	help := command{"?", "help", func() { e.showingHelp = true }}
	helpX := c.Width - 1 - width(help)
	drawAt(helpX, help)
	x := 1
	for _, hint := range e.hints() {
		if x+width(hint)+gap > helpX {
			break
		}
		drawAt(x, hint)
		x += width(hint) + gap
	}
}
