// Package bikes is the rules of the top-down shooter, from how one bike moves to a whole Match.
package bikes

import (
	"fmt"
	"iter"

	"flipfire/game/fixed"
)

// The limits of an arena, in cells, any border included.
const (
	MinWidth  = 8
	MaxWidth  = 80
	MinHeight = 4
	MaxHeight = 22
)

// Cell is a place in an arena's grid, counted from 0 at the top left.
type Cell struct{ Column, Row int }

// CellAt returns the cell that holds p.
func CellAt(p fixed.Vec) Cell { return Cell{p.X.Floor(fixed.Column), p.Y.Floor(fixed.Row)} }

// Centre returns the middle of c.
func (c Cell) Centre() fixed.Vec { return c.box().Centre() }

func (c Cell) box() fixed.Box {
	corner := fixed.Vec{X: fixed.Num(c.Column) * fixed.Column, Y: fixed.Num(c.Row) * fixed.Row}
	return fixed.Box{Min: corner, Max: corner.Add(fixed.Vec{X: fixed.Column, Y: fixed.Row})}
}

// Neighbours returns the four cells that share an edge with c.
func (c Cell) Neighbours() [4]Cell {
	return [4]Cell{{c.Column - 1, c.Row}, {c.Column + 1, c.Row}, {c.Column, c.Row - 1}, {c.Column, c.Row + 1}}
}

// Arena is the map of a match. All beyond its edge is wall, so a border is optional.
// Play needs one that passes Check, and never changes it.
type Arena struct {
	Name          string // what --arena calls it
	Title         string
	Width, Height int
	Walls         [MaxHeight][MaxWidth]bool // by row, then column
	Spawns        []Cell                    // by seat
}

// ArenaError is a reason that an arena cannot be played.
type ArenaError struct {
	At     Cell // the top left when the error has no place
	Reason string
}

func (e ArenaError) Error() string { return e.Reason }

// Check returns all that keeps a from being played.
func (a *Arena) Check() []ArenaError {
	if a.Width < MinWidth || a.Width > MaxWidth || a.Height < MinHeight || a.Height > MaxHeight {
		return []ArenaError{{Reason: fmt.Sprintf("the arena is %d by %d cells; make it from %d by %d to %d by %d",
			a.Width, a.Height, MinWidth, MinHeight, MaxWidth, MaxHeight)}}
	}
	if len(a.Spawns) < MinSeats || len(a.Spawns) > MaxSeats {
		return []ArenaError{{Reason: fmt.Sprintf("an arena needs %d to %d spawn points, and this has %d",
			MinSeats, MaxSeats, len(a.Spawns))}}
	}
	var errs []ArenaError
	var distances DistanceMap
	distances.Compute(a, a.Spawns[0])
	for seat, spawn := range a.Spawns {
		var reason string
		switch {
		case !a.Fits(spawn):
			reason = "spawn point %d needs a free cell to its left and right"
		case a.Fits(a.Spawns[0]) && distances.Distance(spawn) == Unreachable:
			reason = "no bike can drive from spawn point %d to spawn point 1; open a gap three columns wide"
		default:
			continue
		}
		errs = append(errs, ArenaError{At: spawn, Reason: fmt.Sprintf(reason, seat+1)})
	}
	return errs
}

// Wall reports whether c is solid.
func (a *Arena) Wall(c Cell) bool {
	return c.Column < 0 || c.Column >= a.Width || c.Row < 0 || c.Row >= a.Height || a.Walls[c.Row][c.Column]
}

// Fits reports whether a bike can stand in the middle of c.
func (a *Arena) Fits(c Cell) bool {
	return !a.Wall(c) && !a.Wall(Cell{c.Column - 1, c.Row}) && !a.Wall(Cell{c.Column + 1, c.Row})
}

// Bounds returns the whole of a.
func (a *Arena) Bounds() fixed.Box { return fixed.Box{Max: Cell{a.Width, a.Height}.box().Min} }

// Blocks reports whether any wall overlaps box.
func (a *Arena) Blocks(box fixed.Box) bool {
	for range a.wallsIn(box) {
		return true
	}
	return false
}

func (a *Arena) wallsIn(box fixed.Box) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		first := CellAt(box.Min)
		last := CellAt(box.Max.Sub(fixed.Vec{X: 1, Y: 1}))
		for row := first.Row; row <= last.Row; row++ {
			for column := first.Column; column <= last.Column; column++ {
				if c := (Cell{column, row}); a.Wall(c) && !yield(c) {
					return
				}
			}
		}
	}
}
