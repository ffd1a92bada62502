package editor

import (
	"image"
	"unicode"

	"flipfire/game/bikes"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// drawMap draws the level or arena, and the editor's overlays on top of it.
func (e *editor) drawMap(c scene.Camera) {
	if e.arena == nil {
		drawGrid(c)
	}
	e.drawContent(c)
	e.drawCircuitLinks(c)
	e.drawSolverResult(c)
	for _, diagnostic := range e.diagnostics {
		if cell, inMap := e.cellOf(diagnostic); inMap {
			highlight(c, cellRect(cell), canvas.Contrast.On(canvas.Red))
		}
	}
	switch {
	case e.placement != nil:
		e.placement.drawPreview(c)
	case e.anchor != nil:
		highlight(c, e.selection(), canvas.Selected)
	default:
		e.drawBrushPreview(c)
	}
	cursorStyle := canvas.Selected.Bold()
	if e.anchor != nil {
		cursorStyle = canvas.Contrast.On(canvas.Yellow).Bold()
	}
	c.Fill(toScreen(c, cellRect(e.cursor)), '+', cursorStyle)
}

// drawGrid draws a dot every four metres.
func drawGrid(c scene.Camera) {
	spacing := image.Pt(8, 4).Mul(c.Zoom)
	for at := range cellsIn(c.Bounds()) {
		if p := at.Add(c.Origin); p.X%spacing.X == 0 && p.Y%spacing.Y == 0 {
			c.Set(at.X, at.Y, c.Glyph('.', '·'), canvas.Faint.Style())
		}
	}
}

// drawContent draws the map as the game does. On top it shows the symbols that the game does not
// draw: spawn points, and unknown symbols in red.
func (s *snapshot) drawContent(c scene.Camera) {
	if s.arena != nil {
		drawArena(c, s.arena)
	} else {
		scene.LevelLayout(c, s.objects)
	}
	for cell := range cellsIn(boxToCells(c.VisibleArea()).Intersect(s.extent)) {
		symbol := s.symbolAt(cell)
		_, inLegend := s.legend[symbol]
		isArenaWall := s.arena != nil && symbol == levels.ArenaWall
		if inLegend || isArenaWall || levels.IsEmpty(symbol) {
			continue
		}
		colour := canvas.Red
		if s.arena != nil && levels.IsSpawn(symbol) {
			colour = scene.SeatColour(bikes.Seat(symbol - levels.FirstSpawn))
		}
		// A non-ASCII symbol could be wider than its cell, so it is passed on as unprintable.
		c.Fill(toScreen(c, cellRect(cell)), min(symbol, unicode.MaxASCII), canvas.Contrast.On(colour))
	}
}

// drawArena draws an arena with a faint border, which marks its edge but is not part of the map.
func drawArena(c scene.Camera, arena *bikes.Arena) {
	area := toScreen(c, boxToCells(arena.Bounds()))
	c.Fill(area.Inset(-1), c.Glyph(':', '░'), canvas.Faint.Style())
	area = area.Intersect(c.Bounds())
	clipped := scene.Camera{Canvas: c.Sub(area), Origin: c.Origin.Add(area.Min), Zoom: c.Zoom, Solid: true}
	scene.Arena(clipped, arena, arena.Bounds())
}

// drawCircuitLinks draws lines from the object under the cursor to its counterparts on its circuit.
func (e *editor) drawCircuitLinks(c scene.Camera) {
	const maxLinks = 16
	current, _, found := e.objectAt(e.cursor)
	if !found || !current.Kind.Spec().HasCircuit || e.placement != nil {
		return
	}
	links := 0
	for _, o := range e.objects {
		if links < maxLinks && o.Circuit == current.Circuit && isCounterpart(o.Kind, current.Kind) {
			scene.Line(c, current.Box.Centre(), o.Box.Centre(), canvas.Yellow.Bold())
			links++
		}
	}
}

// drawBrushPreview shades the empty cells that drawing would cover.
func (e *editor) drawBrushPreview(c scene.Camera) {
	for at := range cellsIn(toScreen(c, e.brushArea())) {
		if c.At(at.X, at.Y).IsBackground() {
			c.Set(at.X, at.Y, c.Glyph('_', '░'), canvas.Dim.Style())
		}
	}
}

// highlight changes the style of an area of the map, and keeps its characters.
func highlight(c scene.Camera, area image.Rectangle, style canvas.Style) {
	for at := range cellsIn(toScreen(c, area).Intersect(c.Bounds())) {
		c.Restyle(at.X, at.Y, style)
	}
}
