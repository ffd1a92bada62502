package levels

import (
	"slices"
	"testing"

	"flipfire/game/gravity"
)

func TestShiftPruneAndEditOffGridKeepComments(t *testing.T) {
	const head = "format: 1\ngame: gravity\n"
	doc, err := Parse("a.txt", []byte(head+`a = door unity circuit 2
e = door unity circuit 3 ; for later
f = door unity circuit 4
object: gem unity at 0.25,1 ; first
object: wall unity at 0.25,2 ; second
map:

##  ; top
`))
	if err != nil {
		t.Fatal(err)
	}
	doc.PruneLegend(Legend{'f': {}})
	doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) { return o, o.Kind == gravity.Gem })
	if err := doc.Shift(2, 1); err != nil {
		t.Fatal(err)
	}
	want := head + `e = door unity circuit 3 ; for later
f = door unity circuit 4
object: gem unity at 1.25,2 size 1,1 ; first
; second
map:

.
  ##  ; top
`
	if doc.Shift(MaxColumns, 0) == nil || doc.Text() != want {
		t.Errorf("got:\n%s", doc.Text())
	}
}

func TestAChangeDoesNotReadEveryObjectLineAgain(t *testing.T) {
	const lines = 500
	doc := Template(Gravity, "a.txt")
	for i := range lines {
		doc.AddOffGrid(gravity.Object{Box: CellBox(i, 100, 1, 1)})
	}
	original := doc
	before := doc.OffGrid()
	allocations := testing.AllocsPerRun(1, func() {
		doc = doc.Clone()
		doc.EditOffGrid(func(o gravity.Object) (gravity.Object, bool) {
			if o.Box.Min.X == 0 {
				o.Box = o.Box.Move(CellBox(0, 1, 0, 0).Min)
			}
			return o, true
		})
		if level, err := doc.Level(); err != nil || len(level.Objects) <= lines {
			t.Fatal(err)
		}
	})
	moved := doc.OffGrid()[0].Box == CellBox(0, 102, 1, 1)
	originalUnchanged := slices.Equal(original.OffGrid(), before)
	if allocations > lines || !moved || !originalUnchanged {
		t.Errorf("%v allocations, and the first object is %+v", allocations, doc.OffGrid()[0])
	}
}
