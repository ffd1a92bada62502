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

// gravityField draws the level and the two bodies. The zero value is for a level that has just begun.
type gravityField struct {
	whole  scene.FollowCamera
	halves [2]scene.FollowCamera
	// split is a couch whose players are too far apart for one view; leftmost has the left half.
	split    bool
	leftmost gravity.Launcher

	flips    [2]flipMark
	steered  gravity.Launcher
	tagUntil tick.Count
}

// flipMark is where a body last left the ground by a flip.
type flipMark struct {
	at   tick.Count
	from fixed.Vec
}

// tagTicks is how long a body is labelled after it is given to the player.
const tagTicks = 2 * tick.Second

func (f *gravityField) draw(c canvas.Canvas, view *model.View, couch, calm bool) {
	if f.tagUntil == 0 || f.steered != view.Me {
		f.steered, f.tagUntil = view.Me, view.State.Now+tagTicks
	}
	focus := view.Self().Body.Pos
	if couch {
		other := view.Partner().Body.Pos
		f.chooseSplit(f.whole.Aim(c, view.World.Bounds(), focus.Add(other).Scale(fixed.One/2), calm), view)
	}
	switch {
	case f.split:
		middle := c.Width / 2
		c.Fill(image.Rect(middle, 0, middle+1, c.Height), c.Glyph('|', '│'), canvas.Dim.Style())
		for half, area := range [...]image.Rectangle{image.Rect(0, 0, middle, c.Height), image.Rect(middle+1, 0, c.Width, c.Height)} {
			l := f.leftmost ^ gravity.Launcher(half)
			f.drawView(f.halves[l].Aim(c.Sub(area), view.World.Bounds(), view.Players[l].Body.Pos, calm), view, couch, calm)
		}
	case couch:
		f.drawView(f.whole.Camera(c), view, couch, calm)
	default:
		f.drawView(f.whole.Aim(c, view.World.Bounds(), focus, calm), view, couch, calm)
	}
}

// chooseSplit splits the view when a body is about to leave it, and joins it when both are well inside.
func (f *gravityField) chooseSplit(shared scene.Camera, view *model.View) {
	unity, unreal := shared.Cell(view.Players[gravity.Unity].Body.Pos), shared.Cell(view.Players[gravity.Unreal].Body.Pos)
	inside := shared.Bounds()
	if f.split {
		inside.Min.X, inside.Max.X = shared.Width/8, shared.Width-shared.Width/8
	}
	split := !unity.In(inside) || !unreal.In(inside)
	if whole := shared.Cells(view.World.Bounds()); whole.In(shared.Bounds()) {
		split = false
	}
	if split && !f.split {
		if f.halves, f.leftmost = [2]scene.FollowCamera{{Half: true}, {Half: true}}, gravity.Unity; unreal.X < unity.X {
			f.leftmost = gravity.Unreal
		}
	}
	f.split = split
}

func (f *gravityField) drawView(camera scene.Camera, view *model.View, couch, calm bool) {
	scene.World(camera, view.World, view.State)
	for _, l := range [...]gravity.Launcher{view.Me.Other(), view.Me} {
		player, ink := &view.Players[l], scene.LauncherColour(l)
		if !player.Present {
			continue
		}
		if !calm {
			f.drawEffects(camera, l, player.Body, view.State.Now)
		}
		at := camera.Cell(player.Body.Pos)
		if player.Body.Dead > 0 {
			camera.Text(at.X-1, at.Y, "xx", ink.Bold())
		} else {
			scene.Body(camera, l, player.Body, view.State.Flips)
		}
		switch {
		case !at.In(camera.Bounds()):
			camera.Pointer(player.Body.Pos, l.Title(), ink)
		case player.Signal:
			nameTag(camera, at, "flip?", ink)
		case l == view.Me && !couch && view.State.Now < f.tagUntil:
			nameTag(camera, at, "YOU", ink)
		}
		if player.Mark.Shown {
			at := camera.Cell(player.Mark.At)
			camera.Text(at.X-3, at.Y, ">>", ink.Bold())
			camera.Text(at.X+1, at.Y, "<<", ink.Bold())
			camera.Pointer(player.Mark.At, "here!", ink)
		}
	}
}

func (f *gravityField) drawEffects(camera scene.Camera, l gravity.Launcher, body gravity.Body, now tick.Count) {
	if body.Dead > 0 {
		scene.Shatter.Draw(camera, body.Pos, gravity.DeathTime-body.Dead, scene.LauncherColour(l))
		return
	}
	if flip := &f.flips[l]; flip.at != body.FlippedAt {
		*flip = flipMark{body.FlippedAt, body.Pos}
	} else if flip.at > 0 {
		scene.Sparkle.Draw(camera, flip.from, now-flip.at, scene.LauncherColour(l))
	}
	scene.FallTrail(camera, l, body)
}
