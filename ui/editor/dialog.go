package editor

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/widget"
)

const dialogWidth = 56

// dialog is a modal question. Its last choice is bound to Esc, and must be harmless.
type dialog struct {
	title, text string
	choices     []command
	selected    int          // the choice that Enter takes
	field       *widget.Host // nil unless the dialog asks for text
	fieldError  string       // why the last text was rejected
}

var cancelChoice = command{"Esc", "go back", func() {}}

func (e *editor) ask(title, text string, choices ...command) {
	e.dialog = &dialog{title: title, text: text, choices: choices}
}

// askText asks for a line of up to limit characters. The dialog reopens while accept returns an error.
func (e *editor) askText(title, text, value string, limit int, accept func(string) error) {
	field := widget.NewField("> ", value, limit)
	d := &dialog{title: title, text: text, field: widget.NewHost(field)}
	submit := func() {
		if err := accept(field.GetText()); err != nil {
			d.fieldError = err.Error()
			e.dialog = d
		}
	}
	d.choices = []command{{"Enter", "done", submit}, cancelChoice}
	e.dialog = d
}

// closeDialog closes the dialog and then runs a choice, which may open another.
func (e *editor) closeDialog(choice command) {
	e.dialog = nil
	choice.run()
}

func (e *editor) handleDialogKey(key *tcell.EventKey, name string) {
	d := e.dialog
	choice, isChoice := findCommand(d.choices, name)
	switch {
	case key.Key() == tcell.KeyEnter:
		e.closeDialog(d.choices[d.selected])
	case d.field != nil && key.Key() != tcell.KeyEscape:
		d.field.Press(key)
	case isChoice:
		e.closeDialog(choice)
	case name == "down" || name == "tab":
		d.selected = (d.selected + 1) % len(d.choices)
	case name == "up" || name == "backtab":
		d.selected = (d.selected + len(d.choices) - 1) % len(d.choices)
	}
}

// drawPanel draws a frame in the middle of the screen, around an area of up to width by height.
// It returns that area.
func drawPanel(c canvas.Canvas, width, height int, title string) image.Rectangle {
	border := image.Pt(2, 1) // the frame, and a space at each side
	size := image.Pt(min(width+2*border.X, c.Width), min(height+2*border.Y, c.Height))
	outer := rectAt(c.Bounds().Max.Sub(size).Div(2), size)
	inside := c.Sub(outer).Frame(title, canvas.Cyan)
	return rectAt(outer.Min.Add(border), inside.Bounds().Max)
}

// wrapDialogText wraps text, and cuts it short so that the choices always fit below it.
func wrapDialogText(text string) []string {
	const maxLines = 5
	lines := canvas.Wrap(text, dialogWidth)
	return lines[:min(len(lines), maxLines)]
}

// drawDialog draws the text, a blank row, the field and its error if there is one, and the choices.
func (e *editor) drawDialog(c canvas.Canvas) {
	d := e.dialog
	textLines := wrapDialogText(d.text)
	fieldRow := len(textLines) + 1
	choicesRow := fieldRow
	var errorLines []string
	if d.field != nil {
		errorLines = wrapDialogText(d.fieldError)
		choicesRow += 1 + len(errorLines)
	}
	area := drawPanel(c, dialogWidth, choicesRow+len(d.choices), d.title)
	inside := c.Sub(area)
	for y, line := range textLines {
		inside.Text(0, y, line, canvas.Plain.Style())
	}
	for y, line := range errorLines {
		inside.Text(0, fieldRow+1+y, line, canvas.Red.Style())
	}
	if d.field != nil {
		d.field.Draw(inside.Rows(fieldRow, fieldRow+1))
	}
	for i, choice := range d.choices {
		row := rectAt(area.Min.Add(image.Pt(0, choicesRow+i)), image.Pt(area.Dx(), 1))
		item := command{choice.key, choice.label, func() { e.closeDialog(choice) }}
		e.drawMenuItem(c, row, item, d.field == nil && i == d.selected)
	}
}

// drawMenuItem draws a command as a clickable row, with its key right-aligned before its label.
func (e *editor) drawMenuItem(screen canvas.Canvas, row image.Rectangle, item command, selected bool) {
	const labelColumn = 6
	c := screen.Sub(row)
	keyStyle := canvas.Cyan.Bold()
	labelStyle := canvas.Plain.Style()
	if selected {
		keyStyle = canvas.Selected.Bold()
		labelStyle = canvas.Selected
		c.Fill(c.Bounds(), ' ', labelStyle)
	}
	c.Text(labelColumn-1-len(item.key), 0, item.key, keyStyle)
	c.Text(labelColumn, 0, item.label, labelStyle)
	e.addButton(row, func() {
		e.placement = nil
		item.run()
	})
}
