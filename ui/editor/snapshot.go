package editor

import (
	"errors"
	"image"
	"slices"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels"
)

// snapshot is one version of the document, with everything derived from it. It is immutable.
type snapshot struct {
	doc         *levels.Document
	content     []byte // what saving writes
	diagnostics levels.Diagnostics
	extent      image.Rectangle // the bounds in cells of the map and the off-grid objects

	arena *bikes.Arena // nil in Gravity

	// Gravity only.
	legend  levels.Legend
	objects []gravity.Object // those of the map, followed by offGrid
	offGrid []gravity.Object
}

func newSnapshot(doc *levels.Document) *snapshot {
	s := &snapshot{doc: doc, content: doc.Bytes()}
	s.extent.Max = image.Pt(doc.Size())
	if doc.Game() == levels.Bikes {
		s.arena = doc.UncheckedArena()
		errors.As(doc.Check(), &s.diagnostics)
		return s
	}
	level, err := doc.Level()
	errors.As(err, &s.diagnostics)
	s.legend = doc.Legend()
	s.objects = level.Objects
	s.offGrid = doc.OffGrid()
	for _, o := range s.offGrid {
		s.extent = s.extent.Union(boxToCells(o.Box))
	}
	return s
}

// gridExtent returns the part of extent that the map can hold. Off-grid objects may lie outside it.
func (s *snapshot) gridExtent() image.Rectangle { return s.extent.Intersect(largestMap) }

func (s *snapshot) symbolAt(cell image.Point) rune { return s.doc.Cell(cell.X, cell.Y) }

// cellOf returns the cell that a diagnostic points at, if it is in the map.
func (s *snapshot) cellOf(diagnostic levels.Diagnostic) (cell image.Point, inMap bool) {
	x, y, inMap := s.doc.CellOf(diagnostic)
	return image.Pt(x, y), inMap
}

// objectAt returns the object that is drawn in a cell, and a target for it. Where objects overlap,
// later ones win, except that a wall never hides another object.
func (s *snapshot) objectAt(cell image.Point) (object gravity.Object, t target, found bool) {
	nearby := cellsToBox(cellRect(cell)).Grow(fixed.One)
	firstOffGrid := len(s.objects) - len(s.offGrid)
	for i, o := range s.objects {
		// The first test is only a cheap filter for the second.
		if !o.Box.Overlaps(nearby) || !cell.In(boxToCells(o.Box)) {
			continue
		}
		if found && o.Kind == gravity.Wall {
			continue
		}
		object = o
		t = target{area: boxToCells(o.Box)}
		if i >= firstOffGrid {
			t.offGrid = &s.objects[i]
		}
		found = true
	}
	return object, t, found
}

// targetAt returns a target for the object in a cell, or for the cell itself if it has none.
func (s *snapshot) targetAt(cell image.Point) target {
	if _, t, found := s.objectAt(cell); found {
		return t
	}
	return target{area: cellRect(cell)}
}

// occupied reports whether a cell holds an object or any symbol, even an unknown one.
func (s *snapshot) occupied(cell image.Point) bool {
	_, _, found := s.objectAt(cell)
	return found || !levels.IsEmpty(s.symbolAt(cell))
}

func (s *snapshot) isWall(cell image.Point) bool {
	o, _, found := s.objectAt(cell)
	return found && o.Kind == gravity.Wall
}

// initialCursor returns where the cursor starts. In a level that is beside the first player, so that
// a playtest can start there.
func (s *snapshot) initialCursor() image.Point {
	if s.arena != nil {
		return image.Pt(s.extent.Dx()/2, s.extent.Dy()/4)
	}
	i := slices.IndexFunc(s.objects, func(o gravity.Object) bool { return o.Kind == gravity.Player })
	if i < 0 {
		return s.extent.Min
	}
	player := boxToCells(s.objects[i].Box)
	beside := player.Min.Add(image.Pt(2*player.Dx(), 0))
	if s.occupied(beside) {
		return player.Min
	}
	return beside
}
