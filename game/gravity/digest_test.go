package gravity_test

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

func TestDigestFollowsItsSpecification(t *testing.T) {
	const encoded = "door left=-5 right=2 bottom=3 circuit=4\n" +
		"platform part=1 left=1 top=2 right=3 bottom=4 dx=5 dy=-6 period=120 phase=7\n" +
		"spike right=4096 bottom=4096 facing=2\n"
	spike := gravity.Object{Kind: gravity.Spike, Facing: gravity.Down, Box: fixed.Box{Max: gravity.BodySize}}
	door := gravity.Object{
		Kind: gravity.Door, Circuit: 4,
		Box: fixed.Box{Min: fixed.Vec{X: -5}, Max: fixed.Vec{X: 2, Y: 3}},
	}
	platform := gravity.Object{
		Kind: gravity.Platform, Part: gravity.Unreal,
		Box:    fixed.Box{Min: fixed.Vec{X: 1, Y: 2}, Max: fixed.Vec{X: 3, Y: 4}},
		Motion: gravity.Motion{Travel: fixed.Vec{X: 5, Y: -6}, Period: 120, Phase: 7},
	}
	want := gravity.Digest(fmt.Sprintf("%.16x", sha256.Sum256([]byte(encoded))))
	for _, objects := range [][]gravity.Object{{spike, door, platform}, {platform, spike, door}} {
		if got := gravity.DigestOf(objects); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A field that is added to Object must be added to the encoding too.
func TestEveryFieldChangesTheDigest(t *testing.T) {
	objects := make([]gravity.Object, 1)
	zero := gravity.DigestOf(objects)
	var check func(name string, v reflect.Value)
	check = func(name string, v reflect.Value) {
		if v.Kind() == reflect.Struct {
			for field, value := range v.Fields() {
				check(name+"."+field.Name, value)
			}
			return
		}
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
		if gravity.DigestOf(objects) == zero {
			t.Errorf("%s is not in the digest", name)
		}
		v.SetZero()
	}
	check("Object", reflect.ValueOf(&objects[0]).Elem())
}

func BenchmarkDigestOfTheLargestLevel(b *testing.B) {
	objects := make([]gravity.Object, gravity.MaxObjects)
	for i := range objects {
		centre := fixed.Vec{X: fixed.Num(i/100) * fixed.One, Y: fixed.Num(i%100) * fixed.One}
		objects[i].Box = fixed.BoxAt(centre, gravity.BodySize)
	}
	for b.Loop() {
		gravity.DigestOf(objects)
	}
}
