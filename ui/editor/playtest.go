package editor

import (
	"image"
	"slices"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
)

func (e *editor) playArena() {
	arena, err := e.doc.Arena()
	e.play(err == nil, func() error { return e.playtest.Arena(e.ctx, arena) })
}

// playFrom plays a level even if it has no player or goal yet.
func (e *editor) playFrom(at *fixed.Vec) {
	level, err := e.doc.Extra()
	e.play(err == nil, func() error { return e.playtest.Level(e.ctx, level, at) })
}

// playHere starts both bodies over the cursor, where they are in nothing solid or deadly.
func (e *editor) playHere() {
	for _, corner := range []image.Point{e.cursor, e.cursor.Sub(image.Pt(1, 0))} {
		body := fixed.Box{Max: gravity.BodySize}.Move(distance(corner))
		if !slices.ContainsFunc(e.objects, func(o gravity.Object) bool {
			return o.Box.Overlaps(body) && o.Kind.Spec().Effect <= gravity.Kills
		}) {
			e.playFrom(new(body.Centre()))
			return
		}
	}
	e.warn("Move the cursor to an empty place to play from there, or press g for the start.")
}

func (e *editor) play(playable bool, run func() error) {
	if !playable {
		e.nextFault()
		return
	}
	e.stopSearch()
	e.useMouse(false)
	err := run()
	if e.useMouse(true); err != nil {
		e.warn("The playtest ended: %v", err)
	}
}
