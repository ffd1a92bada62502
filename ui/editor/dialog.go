package editor

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/widget"
)

const dialogWidth = 56

// dialog is a question that takes all keys and clicks until it is answered.
// Its last choice is the harmless one, on Esc.
type dialog struct {
	title, text string
	choices     []command
	chosen      int
	field       *widget.Host // or nil
	problem     string       // with the last answer
}

var stay = command{"Esc", "go back", func() {}}

func (e *editor) ask(title, text string, choices ...command) {
	e.dialog = &dialog{title: title, text: text, choices: choices}
}

// askText asks for a line, again and again until accept takes it.
func (e *editor) askText(title, text, value string, limit int, accept func(string) error) {
	field := widget.NewField("> ", value, limit)
	d := &dialog{title: title, text: text, field: widget.NewHost(field)}
	d.choices = []command{{"Enter", "done", func() {
		if err := accept(field.GetText()); err != nil {
			e.dialog, d.problem = d, err.Error()
		}
	}}, stay}
	e.dialog = d
}

func (e *editor) settle(choice command) {
	e.dialog = nil
	choice.run()
}

func (e *editor) answer(key *tcell.EventKey, name string) {
	d := e.dialog
	switch choice, found := find(d.choices, name); {
	case key.Key() == tcell.KeyEnter:
		e.settle(d.choices[d.chosen])
	case d.field != nil && key.Key() != tcell.KeyEscape:
		d.field.Press(key)
	case found:
		e.settle(choice)
	case name == "down" || name == "tab":
		d.chosen = (d.chosen + 1) % len(d.choices)
	case name == "up" || name == "backtab":
		d.chosen = (d.chosen + len(d.choices) - 1) % len(d.choices)
	}
}

// panel draws a framed box in the middle of the screen, and returns where its inside is.
func panel(c canvas.Canvas, width, height int, title string) image.Rectangle {
	size := image.Pt(min(width+4, c.Width), min(height+2, c.Height))
	outer := areaAt(c.Bounds().Max.Sub(size).Div(2), size)
	inside := c.Sub(outer).Frame(title, canvas.Cyan)
	return areaAt(outer.Min.Add(image.Pt(2, 1)), inside.Bounds().Max)
}

func (e *editor) drawDialog(c canvas.Canvas) {
	const mostLines = 5 // of each text, so that the choices always fit
	wrap := func(text string) []string {
		lines := canvas.Wrap(text, dialogWidth)
		return lines[:min(len(lines), mostLines)]
	}
	d := e.dialog
	text, problem := wrap(d.text), []string(nil)
	if d.field != nil {
		problem = slices.Concat([]string{"", ""}, wrap(d.problem))
	}
	top := len(text) + max(1, len(problem))
	area := panel(c, dialogWidth, top+len(d.choices), d.title)
	inside := c.Sub(area)
	for y, line := range text {
		inside.Text(0, y, line, canvas.Plain.Style())
	}
	for y, line := range problem {
		inside.Text(0, len(text)+y, line, canvas.Red.Style())
	}
	if d.field != nil {
		d.field.Draw(inside.Rows(len(text)+1, len(text)+2))
	}
	for i, choice := range d.choices {
		row := areaAt(area.Min.Add(image.Pt(0, top+i)), image.Pt(area.Dx(), 1))
		e.drawEntry(c, row, command{choice.key, choice.does, func() { e.settle(choice) }}, d.field == nil && i == d.chosen)
	}
}

// keyColumn is the room for the name of a key in a list.
const keyColumn = 6

// drawEntry draws a command as a row of a list that can be clicked.
func (e *editor) drawEntry(c canvas.Canvas, row image.Rectangle, entry command, chosen bool) {
	key, does := canvas.Cyan.Bold(), canvas.Plain.Style()
	if c = c.Sub(row); chosen {
		key, does = canvas.Selected.Bold(), canvas.Selected
		c.Fill(c.Bounds(), ' ', does)
	}
	c.Text(keyColumn-1-len(entry.key), 0, entry.key, key)
	c.Text(keyColumn, 0, entry.does, does)
	e.buttons = append(e.buttons, button{row, func() {
		e.errand = nil
		entry.run()
	}})
}

var helpNotes = []string{
	"Arrows move: fast with Ctrl, marking a box with Shift.",
	"Home, End, PgUp and PgDn move by a screen.",
	"Drag to draw; drag with the right button to select.",
	"Drag a selection to move it. The wheel and bars scroll.",
	"Every key that is shown can also be clicked.",
}

// drawHelp lists every command in two columns.
func (e *editor) drawHelp(c canvas.Canvas) {
	const width = 64
	commands := e.commands()
	rows := (len(commands) + 1) / 2
	area := panel(c, width, rows+1+len(helpNotes), "Keys")
	column := area.Dx() / 2
	for i, command := range commands {
		e.drawEntry(c, areaAt(area.Min.Add(image.Pt(i/rows*column, i%rows)), image.Pt(column, 1)), command, false)
	}
	top := max(rows, area.Dy()-len(helpNotes))
	for y, note := range helpNotes {
		c.Sub(area).Centre(top+y, note, canvas.Dim.Style())
	}
}
