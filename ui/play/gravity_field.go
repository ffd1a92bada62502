package play

import (
	"image"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/tick"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// youTagTime is how long a body is labelled YOU after the player starts to steer it.
const youTagTime = 2 * tick.Second

// gravityField draws the level and the two bodies. The zero value is for a level that has just begun.
type gravityField struct {
	camera scene.FollowCamera

	// split is set while the players on a couch are too far apart for one camera.
	split        bool
	splitCameras [2]scene.FollowCamera // by launcher
	leftLauncher gravity.Launcher      // has the left half

	lastFlips   [2]flipEffect // by launcher
	steered     gravity.Launcher
	youTagUntil tick.Count
}

// flipEffect is when and where a body last left the ground by a flip.
type flipEffect struct {
	at   tick.Count
	from fixed.Vec
}

type fieldOptions struct{ couch, reducedMotion bool }

func (f *gravityField) draw(c canvas.Canvas, view *model.View, options fieldOptions) {
	if f.youTagUntil == 0 || f.steered != view.Me {
		f.steered = view.Me
		f.youTagUntil = view.State.Now + youTagTime
	}
	focus := view.Self().Body.Pos
	if options.couch {
		focus = focus.Add(view.Partner().Body.Pos).Scale(fixed.One / 2)
	}
	camera := f.camera.Aim(c, view.World.Bounds(), focus, options.reducedMotion)
	if options.couch {
		f.updateSplit(camera, view)
	}
	if f.split {
		f.drawSplit(c, view, options)
	} else {
		f.drawScene(camera, view, options)
	}
}

// updateSplit splits the view when a body leaves the shared camera's, and joins it when both are well inside again.
func (f *gravityField) updateSplit(shared scene.Camera, view *model.View) {
	unity := shared.Cell(view.Players[gravity.Unity].Body.Pos)
	unreal := shared.Cell(view.Players[gravity.Unreal].Body.Pos)
	inside := shared.Bounds()
	if f.split {
		margin := shared.Width / 8
		inside.Min.X = margin
		inside.Max.X = shared.Width - margin
	}
	bothInside := unity.In(inside) && unreal.In(inside)
	levelFits := shared.Cells(view.World.Bounds()).In(shared.Bounds())
	split := !bothInside && !levelFits
	if split && !f.split {
		f.splitCameras = [2]scene.FollowCamera{{Half: true}, {Half: true}}
		f.leftLauncher = gravity.Unity
		if unreal.X < unity.X {
			f.leftLauncher = gravity.Unreal
		}
	}
	f.split = split
}

func (f *gravityField) drawSplit(c canvas.Canvas, view *model.View, options fieldOptions) {
	drawHalf := func(launcher gravity.Launcher, left, right int) {
		half := c.Sub(image.Rect(left, 0, right, c.Height))
		focus := view.Players[launcher].Body.Pos
		camera := f.splitCameras[launcher].Aim(half, view.World.Bounds(), focus, options.reducedMotion)
		f.drawScene(camera, view, options)
	}
	middle := c.Width / 2
	c.Fill(image.Rect(middle, 0, middle+1, c.Height), c.Glyph('|', '│'), canvas.Dim.Style())
	drawHalf(f.leftLauncher, 0, middle)
	drawHalf(f.leftLauncher.Other(), middle+1, c.Width)
}

// drawScene draws what one camera sees, with the player's own body on top.
func (f *gravityField) drawScene(camera scene.Camera, view *model.View, options fieldOptions) {
	scene.World(camera, view.World, view.State)
	for _, launcher := range [...]gravity.Launcher{view.Me.Other(), view.Me} {
		if view.Players[launcher].Present {
			f.drawPlayer(camera, view, launcher, options)
		}
	}
}

func (f *gravityField) drawPlayer(camera scene.Camera, view *model.View, l gravity.Launcher, options fieldOptions) {
	player := &view.Players[l]
	colour := scene.LauncherColour(l)
	if !options.reducedMotion {
		f.drawEffects(camera, l, player.Body, view.State.Now)
	}
	at := camera.Cell(player.Body.Pos)
	if player.Body.RespawnTicks > 0 {
		camera.Text(at.X-1, at.Y, "xx", colour.Bold())
	} else {
		scene.Body(camera, l, player.Body, view.State.Flips)
	}
	switch {
	case !at.In(camera.Bounds()):
		camera.Pointer(player.Body.Pos, l.Title(), colour)
	case player.Signal:
		nameTag(camera, at, "flip?", colour)
	case l == view.Me && !options.couch && view.State.Now < f.youTagUntil:
		nameTag(camera, at, "YOU", colour)
	}
	if player.Mark.Shown {
		mark := camera.Cell(player.Mark.At)
		camera.Text(mark.X-3, mark.Y, ">>", colour.Bold())
		camera.Text(mark.X+1, mark.Y, "<<", colour.Bold())
		camera.Pointer(player.Mark.At, "here!", colour)
	}
}

func (f *gravityField) drawEffects(camera scene.Camera, l gravity.Launcher, body gravity.Body, now tick.Count) {
	if body.RespawnTicks > 0 {
		scene.Shatter.Draw(camera, body.Pos, gravity.DeathTime-body.RespawnTicks, scene.LauncherColour(l))
		return
	}
	if flip := &f.lastFlips[l]; flip.at != body.FlippedAt {
		*flip = flipEffect{at: body.FlippedAt, from: body.Pos}
	} else if flip.at > 0 {
		scene.Sparkle.Draw(camera, flip.from, now-flip.at, scene.LauncherColour(l))
	}
	scene.FallTrail(camera, l, body)
}
