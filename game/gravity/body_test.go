package gravity

import (
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

func TestLaunchersDifferInSlideFallAndLeap(t *testing.T) {
	var slide, leap [2]fixed.Num
	var fall [2]tick.Count
	for _, l := range Launchers {
		g := corridor(t)
		if g.hold(l, right, 1).Pos == at(5.5, g.Bodies[l].Pos.Y.Float()) {
			t.Errorf("%v does not move in the first tick", l)
		}
		from := g.hold(l, right, tick.Second).Pos.X
		leaping := *g
		slide[l] = g.hold(l, Input{}, 2*tick.Second).Pos.X - from
		for !leaping.hold(l, Input{Steer: GoRight, Flip: fall[l] == 0}, 1).Grounded {
			fall[l]++
		}
		leap[l] = leaping.Bodies[l].Pos.X - from
		t.Logf("%v slides %.1f m, and crosses 8 m in %v, going %.1f m",
			l, slide[l].Float(), fall[l].Duration(), leap[l].Float())
	}
	if slide[Unreal] < 4*slide[Unity] || fall[Unreal] < 2*fall[Unity] || leap[Unreal] < 3*leap[Unity] {
		t.Errorf("slides %v, falls %v, leaps %v", slide, fall, leap)
	}
}

func TestABodyRestsOnAColumn(t *testing.T) {
	for ticks := range tick.Count(40) {
		for _, l := range Launchers {
			g := corridor(t)
			g.hold(l, right, ticks)
			if x := g.hold(l, Input{}, tick.Second).Pos.X; x%fixed.Column != 0 {
				t.Fatalf("%v rests at %v after %d ticks", l, x.Float(), ticks)
			}
		}
	}
}

func TestSnappingToAColumnNeverMovesABodyOffALedge(t *testing.T) {
	for _, x := range []float64{-0.45, 3.45} {
		g := newGame(t, object(Wall, 0, 8, 3, 9), object(Player, x-0.5, 7, x+0.5, 8))
		if b := g.hold(Unity, Input{}, tick.Second); !b.Grounded || b.Deaths > 0 {
			t.Errorf("from %v: %+v", x, *b)
		}
	}
}

func TestOnlyUnrealRunsAcrossAShortGap(t *testing.T) {
	for _, l := range Launchers {
		g := newGame(t, object(Wall, 0, 8, 15, 9), object(Wall, 17.5, 8, 60, 9), object(Player, 5, 7, 6, 8))
		g.Bodies[Unity].Physics = l.Physics()
		if died := g.hold(Unity, right, 3*tick.Second).Deaths > 0; died != (l == Unity) {
			t.Errorf("%v died: %v", l, died)
		}
	}
}

func TestDeathReturnsToTheCheckpointAndWaits(t *testing.T) {
	g := corridor(t, object(Checkpoint, 10, 0, 11, 8), object(Spike, 20, 7, 21, 8), object(Spike, 10, 0, 11, 1))
	b := &g.Bodies[Unity]
	for b.RespawnTicks == 0 {
		g.hold(Unity, right, 1)
	}
	g.hold(Unreal, flip, 5*tick.Second)
	if b.Pos != at(10.5, 4) || !b.Waiting || b.Deaths != 1 || g.Flips != 1 {
		t.Fatalf("under a spike: %+v", *b)
	}
	if s := g.view(Checkpoint); s.Status != Active || s.Owners != [2]bool{true, false} {
		t.Errorf("the checkpoint shows as %+v", s)
	}
	g.hold(Unity, flip, tick.Second)
	if b.Pos != at(10.5, 7.5) || b.Deaths != 1 {
		t.Errorf("after flipping from the checkpoint: %+v", *b)
	}
	g.hold(Unity, right, tick.Second/2)
	g.hold(Unity, Input{Respawn: true}, 1)
	if b.Pos != at(10.5, 4) || b.Deaths != 1 || g.Flips != 2 {
		t.Errorf("after R: %+v", *b)
	}
}

func TestLeavingTheWorldIsOneDeath(t *testing.T) {
	for _, objects := range [][]Object{nil, {object(Player, 0, 0, 1, 1)}} {
		g := newGame(t, objects...)
		g.wait(10 * tick.Second)
		for _, b := range g.Bodies {
			if b.Deaths != 1 || !b.Waiting {
				t.Errorf("%+v", b)
			}
		}
	}
}

func TestACheckpointCentredInAWallSavesWhereTheBodyWas(t *testing.T) {
	g := corridor(t, object(Checkpoint, 10, 0, 11, 8), object(Wall, 8, 2, 13, 6))
	g.hold(Unity, right, tick.Second)
	b := g.hold(Unity, Input{Respawn: true, Steer: GoLeft}, 10)
	if b.Deaths != 0 || b.Pos.Y != at(0, 7.5).Y || b.Pos.X < 9*fixed.One {
		t.Errorf("%+v", *b)
	}
}

func TestJamPhysicsHasTheOriginalNumbers(t *testing.T) {
	g := corridor(t)
	g.Bodies[Unity].Physics = JamUnity
	perSecond := func(v fixed.Num) int { return int(v.Abs().Float()*float64(tick.Second) + 0.5) }
	if run := perSecond(g.hold(Unity, right, tick.Second/3).Vel.X); run != 10 {
		t.Errorf("%d m/s after a third of a second", run)
	}
	if fall := perSecond(g.hold(Unity, flip, tick.Second/2).Vel.Y); fall != 10 {
		t.Errorf("%d m/s after falling for half a second", fall)
	}
}

// A force a against a damping of 2 a second gives a/2 * (1 - exp(-2t)), and a slide of half the speed.
func TestJamUnrealIsPushedAgainstDamping(t *testing.T) {
	expect := func(what string, got, want float64) {
		t.Helper()
		if got < want*0.97 || got > want*1.03 {
			t.Errorf("%s: %.2f, want %.2f", what, got, want)
		}
	}
	perSecond := func(v fixed.Num) float64 { return v.Abs().Float() * float64(tick.Second) }
	g := corridor(t)
	g.Bodies[Unreal].Physics = Unreal.JamPhysics()
	expect("running for half a second", perSecond(g.hold(Unreal, right, tick.Second/2).Vel.X), 9.48)
	running := *g.hold(Unreal, right, 3*tick.Second)
	expect("running at most", perSecond(running.Vel.X), 15)
	stopped := g.hold(Unreal, Input{}, 3*tick.Second)
	expect("sliding", (stopped.Pos.X - running.Pos.X).Float(), 7.5)
	if stopped.Vel.X != 0 {
		t.Errorf("it still slides at %v", stopped.Vel)
	}

	g = newGame(t, object(Player, 0, 0, 1, 1), object(Wall, 0, -100, 1, -99))
	g.Bodies[Unreal].Physics = Unreal.JamPhysics()
	expect("falling for half a second", perSecond(g.hold(Unreal, Input{}, tick.Second/2).Vel.Y), 12.64)
	expect("falling at most", perSecond(g.hold(Unreal, Input{}, 3*tick.Second).Vel.Y), 20)
}
