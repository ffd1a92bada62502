package play

import (
	"image"

	"flipfire/game/bikes"
	"flipfire/game/tick"
	"flipfire/net/bikes/client"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// flashTicks is how long a bike shows that it was hit.
const flashTicks = tick.Second / 6

// bikesField draws the arena and what happens in it.
type bikesField struct {
	follow scene.FollowCamera
	// background is the arena as last drawn, which is most of a frame and seldom changes.
	background    canvas.Canvas
	backgroundFor backgroundKey
}

type backgroundKey struct {
	arena        *bikes.Arena
	window, zone image.Rectangle
}

func (f *bikesField) draw(c canvas.Canvas, view *client.View, reducedMotion bool) {
	focus := view.Arena.Bounds().Centre()
	if view.Seat != bikes.Nobody {
		focus = view.Bikes[view.Seat].Pos
	}
	camera := f.follow.Aim(c, view.Arena.Bounds(), focus, reducedMotion)
	f.drawBackground(c, camera, view)

	for i, bike := range view.Bikes {
		seat := bikes.Seat(i)
		if bike.Health > 0 {
			scene.Aim(camera, view.Arena, seat, bike.Bike, seat == view.Seat)
		} else if view.Players[seat].Name != "" {
			scene.Wreck(camera, seat, bike.Pos)
		}
	}
	var flashing [bikes.MaxSeats]bool
	if !reducedMotion {
		flashing = drawImpacts(camera, view.Impacts)
		if view.Seat != bikes.Nobody && view.Bikes[view.Seat].Health > 0 {
			scene.Exhaust(camera, view.Bikes[view.Seat].Bike)
		}
	}
	for _, shot := range view.Shots {
		scene.Shot(camera, shot)
	}
	for i := range view.Bikes {
		seat := (view.Seat + 1 + bikes.Seat(i)) % bikes.MaxSeats // your own last, on top
		if bike := view.Bikes[seat]; bike.Health > 0 {
			colour := scene.SeatColour(seat)
			if flashing[seat] {
				colour = canvas.Red
			}
			scene.Bike(camera, seat, bike.Bike, colour)
			camera.Pointer(bike.Pos, string('1'+rune(seat)), colour)
		}
	}
	if view.Countdown() > 0 && view.Seat != bikes.Nobody {
		nameTag(camera, camera.Cell(focus), "YOU", scene.SeatColour(view.Seat))
	}
}

// drawBackground draws the walls and the zone, from the cached copy if nothing has changed.
func (f *bikesField) drawBackground(c canvas.Canvas, camera scene.Camera, view *client.View) {
	key := backgroundKey{arena: view.Arena, window: c.Bounds().Add(camera.Origin), zone: camera.Cells(view.Zone())}
	if key != f.backgroundFor {
		scene.Arena(camera, view.Arena, view.Zone())
		f.backgroundFor = key
		if f.background.Bounds() != c.Bounds() {
			f.background = canvas.New(c.Width, c.Height)
		}
		f.background.Blit(image.Point{}, c)
	}
	c.Blit(image.Point{}, f.background)
}

// drawImpacts draws the effects, and returns which bikes have just been hit.
func drawImpacts(camera scene.Camera, impacts []client.Impact) (flashing [bikes.MaxSeats]bool) {
	for _, impact := range impacts {
		switch impact.Kind {
		case client.Miss:
			if impact.Age < flashTicks {
				at := camera.Cell(impact.Pos)
				camera.Set(at.X, at.Y, '*', canvas.Yellow.Style())
			}
		case client.Touch:
			scene.Sparkle.Draw(camera, impact.Pos, impact.Age, canvas.Yellow)
		case client.Hit:
			flashing[impact.Victim] = flashing[impact.Victim] || impact.Age < flashTicks
		case client.Wreck:
			scene.Explosion.Draw(camera, impact.Pos, impact.Age, scene.SeatColour(impact.Victim))
			scene.Sparkle.Draw(camera, impact.Pos, impact.Age/2, canvas.Yellow)
		}
	}
	return flashing
}
