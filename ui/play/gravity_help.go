package play

import (
	"flipfire/net/gravity/peer"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
)

func (g *gravityGame) playHints() []canvas.Hint {
	key := g.keys.Label
	hints := []canvas.Hint{{Key: "Hold " + key(controls.Left, controls.Right), Does: "run"}}
	if !g.ReportsReleases() {
		hints = []canvas.Hint{{Key: "Tap " + key(controls.Left, controls.Right), Does: "run"}, {Key: key(controls.Down), Does: "stop"}}
	}
	hints = append(hints, canvas.Hint{Key: key(controls.Fire), Does: "flip"})
	if g.Couch {
		scheme := canvas.Hint{Key: "Tap", Does: key(controls.Down) + "/Down to stop"}
		if g.ReportsReleases() {
			scheme = canvas.Hint{Key: "Hold", Does: "to run"}
		}
		return []canvas.Hint{
			{Key: g.view.Me.Title(), Does: key(controls.Left, controls.Right) + ", " + key(controls.Fire) + " flips"},
			{Key: g.view.Me.Other().Title(), Does: "arrows, Up flips"}, scheme, menuHint,
		}
	}
	switch g.view.Role {
	case peer.Alone:
		hints = append(hints, canvas.Hint{Key: key(controls.Swap), Does: "swap"}, canvas.Hint{Key: key(controls.NudgeLeft, controls.NudgeRight), Does: "step"})
	case peer.Hosting, peer.Joined:
		hints = append(hints, canvas.Hint{Key: key(controls.Signal), Does: "ready"}, canvas.Hint{Key: key(controls.Mark), Does: "mark"})
	}
	return append(hints, canvas.Hint{Key: key(controls.Respawn), Does: "respawn"}, g.escapeHint())
}

func (g *gravityGame) help() helpPage {
	key := g.keys.Label
	page := helpPage{
		"You fall opposite ways, and a flip by either flips both. Unity [] stops dead and falls hard; " +
			"Unreal () slides and floats. Both must touch the goal. " + schemeHelp(g.ReportsReleases()),
		[]canvas.Hint{
			{Key: key(controls.Left, controls.Right) + " or arrows", Does: "run"},
			{Key: key(controls.Down) + " or Down", Does: "stop"},
			{Key: key(controls.NudgeLeft, controls.NudgeRight) + " or , .", Does: "move by one column"},
			{Key: key(controls.Fire, controls.Up) + " or Up", Does: "flip gravity, while on the ground"},
			{Key: key(controls.Respawn), Does: "go back to the checkpoint (or Backspace)"},
		},
	}
	switch {
	case g.Couch:
		page.keys = append(page.keys, canvas.Hint{Key: "Two players", Does: "one has the letters, the other the arrows' side"})
	case g.view.Role == peer.Alone:
		page.keys = append(page.keys, canvas.Hint{Key: key(controls.Swap), Does: "steer the other body"})
	case g.view.Role != peer.Classic:
		page.keys = append(page.keys,
			canvas.Hint{Key: key(controls.Signal), Does: "tell your partner that you are ready to flip"},
			canvas.Hint{Key: key(controls.Mark), Does: "mark the spot where you are"})
	}
	if hint := g.view.Level.Hint; hint != "" {
		page.rules += " This level: " + hint
	}
	return page
}
