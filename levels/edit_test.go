package levels

import (
	"testing"

	"flipfire/game/gravity"
)

func TestShiftPruneAndEditLooseKeepComments(t *testing.T) {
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
	doc.Prune(Legend{'f': {}})
	doc.EditLoose(func(o gravity.Object) (gravity.Object, bool) { return o, o.Kind == gravity.Gem })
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
