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
	follower scene.FollowCamera
	// ground is the arena as last drawn, which is most of a frame and seldom changes.
	ground    canvas.Canvas
	groundFor groundKey
}

type groundKey struct {
	arena        *bikes.Arena
	window, zone image.Rectangle
}

func (f *bikesField) draw(c canvas.Canvas, view *client.View, calm bool) {
	focus := view.Arena.Bounds().Centre()
	if view.Seat != bikes.Nobody {
		focus = view.Bikes[view.Seat].Pos
	}
	camera := f.follower.Aim(c, view.Arena.Bounds(), focus, calm)
	if key := (groundKey{view.Arena, c.Bounds().Add(camera.Origin), camera.Cells(view.Zone())}); key != f.groundFor {
		scene.Arena(camera, view.Arena, view.Zone())
		if f.groundFor = key; f.ground.Bounds() != c.Bounds() {
			f.ground = canvas.New(c.Width, c.Height)
		}
		f.ground.Blit(image.Point{}, c)
	}
	c.Blit(image.Point{}, f.ground)

	for i, bike := range view.Bikes {
		if seat := bikes.Seat(i); bike.Health > 0 {
			scene.Aim(camera, view.Arena, seat, bike.Bike, seat == view.Seat)
		} else if view.Players[seat].Name != "" {
			scene.Wreck(camera, seat, bike.Pos)
		}
	}
	var flashing [bikes.MaxSeats]bool
	if !calm {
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
		if bike, ink := view.Bikes[seat], scene.SeatColour(seat); bike.Health > 0 {
			if flashing[seat] {
				ink = canvas.Red
			}
			scene.Bike(camera, seat, bike.Bike, ink)
			camera.Pointer(bike.Pos, string('1'+rune(seat)), ink)
		}
	}
	if view.Countdown() > 0 && view.Seat != bikes.Nobody {
		nameTag(camera, camera.Cell(focus), "YOU", scene.SeatColour(view.Seat))
	}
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

// nameTag writes a label next to a cell, on the side towards the middle of the screen.
func nameTag(camera scene.Camera, at image.Point, label string, ink canvas.Colour) {
	if at.Y < camera.Height/2 {
		at.Y += camera.Zoom
	} else {
		at.Y -= camera.Zoom
	}
	width := canvas.Width(label)
	camera.Text(max(0, min(at.X-width/2, camera.Width-width)), at.Y, label, ink.Bold())
}
