package editor

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// The widths of the sidebar. The narrow one holds the palette, and the wide one also lists the keys.
const (
	narrowSidebar = 17
	wideSidebar   = 28
)

// sidebarWidth chooses the wide sidebar in a window that is large enough for it.
func sidebarWidth(c canvas.Canvas) int {
	if c.Width >= 150 && c.Height >= 47 {
		return wideSidebar
	}
	return narrowSidebar
}

func (e *editor) drawSidebar(c canvas.Canvas, area image.Rectangle) {
	y := area.Min.Y
	rowsLeft := func() int { return area.Max.Y - y }
	nextRow := func() image.Rectangle { // empty once the area is full
		row := image.Rect(area.Min.X, y, area.Max.X, y+1)
		y++
		return row.Intersect(area)
	}
	if e.arena == nil {
		e.drawPartSelector(c, nextRow())
	}
	if area.Dy() > len(e.palette.brushes)+2 { // there is room for a blank row
		y++
	}
	first := max(0, e.palette.selected+1-rowsLeft()) // scroll so that the selected brush is visible
	for i := first; i < len(e.palette.brushes); i++ {
		e.drawPaletteItem(c, nextRow(), i)
	}
	y++
	if area.Dx() == wideSidebar {
		for _, command := range e.commands() {
			e.drawMenuItem(c, nextRow(), command, false)
		}
		return
	}
	description := canvas.Wrap(e.palette.brush().description, area.Dx()-2)
	if len(description) <= rowsLeft() {
		for _, line := range description {
			c.Sub(nextRow()).Text(1, 0, line, canvas.Dim.Style())
		}
	}
}

// drawPartSelector draws the buttons that choose between the Unity and Unreal parts.
func (e *editor) drawPartSelector(c canvas.Canvas, row image.Rectangle) {
	x := c.Text(row.Min.X, row.Min.Y, "o ", canvas.Dim.Style())
	for _, part := range gravity.Launchers {
		style := scene.LauncherColour(part).Style()
		if part == e.palette.part {
			style = canvas.Contrast.On(scene.LauncherColour(part)).Bold()
		}
		end := c.Text(x, row.Min.Y, " "+part.Title()+" ", style)
		e.addButton(image.Rect(x, row.Min.Y, end, row.Max.Y), func() { e.selectPart(part) })
		x = end
	}
}

// drawPaletteItem draws the key, a sample and the name of the brush at an index.
func (e *editor) drawPaletteItem(screen canvas.Canvas, row image.Rectangle, index int) {
	const (
		swatchColumn = 2
		swatchWidth  = 2
		nameColumn   = 6
	)
	e.addButton(row, func() {
		e.placement = nil
		e.selectBrush(index)
	})
	c := screen.Sub(row)
	b := &e.palette.brushes[index]
	style := canvas.Plain.Style()
	if index == e.palette.selected {
		style = canvas.Selected.Bold()
		c.Fill(image.Rect(nameColumn-1, 0, c.Width, 1), ' ', style)
	}
	if index < len(paletteKeys) {
		c.Set(0, 0, rune(paletteKeys[index]), canvas.Dim.Style())
	}
	c.Text(nameColumn, 0, b.name, style)
	swatch := scene.Camera{Canvas: c.Sub(image.Rect(swatchColumn, 0, swatchColumn+swatchWidth, 1)), Zoom: 1}
	switch {
	case b.drawsObject():
		o := e.palette.objectOf(b)
		o.Box = cellsToBox(swatch.Bounds())
		scene.Object(swatch, gravity.ObjectView{Object: o})
	case levels.IsSpawn(b.symbol):
		scene.SeatBadge(swatch.Canvas, 0, 0, bikes.Seat(b.symbol-levels.FirstSpawn))
	case b.symbol == levels.ArenaWall:
		swatch.Fill(swatch.Bounds(), c.Glyph('#', '░'), canvas.Dim.On(canvas.GreyShade))
	}
}
