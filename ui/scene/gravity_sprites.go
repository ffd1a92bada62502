package scene

import (
	"flipfire/game/gravity"
	"flipfire/ui/canvas"
)

// pattern is the characters that are repeated across an object's box.
type pattern struct{ ascii, unicode string }

func (p pattern) isEmpty() bool { return p.ascii == "" }

// sprite is how one kind of object is drawn.
type sprite struct {
	colour canvas.Colour
	// patterns is indexed by gravity.Status. An empty one draws nothing, except that Active defaults to Idle.
	patterns [3]pattern
}

// sprites has an entry for each kind. Spikes also vary by direction, and walls and bodies by launcher.
var sprites = [gravity.KindCount]sprite{
	gravity.Wall:       {canvas.Plain, [3]pattern{{"#", "▒"}}},
	gravity.Spike:      {canvas.Red, [3]pattern{{"^", "▲"}}},
	gravity.Checkpoint: {canvas.Green, [3]pattern{{"|>", "│▷"}, {"|>", "┃▶"}}},
	gravity.Player:     {canvas.Plain, [3]pattern{{"@", "@"}}},
	gravity.Goal:       {canvas.Green, [3]pattern{{"@", "◎"}, {"@", "◉"}}},
	gravity.Lever:      {canvas.Yellow, [3]pattern{{`\`, "╲"}, {"/", "╱"}}},
	gravity.Plate:      {canvas.Yellow, [3]pattern{{"o", "○"}, {"*", "●"}}},
	gravity.Door:       {canvas.Yellow, [3]pattern{{"H", "╫"}, {}, {":", "┊"}}},
	gravity.Bridge:     {canvas.Yellow, [3]pattern{{"=", "═"}, {"=", "═"}, {".", "┄"}}},
	gravity.Platform:   {canvas.Cyan, [3]pattern{{"=", "█"}}},
	gravity.Crumble:    {canvas.Dim, [3]pattern{{"&", "▚"}, {";,", "░"}, {".", "·"}}},
	gravity.Glass:      {canvas.Cyan, [3]pattern{{"/", "╱"}}},
	gravity.Hazard:     {canvas.Red, [3]pattern{{"><", "▶◀"}}},
	gravity.Gem:        {canvas.Pink, [3]pattern{{"<>", "◀▶"}}},
}

// spikePatterns is indexed by the direction that a spike faces.
var spikePatterns = [4]pattern{
	gravity.Up:    {`/\`, "◢◣"},
	gravity.Down:  {`\/`, "◥◤"},
	gravity.Left:  {"<", "◀"},
	gravity.Right: {">", "▶"},
}

// launcherSprites tells the two players apart, and the walls of each one's part of the level.
var launcherSprites = [2]struct {
	colour, wallColour canvas.Colour
	badge              string
	wall               pattern
}{
	gravity.Unity:  {colour: canvas.Blue, wallColour: canvas.Steel, badge: "[]", wall: pattern{"#", "▒"}},
	gravity.Unreal: {colour: canvas.Orange, wallColour: canvas.Sand, badge: "()", wall: pattern{"%", "▓"}},
}

// circuitColours are reused in turn, so only CircuitLetter identifies a circuit.
var circuitColours = [...]canvas.Colour{canvas.Yellow, canvas.Pink, canvas.Cyan, canvas.Green}

// LauncherColour returns the colour of a launcher's player.
func LauncherColour(l gravity.Launcher) canvas.Colour { return launcherSprites[l].colour }

// LauncherBadge draws a launcher's body at its smallest, for a list or a HUD, and returns the next column.
func LauncherBadge(c canvas.Canvas, x, y int, l gravity.Launcher) int {
	return c.Text(x, y, launcherSprites[l].badge, canvas.Contrast.On(LauncherColour(l)).Bold())
}

// CircuitLetter returns the character that marks the objects of a circuit.
func CircuitLetter(circuit gravity.Circuit) rune {
	return rune("123456789abcdefghijklmnopqrstuwx"[circuit])
}
