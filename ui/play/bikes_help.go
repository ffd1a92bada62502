package play

import (
	"flipfire/game/bikes"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
)

func (g *bikesGame) playHints() []canvas.Hint {
	key := g.keys.Label
	if g.view.Me().Seat == bikes.Nobody {
		return []canvas.Hint{{Key: "You", Action: "are watching"}, menuHint}
	}
	hints := []canvas.Hint{
		{Key: "Tap " + key(controls.Up), Action: "go"},
		{Key: key(controls.Down), Action: "stop, reverse"},
	}
	if g.ReportsReleases() {
		hints = []canvas.Hint{{Key: "Hold " + key(controls.Up, controls.Down), Action: "drive"}}
	}
	return append(hints,
		canvas.Hint{Key: key(controls.Left, controls.Right), Action: "turn"},
		canvas.Hint{Key: key(controls.Fire), Action: "fire"},
		canvas.Hint{Key: key(controls.NudgeLeft, controls.NudgeRight), Action: "fine aim"},
		g.escapeHint())
}

func (g *bikesGame) help() helpPage {
	key := g.keys.Label
	return helpPage{
		"Three hits wreck a bike, and the last bike alive wins the round. After 30 seconds the arena closes in, " +
			"and the red zone burns. Your shots fly towards your +. " + schemeHelp(g.ReportsReleases()),
		[]canvas.Hint{
			{Key: key(controls.Up) + " or Up", Action: "drive forwards"},
			{Key: key(controls.Down) + " or Down", Action: "brake, then drive backwards"},
			{Key: key(controls.Left, controls.Right) + " or arrows", Action: "turn"},
			{Key: key(controls.NudgeLeft, controls.NudgeRight) + " or , .", Action: "turn by the smallest step"},
			{Key: key(controls.Fire), Action: "fire"},
			{Key: key(controls.Stop), Action: "stop"},
		},
	}
}
