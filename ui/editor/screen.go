package editor

import (
	"fmt"
	"image"
	"path/filepath"

	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// draw lays out the screen: the palette on the left, and the map between the title and two
// lines of guidance. It also records where the buttons are.
func (e *editor) draw(c canvas.Canvas) {
	e.buttons = e.buttons[:0]
	e.collectSearch()
	side, rule := sidebarWidth(c), c.Height-3
	e.fit(image.Rect(side+1, 1, c.Width, rule))
	e.drawMap(e.view.camera(c))
	e.drawRules(c)
	e.drawSidebar(c, image.Rect(0, 0, side, rule+1))
	e.drawTitle(c, image.Rect(side+2, 0, c.Width, 1))
	e.drawStatus(c.Rows(0, c.Height-1))
	e.drawHints(c)
	switch {
	case e.dialog != nil:
		e.buttons = e.buttons[:0]
		c.Rows(c.Height-2, c.Height).Clear()
		e.drawDialog(c)
	case e.helping:
		e.buttons = e.buttons[:0]
		c.Clear()
		c.Centre(c.Height-1, "Any key goes back.", canvas.Dim.Style())
		e.drawHelp(c)
	}
}

func (e *editor) drawMap(c scene.Camera) {
	if e.arena == nil {
		drawGrid(c)
	}
	e.paint(c)
	e.drawWires(c)
	e.drawSearch(c)
	for _, fault := range e.faults {
		if x, y, inMap := e.doc.CellOf(fault); inMap {
			tint(c, areaAt(image.Pt(x, y), oneCell), canvas.Contrast.On(canvas.Red))
		}
	}
	switch {
	case e.errand != nil:
		e.errand.preview(c)
	case e.anchor != nil:
		tint(c, span(*e.anchor, e.cursor), canvas.Selected)
	default:
		for at := range cellsIn(onScreen(c, e.footprint())) {
			if c.At(at.X, at.Y).IsBackground() {
				c.Set(at.X, at.Y, c.Glyph('_', '░'), canvas.Dim.Style())
			}
		}
	}
	style := canvas.Selected.Bold()
	if e.anchor != nil {
		style = canvas.Contrast.On(canvas.Yellow).Bold()
	}
	c.Fill(onScreen(c, areaAt(e.cursor, oneCell)), '+', style)
}

// drawGrid puts a dot every four metres.
func drawGrid(c scene.Camera) {
	for at := range cellsIn(c.Bounds()) {
		if cell := at.Add(c.Origin); cell.X%(8*c.Zoom) == 0 && cell.Y%(4*c.Zoom) == 0 {
			c.Set(at.X, at.Y, c.Glyph('.', '·'), canvas.Faint.Style())
		}
	}
}

// tint gives an area of the map another style.
func tint(c scene.Camera, area image.Rectangle, style canvas.Style) {
	for at := range cellsIn(onScreen(c, area).Intersect(c.Bounds())) {
		c.Restyle(at.X, at.Y, style)
	}
}

// drawWires joins the object under the cursor to the other ends of its circuit.
func (e *editor) drawWires(c scene.Camera) {
	const mostWires = 16
	here, _, found := e.objectAt(e.cursor)
	if !found || !here.Kind.Spec().HasCircuit || e.errand != nil {
		return
	}
	wires := 0
	for _, o := range e.objects {
		if wires < mostWires && o.Circuit == here.Circuit && o.Kind.Spec().HasCircuit && isSwitch(o.Kind) != isSwitch(here.Kind) {
			scene.Line(c, here.Box.Centre(), o.Box.Centre(), canvas.Yellow.Bold())
			wires++
		}
	}
}

// drawRules draws the lines left of the map and below it, which are also its scroll bars.
func (e *editor) drawRules(c canvas.Canvas) {
	frame, seen := e.view.frame, e.view.cells()
	left, below := image.Rect(frame.Min.X-1, 0, frame.Min.X, frame.Max.Y), image.Rect(frame.Min.X, frame.Max.Y, frame.Max.X, frame.Max.Y+1)
	c.Fill(left, c.Glyph('|', '│'), canvas.Faint.Style())
	c.Fill(below, c.Glyph('-', '─'), canvas.Faint.Style())
	c.Set(left.Min.X, below.Min.Y, c.Glyph('\'', '╰'), canvas.Faint.Style())
	if e.extent.Empty() {
		return
	}
	all := e.extent.Union(seen)
	scale := func(cell image.Point) image.Point {
		cell = cell.Sub(all.Min)
		return frame.Min.Add(image.Pt(cell.X*frame.Dx()/all.Dx(), cell.Y*frame.Dy()/all.Dy()))
	}
	from := scale(seen.Min)
	thumb := areaAt(from, oneCell).Union(image.Rectangle{Min: from, Max: scale(seen.Max)})
	if all.Dx() > seen.Dx() {
		c.Fill(image.Rect(thumb.Min.X, below.Min.Y, thumb.Max.X, below.Max.Y), c.Glyph('=', '━'), canvas.Plain.Bold())
	}
	if all.Dy() > seen.Dy() {
		c.Fill(image.Rect(left.Min.X, thumb.Min.Y, left.Max.X, thumb.Max.Y), c.Glyph('#', '┃'), canvas.Plain.Bold())
	}
}

func (e *editor) drawTitle(screen canvas.Canvas, area image.Rectangle) {
	c := screen.Sub(area)
	verdict, ink := "no faults", canvas.Green
	if len(e.faults) > 0 {
		verdict, ink = "f: "+count(len(e.faults), "fault"), canvas.Red
	}
	end := c.Right(0, verdict+" ", ink.Bold())
	e.buttons = append(e.buttons, button{image.Rect(area.Min.X+end, 0, area.Max.X, 1), e.nextFault})
	end = c.Sub(image.Rect(0, 0, end-2, 1)).Right(0, fmt.Sprintf("%d,%d", e.cursor.X, e.cursor.Y), canvas.Dim.Style())
	if e.unsaved() || !e.file.exists {
		end = c.Sub(image.Rect(0, 0, end-2, 1)).Right(0, "not saved", canvas.Yellow.Style())
	}
	c = c.Sub(image.Rect(0, 0, end-2, 1))
	title, name := e.doc.Title(), filepath.Base(e.file.path)
	if end = c.Text(0, 0, title, canvas.Plain.Bold()); name != title {
		c.Text(end+2, 0, name, canvas.Dim.Style())
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// drawStatus writes on the last row of c, and over the rows above it if it must.
func (e *editor) drawStatus(c canvas.Canvas) {
	status := e.status()
	lines := canvas.Wrap(status.text, c.Width-2)
	c = c.Rows(c.Height-len(lines), c.Height)
	c.Clear()
	for y, line := range lines {
		c.Text(1, y, line, status.ink.Style())
	}
}

// status returns the one thing most worth saying.
func (e *editor) status() notice {
	o, _, found := e.objectAt(e.cursor)
	draftErr := e.drafts.failure()
	switch {
	case e.notice.text != "":
		return e.notice
	case e.errand != nil:
		return notice{e.errand.prompt, canvas.Cyan}
	case e.anchor != nil:
		area := span(*e.anchor, e.cursor)
		return notice{fmt.Sprintf("A box of %s by %s. The arrows change it.", count(area.Dx(), "column"), count(area.Dy(), "row")), canvas.Plain}
	case e.search != nil:
		return e.search.status()
	case draftErr != nil:
		return notice{fmt.Sprintf("Save often, as no spare copy can be kept: %v", draftErr), canvas.Red}
	case found:
		return notice{describe(o), canvas.Plain}
	case e.arena != nil && !e.cursor.In(e.extent):
		return notice{"All beyond the edge is wall. Draw here to make the arena larger.", canvas.Plain}
	case len(e.faults) > 0:
		return notice{"To mend: " + e.faults[0].Message, canvas.Yellow}
	}
	return notice{e.describeBrush(), canvas.Dim}
}

// drawHints fills the last row with as many hints as fit beside the one for help.
func (e *editor) drawHints(c canvas.Canvas) {
	y := c.Height - 1
	width := func(hint command) int { return len(hint.key) + 1 + len(hint.does) }
	put := func(x int, hint command) {
		c.Text(c.Text(x, y, hint.key, canvas.Plain.Bold())+1, y, hint.does, canvas.Dim.Style())
		e.buttons = append(e.buttons, button{image.Rect(x, y, x+width(hint), y+1), hint.run})
	}
	help := command{"?", "help", func() { e.helping = true }}
	x, end := 1, c.Width-1-width(help)
	put(end, help)
	for _, hint := range e.hints() {
		if x+width(hint)+2 > end {
			break
		}
		put(x, hint)
		x += width(hint) + 2
	}
}
