package scene

import (
	"image"
	"testing"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

// picture returns the characters that draw puts on a small camera centred on the origin.
func picture(unicode bool, draw func(Camera)) string {
	camera := Camera{Canvas: canvas.New(40, 20), Origin: image.Pt(-20, -10), Zoom: 1}
	camera.Unicode = unicode
	draw(camera)
	return camera.String()
}

// checkDistinct fails if, without their colours, any of count pictures is blank or the same as another.
func checkDistinct(t *testing.T, count int, draw func(c Camera, i int)) {
	t.Helper()
	for _, unicode := range []bool{false, true} {
		seen := map[string]int{picture(unicode, func(Camera) {}): -1}
		for i := range count {
			got := picture(unicode, func(c Camera) { draw(c, i) })
			if other, found := seen[got]; found {
				t.Errorf("with Unicode %v, %d looks like %d:\n%s", unicode, i, other, got)
			}
			seen[got] = i
		}
	}
}

func TestEveryKindLooksDifferent(t *testing.T) {
	checkDistinct(t, int(gravity.KindCount), func(c Camera, kind int) {
		box := fixed.Box{Max: fixed.Vec{X: 2 * fixed.One, Y: fixed.One}}
		Object(c, gravity.ObjectView{Object: gravity.Object{Kind: gravity.Kind(kind), Box: box}})
	})
}

func TestPlayersDifferByShape(t *testing.T) {
	for _, offset := range []fixed.Num{0, fixed.Column / 2} {
		at := fixed.Vec{X: offset, Y: fixed.Row / 2}
		checkDistinct(t, 2, func(c Camera, l int) { Body(c, gravity.Launcher(l), gravity.Body{Pos: at}, 0) })
		checkDistinct(t, bikes.MaxSeats, func(c Camera, seat int) {
			Bike(c, bikes.Seat(seat), bikes.Bike{Pos: at}, canvas.Blue)
		})
	}
}

func TestEveryHeadingLooksDifferent(t *testing.T) {
	arena := &bikes.Arena{Width: 40, Height: 20}
	checkDistinct(t, bikes.Directions, func(c Camera, direction int) {
		c.Origin = image.Point{}
		heading := bikes.Heading(direction * int(bikes.TurnTicks))
		Aim(c, arena, 0, bikes.Bike{Pos: bikes.Cell{Column: 20, Row: 10}.Centre(), Heading: heading}, true)
	})
}

func TestTheCameraKeepsTheFocusInViewAndSeldomPans(t *testing.T) {
	const step = fixed.One / 4
	world := fixed.Box{Max: fixed.Vec{X: 500 * fixed.One, Y: 22 * fixed.One}}
	for size, zoom := range map[image.Point]int{{80, 22}: 1, {60, 16}: 1, {160, 48}: 2} {
		var follower FollowCamera
		var frames, pans int
		var last image.Point
		c := canvas.New(size.X, size.Y)
		for at := (fixed.Vec{Y: 20 * fixed.One}); at.X < world.Max.X; at.X += step {
			camera := follower.Aim(c, world, at, false)
			if !camera.Cell(at).In(c.Bounds()) || camera.Zoom != zoom {
				t.Fatalf("in %v at zoom %d, %v is at %v", size, camera.Zoom, at, camera.Cell(at))
			}
			frames++
			if camera.Origin != last {
				pans++
				last = camera.Origin
			}
		}
		if pans > frames/4 {
			t.Errorf("in %v the camera moved in %d of %d frames", size, pans, frames)
		}
	}
}
