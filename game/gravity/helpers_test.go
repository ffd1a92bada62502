package gravity

import (
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func object(kind Kind, left, top, right, bottom float64) Object {
	return Object{Kind: kind, Box: fixed.Box{Min: at(left, top), Max: at(right, bottom)}}
}

func moving(o Object, x, y float64, period tick.Count) Object {
	o.Motion = Motion{Travel: at(x, y), Period: period}
	return o
}

// game is a world and a state, with both bodies stepped by the test.
type game struct {
	*World
	State
}

func newGame(t testing.TB, objects ...Object) *game {
	t.Helper()
	w, err := NewWorld(objects)
	if err != nil {
		t.Fatal(err)
	}
	return &game{w, w.Start()}
}

// corridor is 100 m long, from a ceiling at 0 to a floor at 8. Both start at rest at 5.5.
func corridor(t testing.TB, extra ...Object) *game {
	t.Helper()
	unreal := object(Player, 5, 0, 6, 1)
	unreal.Part = Unreal
	ceiling, floor := object(Wall, 0, -1, 100, 0), object(Wall, 0, 8, 100, 9)
	g := newGame(t, append(extra, ceiling, floor, object(Player, 5, 7, 6, 8), unreal)...)
	g.wait(1)
	return g
}

// hold plays one launcher's input for some ticks; presses count only in the first.
func (g *game) hold(l Launcher, in Input, ticks tick.Count) *Body {
	var inputs [2]Input
	inputs[l] = in
	for range ticks {
		g.Advance(&g.State, inputs)
		inputs[l] = Input{Steer: in.Steer}
	}
	return &g.Bodies[l]
}

func (g *game) wait(ticks tick.Count) { g.hold(Unity, Input{}, ticks) }

// view returns the last object of a kind, as it is now.
func (g *game) view(kind Kind) (found ObjectView) {
	g.Visit(&g.State, g.Bounds(), func(view ObjectView) {
		if view.Kind == kind {
			found = view
		}
	})
	return found
}

var (
	right = Input{Steer: GoRight}
	left  = Input{Steer: GoLeft}
	flip  = Input{Flip: true}
)
