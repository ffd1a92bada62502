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
		back, ok := KindOfWireType(spec.WireType)
		hasOwnName := spec.Name != "" && !names[spec.Name]
		if !ok || back != k || !hasOwnName || spec.Size == (fixed.Vec{}) {
			t.Errorf("%d: %+v", k, spec)
		}
		names[spec.Name] = true
	}
	if _, ok := KindOfWireType("wall"); ok {
		t.Error("wire names are matched in any case")
	}
}

func TestALeverOpensADoorAndExtendsABridgePermanently(t *testing.T) {
	g := corridor(t, object(Lever, 10, 0, 11, 1), object(Door, 12, 4, 13, 8), object(Bridge, 30, 4, 31, 8))
	if x := g.hold(Unity, right, 2*tick.Second).Pos.X; x != at(11.5, 0).X || g.view(Bridge).Status != Gone {
		t.Fatalf("stopped at %v", x.Float())
	}
	g.hold(Unreal, right, 2*tick.Second)
	x := g.hold(Unity, right, 4*tick.Second).Pos.X
	if x != at(29.5, 0).X || g.view(Door).Status != Gone || g.view(Lever).Status != Active {
		t.Errorf("stopped at %v", x.Float())
	}
}

func TestAPlateHoldsOnlyWhileTouchedAndItsDoorDoesNotCloseOnABody(t *testing.T) {
	g := corridor(t, object(Plate, 5, 0, 7, 1), object(Door, 9, 4, 13, 8))
	g.hold(Unity, right, tick.Second*2/3)
	g.hold(Unreal, right, tick.Second)
	if g.ActiveCircuits() != 0 || g.Bodies[Unity].Deaths > 0 || g.view(Door).Status != Gone {
		t.Fatalf("in the doorway: %+v", g.State)
	}
	g.hold(Unity, right, tick.Second)
	if x := g.hold(Unity, left, 3*tick.Second).Pos.X; x != at(13.5, 0).X || g.view(Door).Status != Idle {
		t.Errorf("coming back, stopped at %v", x.Float())
	}
}

func TestOnlyUnityBreaksAGlassFloorAndOnlyUnrealAGlassWall(t *testing.T) {
	for _, l := range Launchers {
		floor := corridor(t, object(Glass, 0, 4, 10, 5))
		floor.Bodies[Unity].Physics = l.Physics()
		floor.Bodies[Unreal].Physics = l.Physics()
		floor.hold(Unity, flip, 2*tick.Second)
		wall := corridor(t, object(Glass, 20, 0, 21, 8))
		wall.hold(l, right, 3*tick.Second)
		if (floor.Broken.Count() == 1) != (l == Unity) || (wall.view(Glass).Status == Gone) != (l == Unreal) {
			t.Errorf("%v broke %d floors and %d walls", l, floor.Broken.Count(), wall.Broken.Count())
		}
	}
}

func TestACrumbleGivesWayAndComesBack(t *testing.T) {
	g := newGame(t, object(Crumble, 0, 1, 4, 2), object(Wall, 0, 5, 4, 6), object(Player, 1, 0, 2, 1))
	for _, step := range []struct {
		wait   tick.Count
		y      float64
		status Status
	}{{CrumbleDelay - 1, 0.5, Active}, {tick.Second, 4.5, Gone}, {CrumbleCycle, 4.5, Idle}} {
		y := g.hold(Unity, Input{}, step.wait).Pos.Y.Float()
		if y != step.y || g.view(Crumble).Status != step.status {
			t.Errorf("at tick %d: y %v, status %v", g.Now, y, g.view(Crumble).Status)
		}
	}
	if g.Effects[Unity].Crumbles != (BodyEffects{}).Crumbles {
		t.Error("an old step is still shared")
	}
}

func TestAPlatformCarriesPushesAndCrushes(t *testing.T) {
	for _, travel := range [][2]float64{{10, 0}, {0, 6}, {-4, -6}} {
		platform := moving(object(Platform, 0, 1, 4, 2), travel[0], travel[1], 2*tick.Second)
		g := newGame(t, platform, object(Player, 1, 0, 2, 1))
		if b := g.hold(Unity, Input{}, tick.Second+1); b.Pos != at(1.5+travel[0], 0.5+travel[1]) || b.Riding == 0 {
			t.Errorf("riding %v: %+v", travel, *b)
		}
	}
	pusher := moving(object(Platform, 0, 6, 4, 8), 10, 0, 4*tick.Second)
	if b := corridor(t, pusher).hold(Unity, Input{}, 3*tick.Second); b.Pos.X != at(14.5, 0).X || b.Deaths != 0 {
		t.Errorf("pushed: %+v", *b)
	}
	if b := corridor(t, pusher, object(Wall, 10, 4, 20, 8)).hold(Unity, Input{}, 2*tick.Second); b.Deaths != 1 {
		t.Errorf("crushed: %+v", *b)
	}
}

func TestAHazardMovesOnlyWithTheClock(t *testing.T) {
	g := corridor(t, moving(object(Hazard, 0, 7, 1, 8), 10, 0, 2*tick.Second))
	for range 5 * tick.Second {
		g.Step(&g.State, Unity, Input{})
	}
	paused := g.Bodies[Unity].Deaths
	if running := g.hold(Unity, Input{}, tick.Second).Deaths; paused != 0 || running != 1 {
		t.Errorf("%d deaths while paused, then %d", paused, running)
	}
}

func TestBothMustReachTheGoalAndEitherTakesAGem(t *testing.T) {
	g := corridor(t, object(Goal, 10, 0, 12, 8), object(Gem, 8, 0, 9, 1), object(Gem, 50, 0, 51, 1))
	g.hold(Unity, right, 2*tick.Second)
	if g.Complete() {
		t.Error("complete with one")
	}
	g.hold(Unreal, right, tick.Second)
	if !g.Complete() || g.State.Gems.Count() != 1 || g.Gems() != 2 {
		t.Errorf("%+v", g.Shared)
	}
}

func TestWorldsPastTheLimitsAreRefused(t *testing.T) {
	many := func(kind Kind, n int) (objects []Object) {
		for range n {
			objects = append(objects, object(kind, 0, 0, 1, 1))
		}
		return objects
	}
	for want, objects := range map[string][]Object{
		"at most 100000":    many(Wall, MaxObjects+1),
		"of the kind gem":   many(Gem, BitsetSize+1),
		"of the kind glass": many(Glass, BitsetSize+1),
		"unknown":           many(KindCount, 1),
		"from the origin":   {object(Wall, 0, 0, 10_001, 1)},
		"no width":          {object(Wall, 1, 0, 1, 1)},
		"cannot move":       {moving(object(Wall, 0, 0, 1, 1), 1, 0, tick.Second)},
		"must take":         {moving(object(Hazard, 0, 0, 1, 1), 1, 0, 0)},
		"faster":            {moving(object(Hazard, 0, 0, 1, 1), 16, 0, tick.Second)},
		"circuits":          {{Kind: Door, Circuit: MaxCircuits}},
	} {
		if _, err := NewWorld(objects); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	newGame(t, many(Gem, BitsetSize)...)
}
