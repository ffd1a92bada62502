package fixed

import (
	"testing"

	"pgregory.net/rapid"
)

func randomBox(t *rapid.T) Box {
	position := rapid.Int32Range(-40, 40)
	size := rapid.Int32Range(1, 30)
	return BoxAt(
		Vec{Num(position.Draw(t, "x")), Num(position.Draw(t, "y"))},
		Vec{Num(size.Draw(t, "width")), Num(size.Draw(t, "height"))})
}

func TestSweepGoesAsFarAsSingleStepsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := randomBox(t)
		wall := randomBox(t)
		move := Num(rapid.Int32Range(-99, 99).Draw(t, "move"))
		if body.Overlaps(wall) {
			t.Skip("starts inside")
		}
		walk := func(axis Vec) (moved Num) {
			for moved != move && !body.Move(axis.Scale(moved.Toward(move, 1))).Overlaps(wall) {
				moved = moved.Toward(move, 1)
			}
			return moved
		}
		got := Vec{body.SweepX(move, wall), body.SweepY(move, wall)}
		if want := (Vec{walk(Vec{X: One}), walk(Vec{Y: One})}); got != want {
			t.Fatalf("swept %v, walked %v", got, want)
		}
	})
}

func TestFloorRoundsDownOnBothSidesOfZero(t *testing.T) {
	for n, want := range map[Num]int{0: 0, Column - 1: 0, Column: 1, -1: -1, -Column: -1, -Column - 1: -2} {
		if got := n.Floor(Column); got != want {
			t.Errorf("Num(%d).Floor(Column) = %d, want %d", n, got, want)
		}
	}
}
