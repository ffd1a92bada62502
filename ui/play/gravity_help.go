package play

import (
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
)

func (g *gravityGame) playHints() []canvas.Hint {
	key := g.keys.Label
	hints := []canvas.Hint{{Key: "Hold " + key(controls.Left, controls.Right), Action: "run"}}
	if !g.ReportsReleases() {
		hints = []canvas.Hint{{Key: "Tap " + key(controls.Left, controls.Right), Action: "run"}, {Key: key(controls.Down), Action: "stop"}}
	}
	hints = append(hints, canvas.Hint{Key: key(controls.Fire), Action: "flip"})
	if g.Couch {
		scheme := canvas.Hint{Key: "Tap", Action: key(controls.Down) + "/Down to stop"}
		if g.ReportsReleases() {
			scheme = canvas.Hint{Key: "Hold", Action: "to run"}
		}
		return []canvas.Hint{
			{Key: g.view.Me.Title(), Action: key(controls.Left, controls.Right) + ", " + key(controls.Fire) + " flips"},
			{Key: g.view.Me.Other().Title(), Action: "arrows, Up flips"}, scheme, menuHint,
		}
	}
	switch g.view.Role {
	case model.Alone:
		hints = append(hints, canvas.Hint{Key: key(controls.Swap), Action: "swap"}, canvas.Hint{Key: key(controls.NudgeLeft, controls.NudgeRight), Action: "step"})
	case model.Hosting, model.Joined:
		hints = append(hints, canvas.Hint{Key: key(controls.Signal), Action: "ready"}, canvas.Hint{Key: key(controls.Mark), Action: "mark"})
	}
	return append(hints, canvas.Hint{Key: key(controls.Respawn), Action: "respawn"}, g.escapeHint())
}

func (g *gravityGame) help() helpPage {
	key := g.keys.Label
	page := helpPage{
		"You fall opposite ways, and a flip by either flips both. Unity [] stops dead and falls hard; " +
			"Unreal () slides and floats. Both must touch the goal. " + schemeHelp(g.ReportsReleases()),
		[]canvas.Hint{
			{Key: key(controls.Left, controls.Right) + " or arrows", Action: "run"},
			{Key: key(controls.Down) + " or Down", Action: "stop"},
			{Key: key(controls.NudgeLeft, controls.NudgeRight) + " or , .", Action: "move by one column"},
			{Key: key(controls.Fire, controls.Up) + " or Up", Action: "flip gravity, while on the ground"},
			{Key: key(controls.Respawn), Action: "go back to the checkpoint (or Backspace)"},
		},
	}
	switch {
	case g.Couch:
		page.keys = append(page.keys, canvas.Hint{Key: "Two players", Action: "one has the letters, the other the arrows' side"})
	case g.view.Role == model.Alone:
		page.keys = append(page.keys, canvas.Hint{Key: key(controls.Swap), Action: "steer the other body"})
	case g.view.Role != model.Classic:
		page.keys = append(page.keys,
			canvas.Hint{Key: key(controls.Signal), Action: "tell your partner that you are ready to flip"},
			canvas.Hint{Key: key(controls.Mark), Action: "mark the spot where you are"})
	}
	if hint := g.view.Level.Hint; hint != "" {
		page.rules += " This level: " + hint
	}
	return page
}
