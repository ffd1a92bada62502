package editor

import (
	"errors"
	"image"
	"iter"
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// sheet is one version of the document, and what it means. It never changes.
type sheet struct {
	doc     *levels.Document
	content []byte // what saving writes
	faults  levels.Diagnostics
	extent  image.Rectangle // the cells that hold anything

	arena *bikes.Arena // nil in Gravity

	legend       levels.Legend
	drawn, loose []gravity.Object
	objects      []gravity.Object // both
}

func newSheet(doc *levels.Document) *sheet {
	s := &sheet{doc: doc, content: doc.Bytes()}
	s.extent.Max = image.Pt(doc.Size())
	if doc.Game() == levels.Bikes {
		s.arena = doc.UncheckedArena()
		errors.As(doc.Check(), &s.faults)
		return s
	}
	level, err := doc.Level()
	errors.As(err, &s.faults)
	s.legend, s.objects, s.loose = doc.Legend(), level.Objects, doc.OffGrid()
	s.drawn = s.objects[:len(s.objects)-len(s.loose)]
	for _, o := range s.loose {
		s.extent = s.extent.Union(cellsOf(o.Box))
	}
	return s
}

func cellsOf(box fixed.Box) image.Rectangle { return scene.Camera{Zoom: 1}.Cells(box) }

func boxOf(area image.Rectangle) fixed.Box {
	return levels.CellBox(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

// distance converts a step in cells.
func distance(cells image.Point) fixed.Vec { return levels.CellBox(cells.X, cells.Y, 0, 0).Min }

var oneCell = image.Pt(1, 1)

func areaAt(corner, size image.Point) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// span returns the area that has two cells in opposite corners.
func span(a, b image.Point) image.Rectangle { return areaAt(a, oneCell).Union(areaAt(b, oneCell)) }

func (s *sheet) symbolAt(cell image.Point) rune { return s.doc.Cell(cell.X, cell.Y) }

// target is what a command acts on: all that lies in an area, or one object off the grid.
type target struct {
	area image.Rectangle
	only *gravity.Object
}

// cells returns the part of the grid that t covers.
func (t target) cells() image.Rectangle {
	if t.only != nil {
		return image.Rectangle{}
	}
	return t.area.Intersect(image.Rect(0, 0, levels.MaxColumns, levels.MaxRows))
}

func (t target) holds(loose gravity.Object) bool {
	if t.only != nil {
		return loose == *t.only
	}
	return cellsOf(loose.Box).In(t.area)
}

// objectAt returns the object that a cell shows.
func (s *sheet) objectAt(cell image.Point) (o gravity.Object, where target, found bool) {
	near := boxOf(areaAt(cell, oneCell)).Grow(fixed.One)
	for i, other := range s.objects {
		if !other.Box.Overlaps(near) || !cell.In(cellsOf(other.Box)) || found && other.Kind == gravity.Wall {
			continue
		}
		o, where, found = other, target{area: cellsOf(other.Box)}, true
		if i >= len(s.drawn) {
			where.only = &s.objects[i]
		}
	}
	return o, where, found
}

func (s *sheet) occupied(cell image.Point) bool {
	_, _, found := s.objectAt(cell)
	return found || !levels.IsEmpty(s.symbolAt(cell))
}

func (s *sheet) isWall(cell image.Point) bool {
	o, _, found := s.objectAt(cell)
	return found && o.Kind == gravity.Wall
}

// thingAt returns the object in a cell, or failing that the cell itself.
func (s *sheet) thingAt(cell image.Point) target {
	if _, where, found := s.objectAt(cell); found {
		return where
	}
	return target{area: areaAt(cell, oneCell)}
}

// startingCell returns a place to begin: beside the first player, so that a playtest can start there.
func (s *sheet) startingCell() image.Point {
	if s.arena != nil {
		return image.Pt(s.extent.Dx()/2, s.extent.Dy()/4)
	}
	i := slices.IndexFunc(s.objects, func(o gravity.Object) bool { return o.Kind == gravity.Player })
	if i < 0 {
		return s.extent.Min
	}
	player := cellsOf(s.objects[i].Box)
	beside := player.Min.Add(image.Pt(2*player.Dx(), 0))
	if s.occupied(beside) {
		return player.Min
	}
	return beside
}

// paint draws the map as the game does, and shows the symbols that the game has no look for.
func (s *sheet) paint(c scene.Camera) {
	if s.arena != nil {
		ground := onScreen(c, cellsOf(s.arena.Bounds()))
		c.Fill(ground.Inset(-1), c.Glyph(':', '░'), canvas.Faint.Style()) // the edge is wall, but not drawn wall
		ground = ground.Intersect(c.Bounds())
		scene.Arena(scene.Camera{Canvas: c.Sub(ground), Origin: c.Origin.Add(ground.Min), Zoom: c.Zoom, Solid: true}, s.arena, s.arena.Bounds())
	} else {
		scene.LevelLayout(c, s.objects)
	}
	for cell := range cellsIn(cellsOf(c.VisibleArea()).Intersect(s.extent)) {
		symbol := s.symbolAt(cell)
		_, known := s.legend[symbol]
		switch seat := symbol - levels.FirstSpawn; {
		case known || levels.IsEmpty(symbol) || s.arena != nil && symbol == levels.ArenaWall:
		case s.arena != nil && seat >= 0 && seat < bikes.MaxSeats:
			c.Fill(onScreen(c, areaAt(cell, oneCell)), symbol, canvas.Contrast.On(scene.SeatColour(bikes.Seat(seat))))
		default:
			c.Fill(onScreen(c, areaAt(cell, oneCell)), min(symbol, '\x7f'), canvas.Contrast.On(canvas.Red))
		}
	}
}

// cellsIn yields the cells of area in reading order.
func cellsIn(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
