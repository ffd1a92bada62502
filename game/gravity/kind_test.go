package gravity

import (
	"strings"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

func TestEveryKindHasItsOwnEntry(t *testing.T) {
	names := map[string]bool{}
	for k := range KindCount {
		spec := k.Spec()
		if back, ok := KindOfWireType(spec.WireType); !ok || back != k || names[spec.Name] || spec.Name == "" || spec.Size == (fixed.Vec{}) {
			t.Errorf("%d: %+v", k, spec)
		}
		names[spec.Name] = true
	}
	if _, ok := KindOfWireType("wall"); ok {
		t.Error("wire names are matched in any case")
	}
}

func TestALeverOpensADoorAndLaysABridgeForGood(t *testing.T) {
	g := corridor(t, thing(Lever, 10, 0, 11, 1), thing(Door, 12, 4, 13, 8), thing(Bridge, 30, 4, 31, 8))
	if x := g.hold(Unity, right, 2*tick.Second).Pos.X; x != at(11.5, 0).X || g.sight(Bridge).Status != Gone {
		t.Fatalf("stopped at %v", x.Float())
	}
	g.hold(Unreal, right, 2*tick.Second)
	if x := g.hold(Unity, right, 4*tick.Second).Pos.X; x != at(29.5, 0).X || g.sight(Door).Status != Gone || g.sight(Lever).Status != Active {
		t.Errorf("stopped at %v", x.Float())
	}
}

func TestAPlateHoldsOnlyWhileTouchedAndItsDoorSparesABody(t *testing.T) {
	g := corridor(t, thing(Plate, 5, 0, 7, 1), thing(Door, 9, 4, 13, 8))
	g.hold(Unity, right, tick.Second*2/3)
	g.hold(Unreal, right, tick.Second)
	if g.ActiveCircuits() != 0 || g.Bodies[Unity].Deaths > 0 || g.sight(Door).Status != Gone {
		t.Fatalf("in the doorway: %+v", g.State)
	}
	g.hold(Unity, right, tick.Second)
	if x := g.hold(Unity, left, 3*tick.Second).Pos.X; x != at(13.5, 0).X || g.sight(Door).Status != Idle {
		t.Errorf("coming back, stopped at %v", x.Float())
	}
}

func TestOnlyUnityBreaksAGlassFloorAndOnlyUnrealAGlassWall(t *testing.T) {
	for _, l := range Launchers {
		floor := corridor(t, thing(Glass, 0, 4, 10, 5))
		floor.Bodies[Unreal].Physics, floor.Bodies[Unity].Physics = l.Physics(), l.Physics()
		floor.hold(Unity, flip, 2*tick.Second)
		wall := corridor(t, thing(Glass, 20, 0, 21, 8))
		wall.hold(l, right, 3*tick.Second)
		if (floor.Broken.Count() == 1) != (l == Unity) || (wall.sight(Glass).Status == Gone) != (l == Unreal) {
			t.Errorf("%v broke %d floors and %d walls", l, floor.Broken.Count(), wall.Broken.Count())
		}
	}
}

func TestACrumbleGivesWayAndComesBack(t *testing.T) {
	g := newGame(t, thing(Crumble, 0, 1, 4, 2), thing(Wall, 0, 5, 4, 6), thing(Player, 1, 0, 2, 1))
	for _, step := range []struct {
		wait   tick.Count
		y      float64
		status Status
	}{{CrumbleDelay - 1, 0.5, Active}, {tick.Second, 4.5, Gone}, {CrumbleCycle, 4.5, Idle}} {
		if y := g.hold(Unity, Input{}, step.wait).Pos.Y.Float(); y != step.y || g.sight(Crumble).Status != step.status {
			t.Errorf("at tick %d: y %v, status %v", g.Now, y, g.sight(Crumble).Status)
		}
	}
	if g.Effects[Unity].Crumbles != (BodyEffects{}).Crumbles {
		t.Error("an old tread is still shared")
	}
}

func TestAPlatformCarriesPushesAndCrushes(t *testing.T) {
	for _, travel := range [][2]float64{{10, 0}, {0, 6}, {-4, -6}} {
		g := newGame(t, moving(thing(Platform, 0, 1, 4, 2), travel[0], travel[1], 2*tick.Second), thing(Player, 1, 0, 2, 1))
		if b := g.hold(Unity, Input{}, tick.Second+1); b.Pos != at(1.5+travel[0], 0.5+travel[1]) || b.Riding == 0 {
			t.Errorf("riding %v: %+v", travel, *b)
		}
	}
	ram := moving(thing(Platform, 0, 6, 4, 8), 10, 0, 4*tick.Second)
	if b := corridor(t, ram).hold(Unity, Input{}, 3*tick.Second); b.Pos.X != at(14.5, 0).X || b.Deaths != 0 {
		t.Errorf("pushed: %+v", *b)
	}
	if b := corridor(t, ram, thing(Wall, 10, 4, 20, 8)).hold(Unity, Input{}, 2*tick.Second); b.Deaths != 1 {
		t.Errorf("crushed: %+v", *b)
	}
}

func TestAHazardMovesOnlyWithTheClock(t *testing.T) {
	g := corridor(t, moving(thing(Hazard, 0, 7, 1, 8), 10, 0, 2*tick.Second))
	for range 5 * tick.Second {
		g.Step(&g.State, Unity, Input{})
	}
	paused := g.Bodies[Unity].Deaths
	if running := g.hold(Unity, Input{}, tick.Second).Deaths; paused != 0 || running != 1 {
		t.Errorf("%d deaths while paused, then %d", paused, running)
	}
}

func TestBothMustReachTheGoalAndEitherTakesAGem(t *testing.T) {
	g := corridor(t, thing(Goal, 10, 0, 12, 8), thing(Gem, 8, 0, 9, 1), thing(Gem, 50, 0, 51, 1))
	if g.hold(Unity, right, 2*tick.Second); g.Complete() {
		t.Error("complete with one")
	}
	if g.hold(Unreal, right, tick.Second); !g.Complete() || g.State.Gems.Count() != 1 || g.Gems() != 2 {
		t.Errorf("%+v", g.Shared)
	}
}

func TestWorldsPastTheLimitsAreRefused(t *testing.T) {
	many := func(kind Kind, n int) (objects []Object) {
		for range n {
			objects = append(objects, thing(kind, 0, 0, 1, 1))
		}
		return objects
	}
	for want, objects := range map[string][]Object{
		"at most 100000":    many(Wall, MaxObjects+1),
		"of the kind gem":   many(Gem, BitsetSize+1),
		"of the kind glass": many(Glass, BitsetSize+1),
		"unknown":           many(KindCount, 1),
		"from the origin":   {thing(Wall, 0, 0, 10_001, 1)},
		"no width":          {thing(Wall, 1, 0, 1, 1)},
		"cannot move":       {moving(thing(Wall, 0, 0, 1, 1), 1, 0, tick.Second)},
		"must take":         {moving(thing(Hazard, 0, 0, 1, 1), 1, 0, 0)},
		"faster":            {moving(thing(Hazard, 0, 0, 1, 1), 16, 0, tick.Second)},
		"circuits":          {{Kind: Door, Circuit: MaxCircuits}},
	} {
		if _, err := NewWorld(objects); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	newGame(t, many(Gem, BitsetSize)...)
}
