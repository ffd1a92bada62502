package editor

import (
	"fmt"
	"image"
	"path/filepath"

	"flipfire/ui/canvas"
)

// draw draws one frame, and records its buttons. The sidebar is on the left. From the top, the rest
// is the title bar, the map, its horizontal scroll bar, the status line and the hints.
func (e *editor) draw(c canvas.Canvas) {
	e.buttons = e.buttons[:0]
	e.pollSolver()
	sidebarEnd := sidebarWidth(c)
	scrollBarRow := c.Height - 3
	e.layOutView(image.Rect(sidebarEnd+1, 1, c.Width, scrollBarRow))
	e.drawMap(e.view.camera(c))
	e.drawScrollBars(c)
	e.drawSidebar(c, image.Rect(0, 0, sidebarEnd, scrollBarRow+1))
	e.drawTitleBar(c, image.Rect(sidebarEnd+2, 0, c.Width, 1))
	e.drawStatus(c.Rows(0, c.Height-1))
	e.drawHints(c)
	// Dialogs and the help are modal, so only their own buttons can be clicked.
	switch {
	case e.dialog != nil:
		e.buttons = e.buttons[:0]
		c.Rows(c.Height-2, c.Height).Clear()
		e.drawDialog(c)
	case e.showingHelp:
		e.buttons = e.buttons[:0]
		e.drawHelp(c)
	}
}

// drawScrollBars draws the lines left of the map and below it, each with a thumb if the map does
// not fit in that direction.
func (e *editor) drawScrollBars(c canvas.Canvas) {
	frame := e.view.frame
	vertical := image.Rect(frame.Min.X-1, 0, frame.Min.X, frame.Max.Y)
	horizontal := image.Rect(frame.Min.X, frame.Max.Y, frame.Max.X, frame.Max.Y+1)
	c.Fill(vertical, c.Glyph('|', '│'), canvas.Faint.Style())
	c.Fill(horizontal, c.Glyph('-', '─'), canvas.Faint.Style())
	c.Set(vertical.Min.X, horizontal.Min.Y, c.Glyph('\'', '╰'), canvas.Faint.Style())
	if e.extent.Empty() {
		return
	}
	visible := e.view.visibleCells()
	total := e.extent.Union(visible)
	thumbs := image.Rectangle{Min: mapPoint(visible.Min, total, frame), Max: mapPoint(visible.Max, total, frame)}
	thumbs = cellRect(thumbs.Min).Union(thumbs) // at least one cell long
	if total.Dx() > visible.Dx() {
		thumb := image.Rect(thumbs.Min.X, horizontal.Min.Y, thumbs.Max.X, horizontal.Max.Y)
		c.Fill(thumb, c.Glyph('=', '━'), canvas.Plain.Bold())
	}
	if total.Dy() > visible.Dy() {
		thumb := image.Rect(vertical.Min.X, thumbs.Min.Y, vertical.Max.X, thumbs.Max.Y)
		c.Fill(thumb, c.Glyph('#', '┃'), canvas.Plain.Bold())
	}
}

// drawTitleBar draws, from the right, the number of problems, the cursor's position and whether the
// file is saved. The title and the file's name get the space that is left.
func (e *editor) drawTitleBar(screen canvas.Canvas, area image.Rectangle) {
	const gap = 2
	c := screen.Sub(area)
	leftOf := func(x int) canvas.Canvas { return c.Sub(image.Rect(0, 0, x-gap, 1)) }

	summary := message{"no problems", canvas.Green}
	if len(e.diagnostics) > 0 {
		summary = message{"f: " + pluralise(len(e.diagnostics), "problem"), canvas.Red}
	}
	x := c.Right(0, summary.text+" ", summary.colour.Bold())
	e.addButton(image.Rect(area.Min.X+x, 0, area.Max.X, 1), e.nextProblem)
	x = leftOf(x).Right(0, fmt.Sprintf("%d,%d", e.cursor.X, e.cursor.Y), canvas.Dim.Style())
	if e.modified() || !e.file.exists {
		x = leftOf(x).Right(0, "not saved", canvas.Yellow.Style())
	}

	rest := leftOf(x)
	title := e.doc.Title()
	titleEnd := rest.Text(0, 0, title, canvas.Plain.Bold())
	if name := filepath.Base(e.file.path); name != title {
		rest.Text(titleEnd+gap, 0, name, canvas.Dim.Style())
	}
}

// pluralise returns n with its noun, as in "1 row" or "2 rows".
func pluralise(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// drawStatus writes the status on the last row of c. A long one also covers the rows above.
func (e *editor) drawStatus(c canvas.Canvas) {
	status := e.status()
	lines := canvas.Wrap(status.text, c.Width-2)
	c = c.Rows(c.Height-len(lines), c.Height)
	c.Clear()
	for y, line := range lines {
		c.Text(1, y, line, status.colour.Style())
	}
}

// status returns the most important message for the current state.
func (e *editor) status() message {
	o, _, onObject := e.objectAt(e.cursor)
	draftErr := e.drafts.lastError()
	switch {
	case e.message.text != "":
		return e.message
	case e.placement != nil:
		return message{e.placement.prompt, canvas.Cyan}
	case e.anchor != nil:
		area := e.selection()
		size := pluralise(area.Dx(), "column") + " by " + pluralise(area.Dy(), "row")
		return message{"A box of " + size + ". The arrows change it.", canvas.Plain}
	case e.solverRun != nil:
		return e.solverRun.status()
	case draftErr != nil:
		return message{fmt.Sprintf("Save often, as no draft can be written: %v", draftErr), canvas.Red}
	case onObject:
		return message{describeObject(o), canvas.Plain}
	case e.arena != nil && !e.cursor.In(e.extent):
		return message{"All beyond the edge is wall. Draw here to make the arena larger.", canvas.Plain}
	case len(e.diagnostics) > 0:
		return message{"To fix: " + e.diagnostics[0].Message, canvas.Yellow}
	}
	return message{e.palette.describeBrush(), canvas.Dim}
}
