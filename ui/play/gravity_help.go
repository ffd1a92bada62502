package play

import (
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
)

// playHints returns the line of keys below the field.
func (g *gravityGame) playHints() []canvas.Hint {
	if g.Couch {
		return g.couchHints()
	}
	key := g.keys.Label
	var hints []canvas.Hint
	add := func(keys, action string) { hints = append(hints, canvas.Hint{Key: keys, Action: action}) }
	if g.ReportsReleases() {
		add("Hold "+key(controls.Left, controls.Right), "run")
	} else {
		add("Tap "+key(controls.Left, controls.Right), "run")
		add(key(controls.Down), "stop")
	}
	add(key(controls.Fire), "flip")
	switch g.view.Role {
	case model.Alone:
		add(key(controls.Swap), "swap")
		add(key(controls.NudgeLeft, controls.NudgeRight), "step")
	case model.Hosting, model.Joined:
		add(key(controls.Signal), "ready")
		add(key(controls.Mark), "mark")
	}
	add(key(controls.Respawn), "respawn")
	return append(hints, g.escapeHint())
}

func (g *gravityGame) couchHints() []canvas.Hint {
	key := g.keys.Label
	scheme := canvas.Hint{Key: "Tap", Action: key(controls.Down) + "/Down to stop"}
	if g.ReportsReleases() {
		scheme = canvas.Hint{Key: "Hold", Action: "to run"}
	}
	return []canvas.Hint{
		{Key: g.view.Me.Title(), Action: key(controls.Left, controls.Right) + ", " + key(controls.Fire) + " flips"},
		{Key: g.view.Me.Other().Title(), Action: "arrows, Up flips"},
		scheme,
		menuHint,
	}
}

func (g *gravityGame) help() helpPage {
	var page helpPage
	page.rules = "You fall opposite ways, and a flip by either flips both. Unity [] stops dead and falls hard; " +
		"Unreal () slides and floats. Both must touch the goal. " + schemeHelp(g.ReportsReleases())
	if hint := g.view.Level.Hint; hint != "" {
		page.rules += " This level: " + hint
	}

	key := g.keys.Label
	add := func(keys, action string) { page.keys = append(page.keys, canvas.Hint{Key: keys, Action: action}) }
	add(key(controls.Left, controls.Right)+" or arrows", "run")
	add(key(controls.Down)+" or Down", "stop")
	add(key(controls.NudgeLeft, controls.NudgeRight)+" or , .", "move by one column")
	add(key(controls.Fire, controls.Up)+" or Up", "flip gravity, while on the ground")
	add(key(controls.Respawn), "go back to the checkpoint (or Backspace)")
	switch {
	case g.Couch:
		add("Two players", "one has the letters, the other the arrows' side")
	case g.view.Role == model.Alone:
		add(key(controls.Swap), "steer the other body")
	case g.view.Role != model.Classic:
		add(key(controls.Signal), "tell your partner that you are ready to flip")
		add(key(controls.Mark), "mark the spot where you are")
	}
	return page
}
