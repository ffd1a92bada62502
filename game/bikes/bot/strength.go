package bot

import (
	"fmt"
	"slices"
	"strings"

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
	hesitation tick.Count // the longest wait after reloading
	lead       fixed.Num  // the share of a target's motion that it allows for
	wobble     fixed.Num  // the greatest error in where it takes a target to be
}

var skills = [...]skill{
	{reaction: 32, hesitation: 100, lead: fixed.One / 2, wobble: 3 * fixed.One},
	{reaction: 20, hesitation: 45, lead: fixed.One * 3 / 4, wobble: fixed.One * 3 / 2},
	{reaction: 10, hesitation: 8, lead: fixed.One, wobble: fixed.One / 4},
}
