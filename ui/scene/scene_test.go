package scene

import (
	"image"
	"testing"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

func picture(fine bool, draw func(Camera)) string {
	camera := Camera{Canvas: canvas.New(40, 20), Origin: image.Pt(-20, -10), Zoom: 1}
	camera.Unicode = fine
	draw(camera)
	return camera.String()
}

// distinct fails if two things, or a thing and nothing, look alike without their colours.
func distinct(t *testing.T, count int, draw func(c Camera, i int)) {
	t.Helper()
	for _, fine := range []bool{false, true} {
		seen := map[string]int{picture(fine, func(Camera) {}): -1}
		for i := range count {
			look := picture(fine, func(c Camera) { draw(c, i) })
			if other, found := seen[look]; found {
				t.Errorf("with Fine %v, %d looks like %d:\n%s", fine, i, other, look)
			}
			seen[look] = i
		}
	}
}

func TestEveryKindHasItsOwnLook(t *testing.T) {
	distinct(t, int(gravity.KindCount), func(c Camera, kind int) {
		box := fixed.Box{Max: fixed.Vec{X: 2 * fixed.One, Y: fixed.One}}
		Object(c, gravity.ObjectView{Object: gravity.Object{Kind: gravity.Kind(kind), Box: box}})
	})
}

func TestPlayersDifferByShape(t *testing.T) {
	for _, offset := range []fixed.Num{0, fixed.Column / 2} {
		at := fixed.Vec{X: offset, Y: fixed.Row / 2}
		distinct(t, 2, func(c Camera, l int) { Body(c, gravity.Launcher(l), gravity.Body{Pos: at}, 0) })
		distinct(t, bikes.MaxSeats, func(c Camera, seat int) { Bike(c, bikes.Seat(seat), bikes.Bike{Pos: at}, canvas.Blue) })
	}
}

func TestEveryHeadingCanBeRead(t *testing.T) {
	arena := &bikes.Arena{Width: 40, Height: 20}
	distinct(t, bikes.Directions, func(c Camera, direction int) {
		c.Origin = image.Point{}
		Aim(c, arena, 0, bikes.Bike{Pos: bikes.Cell{Column: 20, Row: 10}.Centre(), Heading: bikes.Heading(direction * int(bikes.TurnTicks))}, true)
	})
}

func TestTheCameraKeepsUpAndMostlyStandsStill(t *testing.T) {
	world, step := fixed.Box{Max: fixed.Vec{X: 500 * fixed.One, Y: 22 * fixed.One}}, fixed.One/4
	for size, zoom := range map[image.Point]int{{80, 22}: 1, {60, 16}: 1, {160, 48}: 2} {
		var follower FollowCamera
		var frames, pans int
		c, last := canvas.New(size.X, size.Y), image.Point{}
		for at := (fixed.Vec{Y: 20 * fixed.One}); at.X < world.Max.X; at.X += step {
			camera := follower.Aim(c, world, at, false)
			if !camera.Cell(at).In(c.Bounds()) || camera.Zoom != zoom {
				t.Fatalf("in %v at zoom %d, %v is at %v", size, camera.Zoom, at, camera.Cell(at))
			}
			if frames++; camera.Origin != last {
				pans, last = pans+1, camera.Origin
			}
		}
		if pans > frames/4 {
			t.Errorf("in %v the camera moved in %d of %d frames", size, pans, frames)
		}
	}
}
