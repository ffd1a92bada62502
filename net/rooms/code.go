package rooms

import (
	"crypto/rand"
	"strings"

	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// gravityCodeLength differs from the length of a Bikes room's code, so that a code tells its game.
const gravityCodeLength = wire.CodeLength + 1

// GameOfCode returns the game among whose rooms to look for a code.
func GameOfCode(code string) levels.Game {
	if len(code) == gravityCodeLength {
		return levels.Gravity
	}
	return levels.Bikes
}

func newGravityCode() string { return rand.Text()[:gravityCodeLength] }

// lookalikeDigits replaces the two digits that no code has with the letters that they resemble.
var lookalikeDigits = strings.NewReplacer("0", "O", "1", "I")

// normalizeCode returns the code that a player meant to type.
func normalizeCode(typed string) string { return lookalikeDigits.Replace(strings.ToUpper(typed)) }
