package gravity

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// randomRoom is a walled room of objects of every kind, off the grid and overlapping.
func randomRoom(r *rand.Rand) []Object {
	objects := []Object{
		object(Wall, -1, -1, 41, 0),
		object(Wall, -1, 20, 41, 21),
		object(Wall, -1, 0, 0, 20),
		object(Wall, 40, 0, 41, 20),
	}
	upTo := func(metres int) fixed.Num { return fixed.Num(r.IntN(metres * int(fixed.One))) }
	for i := range 4 * KindCount {
		o := Object{Kind: i % KindCount, Part: Launcher(r.IntN(2)), Circuit: Circuit(r.IntN(4))}
		o.Box = fixed.BoxAt(fixed.Vec{X: upTo(40), Y: upTo(20)}, fixed.Vec{X: upTo(4) + 2, Y: upTo(3) + 2})
		if o.Kind.Spec().HasMotion {
			o.Motion.Travel = fixed.Vec{X: upTo(20) - upTo(10), Y: upTo(10) - upTo(8)}
			o.Motion.Period = tick.Count(90 + r.IntN(200))
		}
		objects = append(objects, o)
	}
	return objects
}

// randomInput returns the next input of a player who presses keys at random.
func randomInput(r *rand.Rand, last Input) Input {
	if r.IntN(20) == 0 {
		last.Steer = Steer(r.IntN(3) - 1)
	}
	return Input{Steer: last.Steer, Flip: r.IntN(30) == 0, Respawn: r.IntN(900) == 0}
}

func TestNoLivingBodyIsEverInAWall(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := newGame(t, randomRoom(r)...)
		var inputs [2]Input
		for range 20 * tick.Second {
			for _, l := range Launchers {
				inputs[l] = randomInput(r, inputs[l])
				g.Step(&g.State, l, inputs[l])
				b := &g.Bodies[l]
				g.Visit(&g.State, b.Box(), func(s ObjectView) {
					if s.Kind.Spec().Effect == Blocks && b.RespawnTicks == 0 && !b.Waiting {
						t.Fatalf("seed %d, tick %d: %+v is in %+v", seed, g.Now, *b, s)
					}
				})
			}
			g.Now++
		}
	}
}

func TestPeersConvergeDespiteLossDuplicatesAndReordering(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := newGame(t, randomRoom(r)...)
		peers := [2]State{g.State, g.State}
		var sent [2][]Shared
		var inputs [2]Input
		for range 15 * tick.Second {
			for _, l := range Launchers {
				inputs[l] = randomInput(r, inputs[l])
				g.Step(&peers[l], l, inputs[l])
				peers[l].Now++
				sent[l] = append(sent[l], peers[l].Shared)
				if r.IntN(4) == 0 { // any packet of the last second, perhaps not for the first time
					peers[l.Other()].Merge(sent[l][max(0, len(sent[l])-1-r.IntN(60))])
				}
			}
		}
		unity, unreal := peers[Unity].Shared, peers[Unreal].Shared
		peers[Unity].Merge(unreal)
		peers[Unreal].Merge(unity)
		agreed := peers[Unity].Shared
		for _, stale := range slices.Concat(sent[:]...) {
			peers[Unity].Merge(stale)
		}
		newestEffects := [2]BodyEffects{unity.Effects[Unity], unreal.Effects[Unreal]}
		if agreed != peers[Unreal].Shared || agreed != peers[Unity].Shared || agreed.Effects != newestEffects {
			t.Fatalf("seed %d:\n%+v\n%+v", seed, peers[Unity].Shared, peers[Unreal].Shared)
		}
	}
}

// The hash changes only with the rules. Peers with different rules must not be paired.
func TestReplayHasTheSameHashEverywhere(t *testing.T) {
	const golden = "4b9d0c1a9a3b5f6"
	hash := fnv.New64a()
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 2))
		objects := randomRoom(r)
		r.Shuffle(len(objects), func(i, j int) { objects[i], objects[j] = objects[j], objects[i] })
		g := newGame(t, objects...)
		var inputs [2]Input
		for range 30 {
			for range tick.Second {
				inputs = [2]Input{randomInput(r, inputs[0]), randomInput(r, inputs[1])}
				g.Advance(&g.State, inputs)
			}
			fmt.Fprint(hash, g.State)
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum64()); got != golden {
		t.Errorf("got %s, want %s", got, golden)
	}
}

func TestVisitFindsWhatAScanFinds(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	farApart := []Object{object(Wall, -9000, -9000, 9000, -8000), object(Gem, 9000, 9000, 9001, 9001)}
	for _, extra := range [][]Object{nil, farApart} {
		g := newGame(t, append(randomRoom(r), extra...)...)
		for g.Now = 0; g.Now < 500; g.Now++ {
			area := fixed.BoxAt(at(r.Float64()*80-20, r.Float64()*60-20), at(r.Float64()*30+0.1, r.Float64()*30+0.1))
			missing := map[fixed.Box]int{}
			for _, o := range g.Objects() {
				if box := o.Box.Move(o.Motion.Offset(g.Now)); box.Overlaps(area) {
					missing[box]++
				}
			}
			g.Visit(&g.State, area, func(s ObjectView) { missing[s.Box]-- })
			for box, n := range missing {
				if n != 0 {
					t.Fatalf("in %v, %v is missed %d times", area, box, n)
				}
			}
		}
	}
}

// largeMap is a map of 1,000 by 200 cells, with 50,000 objects.
func largeMap() []Object {
	objects := []Object{object(Player, 250, 101, 251, 102)}
	for y := 0.0; y < 200; y += 4 {
		for x := 0.0; x < 500; x += 0.5 {
			objects = append(objects, object(Wall, x, y, x+0.5, y+1))
		}
	}
	return objects
}

func TestATickAndAVisitAllocateNothing(t *testing.T) {
	g := newGame(t, largeMap()...)
	r := rand.New(rand.NewPCG(4, 4))
	var inputs [2]Input
	seen := 0
	allocations := testing.AllocsPerRun(1, func() {
		for range 300 {
			inputs = [2]Input{randomInput(r, inputs[0]), randomInput(r, inputs[1])}
			g.Advance(&g.State, inputs)
			g.Visit(&g.State, g.Bodies[Unity].Box().Grow(10*fixed.One), func(ObjectView) { seen++ })
		}
	})
	if allocations != 0 || seen == 0 {
		t.Errorf("%v allocations for %d objects", allocations, seen)
	}
}

func BenchmarkTickOfBothBodies(b *testing.B) {
	g := newGame(b, largeMap()...)
	r := rand.New(rand.NewPCG(4, 4))
	var inputs [2]Input
	for b.Loop() {
		inputs = [2]Input{randomInput(r, inputs[0]), randomInput(r, inputs[1])}
		g.Advance(&g.State, inputs)
	}
}

func BenchmarkVisitAScreen(b *testing.B) {
	g := newGame(b, largeMap()...)
	for b.Loop() {
		g.Visit(&g.State, fixed.BoxAt(at(250, 100), at(40, 22)), func(ObjectView) {})
	}
}

func BenchmarkNewWorld(b *testing.B) {
	objects := largeMap()
	for b.Loop() {
		newGame(b, objects...)
	}
}
