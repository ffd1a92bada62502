package bot

import (
	"fmt"
	"slices"
	"strings"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// Strength is how well a bot plays. The zero value is Normal.
type Strength int8

// The strengths, in rising order.
const (
	Easy Strength = iota - 1
	Normal
	Hard
)

var strengthNames = []string{"easy", "normal", "hard"}

func (s Strength) String() string { return strengthNames[s-Easy] }

// MarshalText returns the name of s.
func (s Strength) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText sets s from its name, in any case.
func (s *Strength) UnmarshalText(name []byte) error {
	i := slices.Index(strengthNames, strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("no bot strength is called %q; use easy, normal or hard", name)
	}
	*s = Easy + Strength(i)
	return nil
}

// skill is what a strength comes down to.
type skill struct {
	reaction   tick.Count // before it notices a shot
	hesitation tick.Count // the longest wait for a shot, with the gun loaded and a target in sight
	lead       fixed.Num  // the share of a target's motion that it allows for
	wobble     fixed.Num  // the greatest error in where it takes a target to be
	weave      int        // how far it turns aside between shots
}

var skills = [...]skill{
	{reaction: 36, hesitation: 180, lead: fixed.One / 2, wobble: 4 * fixed.One},
	{reaction: 22, hesitation: 100, lead: fixed.One * 3 / 4, wobble: 2 * fixed.One, weave: bikes.FullTurn / 8},
	{reaction: 10, hesitation: 30, lead: fixed.One, wobble: fixed.One / 4, weave: bikes.FullTurn / 8},
}
