package gravity

import (
	"testing"

	"flipfire/game/tick"
)

func TestAFlipByEitherTurnsBothOppositeWays(t *testing.T) {
	g := corridor(t)
	for i, l := range []Launcher{Unity, Unreal, Unreal, Unity} {
		g.hold(l, flip, 2*tick.Second)
		unity, unreal := at(5.5, 0.5), at(5.5, 7.5)
		if i%2 == 1 {
			unity, unreal = unreal, unity
		}
		if g.Flips != uint32(i+1) || g.Bodies[Unity].Pos != unity || g.Bodies[Unreal].Pos != unreal {
			t.Fatalf("after flip %d: %+v", i+1, g.State)
		}
	}
}

func TestFlipNeedsAFloorWithinTheBufferOrCoyoteTime(t *testing.T) {
	landing := tick.Count(1)
	falling := corridor(t)
	for !falling.hold(Unity, Input{Flip: landing == 1}, 1).Grounded {
		landing++
	}
	for early, want := range map[tick.Count]uint32{5: 2, 15: 1} {
		g := corridor(t)
		g.hold(Unity, flip, landing-early)
		g.hold(Unity, flip, tick.Second)
		if g.Flips != want {
			t.Errorf("a press %d ticks before landing: %d flips, want %d", early, g.Flips, want)
		}
	}
	for late, want := range map[tick.Count]uint32{2: 1, 8: 0} {
		g := newGame(t, object(Wall, 0, 8, 8, 9), object(Player, 5, 7, 6, 8))
		g.wait(1)
		for g.Bodies[Unity].Grounded {
			g.hold(Unity, right, 1)
		}
		g.hold(Unity, right, late)
		g.hold(Unity, flip, 1)
		if g.Flips != want {
			t.Errorf("a press %d ticks after a ledge: %d flips, want %d", late, g.Flips, want)
		}
	}
}

func TestPressesAtAboutTheSameTimeAreOneFlip(t *testing.T) {
	// In a slot the second player is grounded again at once, and would undo the flip.
	g := newGame(t, object(Wall, 0, 0, 9, 1), object(Wall, 0, 2, 9, 3), object(Player, 4, 1, 5, 2))
	g.wait(1)
	g.hold(Unity, flip, 6)
	g.hold(Unreal, flip, tick.Second)
	if g.Flips != 1 {
		t.Errorf("%d flips", g.Flips)
	}
	g.hold(Unreal, flip, 1)
	if g.Flips != 2 {
		t.Errorf("a later press made it %d flips", g.Flips)
	}
}
