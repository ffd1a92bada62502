package wire

import "flipfire/game/bikes"

// Phase is bikes.Phase, which new code uses instead.
type Phase = bikes.Phase

// The phases of package bikes, which new code uses instead.
const (
	Waiting   = bikes.Waiting
	Playing   = bikes.Playing
	RoundOver = bikes.RoundOver
	MatchOver = bikes.MatchOver
)
