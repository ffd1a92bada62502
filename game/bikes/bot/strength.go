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

// skill is the parameters of a Strength.
type skill struct {
	reaction     tick.Count // before it notices a shot
	maxFireDelay tick.Count // the longest wait for a shot, with the gun loaded and a target in sight
	lead         fixed.Num  // the share of a target's motion that it allows for
	aimError     fixed.Num  // the greatest error in its estimate of a target's position
	weave        int        // how far it turns aside between shots
}

var skills = [...]skill{
	{reaction: 36, maxFireDelay: 180, lead: fixed.One / 2, aimError: 4 * fixed.One},
	{reaction: 22, maxFireDelay: 100, lead: fixed.One * 3 / 4, aimError: 2 * fixed.One, weave: bikes.FullTurn / 8},
	{reaction: 10, maxFireDelay: 30, lead: fixed.One, aimError: fixed.One / 4, weave: bikes.FullTurn / 8},
}
