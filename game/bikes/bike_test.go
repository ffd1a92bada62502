package bikes_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/levels"
)

// parseArena returns an arena from rows of '#' and the digits of the spawn points, in reading order.
func parseArena(rows ...string) *bikes.Arena {
	a := &bikes.Arena{Width: len(rows[0]), Height: len(rows)}
	for y, row := range rows {
		for x, symbol := range row {
			a.Walls[y][x] = symbol == '#'
			if symbol >= '1' && symbol <= '9' {
				a.Spawns = append(a.Spawns, bikes.Cell{Column: x, Row: y})
			}
		}
	}
	return a
}

var openArena = &bikes.Arena{Width: bikes.MaxWidth, Height: bikes.MaxHeight}

func drive(a *bikes.Arena, bike bikes.Bike, in bikes.Input, ticks tick.Count) bikes.Bike {
	for t := range ticks {
		bike.Step(a, bikes.Countdown+t, in)
	}
	return bike
}

func TestSpeedIsTheSameInEveryDirection(t *testing.T) {
	start := openArena.Bounds().Centre()
	for h := range bikes.Heading(bikes.FullTurn) {
		if !h.Settled() {
			continue
		}
		bike := bikes.Bike{Pos: start, Heading: h, Gear: bikes.TopGear}
		end := drive(openArena, bike, bikes.Input{Drive: bikes.Forward}, tick.Second).Pos
		metres := end.Sub(start).Len().Float()
		if math.Abs(metres-8.4) > 0.08 || bikes.Towards(end.Sub(start)) != h {
			t.Errorf("heading %d went %.2f m towards %d", h, metres, bikes.Towards(end.Sub(start)))
		}
	}
}

func TestATapTurnsOneStep(t *testing.T) {
	for held := tick.Count(1); held <= bikes.TurnTicks; held++ {
		bike := bikes.Bike{Pos: openArena.Bounds().Centre()}
		for range bikes.Directions / 4 {
			bike = drive(openArena, bike, bikes.Input{Turn: bikes.Left}, held)
			bike = drive(openArena, bike, bikes.Input{}, 10)
		}
		if got := bike.Heading.Vec(); got != (fixed.Vec{Y: -fixed.One}) {
			t.Errorf("a quarter turn of %d-tick taps faces %v, want straight up", held, got)
		}
	}
}

func TestTheCountdownAllowsOnlyTurning(t *testing.T) {
	start := openArena.Bounds().Centre()
	bike := bikes.Bike{Pos: start}
	for now := range bikes.Countdown {
		if bike.Step(openArena, now, bikes.Input{Turn: bikes.Right, Drive: bikes.Forward, Fire: true}) {
			t.Fatal("it fired")
		}
	}
	if bike.Pos != start || bike.Heading == 0 {
		t.Errorf("%+v", bike)
	}
}

func TestABikeSlidesAlongAWall(t *testing.T) {
	start := bikes.Cell{Column: 2, Row: 0}.Centre()
	bike := bikes.Bike{Pos: start, Heading: bikes.Towards(fixed.Vec{X: 2, Y: -1})}
	end := drive(openArena, bike, bikes.Input{Drive: bikes.Forward}, tick.Second).Pos
	if end.Y != bikes.BodySize/2 || end.X-start.X < 6*fixed.One {
		t.Errorf("from %v to %v", start, end)
	}
}

func TestABikeIsNudgedIntoAGapButNotThroughAWall(t *testing.T) {
	a := parseArena("    ##      ", "            ", "    ##      ", "    ##      ")
	for y, passes := range map[float64]bool{1: true, 1.5: true, 2: true, 3: false} {
		start := fixed.Vec{X: fixed.One, Y: fixed.FromFloat(y)}
		end := drive(a, bikes.Bike{Pos: start}, bikes.Input{Drive: bikes.Forward}, tick.Second).Pos
		if end.X > 4*fixed.One != passes {
			t.Errorf("from %v to %v", start, end)
		}
	}
}

func TestNoBikeEndsInAWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := &bikes.Arena{Width: 16, Height: 6}
		start := bikes.Cell{Column: 8, Row: 3}
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 16*6-1), 0, 30).Draw(t, "walls") {
			a.Walls[n/16][n%16] = true
		}
		clear(a.Walls[start.Row][start.Column-1 : start.Column+2])
		bike := bikes.Bike{Pos: start.Centre()}
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 9*20), 10, 60).Draw(t, "moves") {
			for range n / 9 {
				before := bike.Pos
				bike.Step(a, bikes.Countdown, bikes.Input{Turn: bikes.Turn(n%3 - 1), Drive: bikes.Drive(n/3%3 - 1)})
				if a.Blocks(bikes.BodyBox(bike.Pos)) || bike.Pos.Sub(before).Len() > bikes.TopSpeed ||
					bike.Pos.X%bikes.PositionUnit != 0 || bike.Pos.Y%bikes.PositionUnit != 0 {
					t.Fatalf("from %v to %+v", before, bike)
				}
			}
		}
	})
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	const empty = "         "
	for want, a := range map[string]*bikes.Arena{
		"is 3 by 1 cells":      parseArena("1 2"),
		"and this has 1":       parseArena(" 1       ", empty, empty, empty),
		"point 2 needs a free": parseArena(" 1     2#", empty, empty, empty),
		"no bike can drive":    parseArena(" 1       ", "####  ###", empty, "       2 "),
	} {
		if errs := a.Check(); len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("got %v, want %q", errs, want)
		}
	}
	if errs := parseArena(" 1       ", "###   ###", empty, "       2 ").Check(); errs != nil {
		t.Error(errs)
	}
}

func TestShippedArenasAreTheSameFromEverySeat(t *testing.T) {
	if len(levels.Arenas()) < 5 {
		t.Errorf("only %d arenas", len(levels.Arenas()))
	}
	for _, a := range levels.Arenas() {
		images := func(c bikes.Cell) [bikes.MaxSeats]bikes.Cell {
			x, y := a.Width-1-c.Column, a.Height-1-c.Row
			return [...]bikes.Cell{c, {Column: x, Row: y}, {Column: x, Row: c.Row}, {Column: c.Column, Row: y}}
		}
		if [bikes.MaxSeats]bikes.Cell(a.Spawns) != images(a.Spawns[0]) {
			t.Errorf("%s: spawn points %v", a.Name, a.Spawns)
		}
		for n := range a.Width * a.Height {
			cell := bikes.Cell{Column: n % a.Width, Row: n / a.Width}
			for _, image := range images(cell) {
				if a.Wall(image) != a.Wall(cell) {
					t.Fatalf("%s: %v is not like %v", a.Name, image, cell)
				}
			}
		}
	}
}
