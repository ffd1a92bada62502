package packet_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/levels/packet"
)

func box(left, top, right, bottom float64) fixed.Box {
	return fixed.Box{
		Min: fixed.Vec{X: fixed.FromFloat(left), Y: fixed.FromFloat(top)},
		Max: fixed.Vec{X: fixed.FromFloat(right), Y: fixed.FromFloat(bottom)},
	}
}

func TestDialects(t *testing.T) {
	for name, c := range map[string]struct {
		wire   packet.Object
		object gravity.Object
	}{
		"Unity wall": {
			packet.Object{PositionX: 4, PositionY: 2.5, ScaleX: 6, ScaleY: 1, ScaleZ: 1, ID: 7, Type: "Wall"},
			gravity.Object{Box: box(1, -3, 7, -2)},
		},
		"Unreal wall": {
			packet.Object{PositionY: 400, PositionZ: 250, ScaleX: 1, ScaleY: 6, ScaleZ: 1, ID: -7, Type: "Wall"},
			gravity.Object{Part: gravity.Unreal, Box: box(1, -3, 7, -2)},
		},
		"Unity spike up": {
			packet.Object{ScaleX: 1, ScaleY: 2.5, ScaleZ: 1, ID: 1, Type: "Spike"},
			gravity.Object{Kind: gravity.Spike, Box: box(-1, -4.25, 1, 2.75)},
		},
		"Unity spike left": {
			packet.Object{Angle: 90, ScaleX: 1, ScaleY: 2.5, ScaleZ: 1, ID: 1, Type: "Spike"},
			gravity.Object{Kind: gravity.Spike, Facing: gravity.Left, Box: box(-4.25, -1, 2.75, 1)},
		},
		"Unreal spike right": {
			packet.Object{Angle: -90, ScaleX: 1, ScaleY: 1, ScaleZ: 2.5, ID: -1, Type: "Spike"},
			gravity.Object{
				Kind: gravity.Spike, Part: gravity.Unreal, Facing: gravity.Right, Box: box(-2.75, -1, 4.25, 1),
			},
		},
	} {
		if got, err := c.wire.Decode(); err != nil || got != c.object {
			t.Errorf("%s: decoded to %+v, %v", name, got, err)
		}
		if got := packet.Encode(c.object, c.wire.ID); got != c.wire {
			t.Errorf("%s: encoded to %+v", name, got)
		}
	}
}

func TestEncodeDecodeRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vec := func(from, to fixed.Num) fixed.Vec {
			n := rapid.Int32Range(int32(from), int32(to))
			return fixed.Vec{X: fixed.Num(n.Draw(t, "x")), Y: fixed.Num(n.Draw(t, "y"))}
		}
		choose := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "choice") }
		o := gravity.Object{Kind: gravity.Kind(choose(int(gravity.KindCount))), Part: gravity.Launcher(choose(2))}
		o.Box.Min = vec(-gravity.MaxCoordinate, gravity.MaxCoordinate/2)
		o.Box.Max = o.Box.Min.Add(vec(1, gravity.MaxCoordinate/2))
		spec := o.Kind.Spec()
		switch {
		case spec.HasFacing:
			o.Facing = gravity.Facing(choose(4))
		case spec.HasCircuit:
			o.Circuit = gravity.Circuit(choose(gravity.MaxCircuits))
		case spec.HasMotion:
			o.Motion = gravity.Motion{Travel: vec(-9*fixed.One, 9*fixed.One), Period: 200, Phase: 7}
		}
		for _, dialect := range gravity.Launchers {
			wire := packet.Encode(o, packet.ID(dialect, 3))
			if back, err := wire.Decode(); err != nil || back != o {
				t.Fatalf("%+v came back from %+v as %+v, %v", o, wire, back, err)
			}
		}
	})
}

func TestDecodeRejectsInvalidObjects(t *testing.T) {
	for name, corrupt := range map[string]func(*packet.Object){
		"type":     func(w *packet.Object) { w.Type = "wall" },
		"id":       func(w *packet.Object) { w.ID = 0 },
		"NaN":      func(w *packet.Object) { w.PositionX = math.NaN() },
		"infinite": func(w *packet.Object) { w.Angle = math.Inf(1) },
		"huge":     func(w *packet.Object) { w.ScaleY = 1e30 },
		"far":      func(w *packet.Object) { w.PositionY = 15_000 },
		"flat":     func(w *packet.Object) { w.ScaleX = 0 },
		"part":     func(w *packet.Object) { w.Part = "godot" },
		"circuit":  func(w *packet.Object) { w.Circuit = gravity.MaxCircuits },
		"travel":   func(w *packet.Object) { w.Travel[0] = 1e9 },
	} {
		wire := packet.Encode(gravity.Object{Kind: gravity.Door, Box: box(0, 0, 1, 1)}, 1)
		corrupt(&wire)
		if o, err := wire.Decode(); err == nil {
			t.Errorf("%s: decoded to %+v", name, o)
		}
	}
}
