package editor

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// A narrow sidebar holds the palette. A wide one, in a large window, also lists the keys.
const narrowSidebar, wideSidebar = 17, 28

func sidebarWidth(c canvas.Canvas) int {
	if c.Width >= 150 && c.Height >= 47 {
		return wideSidebar
	}
	return narrowSidebar
}

func (e *editor) drawSidebar(c canvas.Canvas, area image.Rectangle) {
	row := image.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+1)
	next := func() image.Rectangle {
		this := row.Intersect(area)
		row = row.Add(image.Pt(0, 1))
		return this
	}
	if e.arena == nil {
		e.drawParts(c, next())
	}
	if area.Dy() > len(e.palette.brushes)+2 {
		next()
	}
	first := max(0, e.palette.chosen+1-(area.Max.Y-row.Min.Y))
	for i := first; i < len(e.palette.brushes); i++ {
		e.drawBrush(c, next(), i)
	}
	next()
	if area.Dx() == wideSidebar {
		for _, command := range e.commands() {
			e.drawEntry(c, next(), command, false)
		}
		return
	}
	about := canvas.Wrap(e.palette.brush().about, area.Dx()-2)
	if row.Min.Y+len(about) <= area.Max.Y {
		for _, line := range about {
			c.Sub(next()).Text(1, 0, line, canvas.Dim.Style())
		}
	}
}

// drawParts draws the switch between the two parts.
func (e *editor) drawParts(c canvas.Canvas, row image.Rectangle) {
	x := c.Text(row.Min.X, row.Min.Y, "o ", canvas.Dim.Style())
	for _, part := range gravity.Launchers {
		label, style := " "+part.Title()+" ", scene.LauncherColour(part).Style()
		if part == e.palette.part {
			style = canvas.Contrast.On(scene.LauncherColour(part)).Bold()
		}
		end := c.Text(x, row.Min.Y, label, style)
		e.buttons = append(e.buttons, button{image.Rect(x, row.Min.Y, end, row.Max.Y), func() { e.choosePart(part) }})
		x = end
	}
}

func (e *editor) drawBrush(c canvas.Canvas, row image.Rectangle, index int) {
	const swatchAt, nameAt = 2, 5
	e.buttons = append(e.buttons, button{row, func() {
		e.errand = nil
		e.choose(index)
	}})
	b, style := &e.palette.brushes[index], canvas.Plain.Style()
	if c = c.Sub(row); index == e.palette.chosen {
		style = canvas.Selected.Bold()
		c.Fill(image.Rect(nameAt, 0, c.Width, 1), ' ', style)
	}
	if index < len(paletteKeys) {
		c.Set(0, 0, rune(paletteKeys[index]), canvas.Dim.Style())
	}
	c.Text(nameAt+1, 0, b.name, style)
	swatch := scene.Camera{Canvas: c.Sub(image.Rect(swatchAt, 0, swatchAt+2, 1)), Zoom: 1}
	switch {
	case b.symbol == 0:
		o := e.palette.objectOf(b)
		o.Box = boxOf(swatch.Bounds())
		scene.Object(swatch, gravity.ObjectView{Object: o})
	case b.single:
		scene.SeatBadge(swatch.Canvas, 0, 0, bikes.Seat(b.symbol-levels.FirstSpawn))
	case !b.erases():
		swatch.Fill(swatch.Bounds(), c.Glyph('#', '░'), canvas.Dim.On(canvas.GreyShade))
	}
}
