package integration

import (
	"flag"
	"slices"
	"testing"
	"time"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/fixed"
	"flipfire/net/link"
)

var netcodeSeed = flag.Int("netcode", 0, "print the netcode figures, from this seed on")

var (
	perfectLink = link.Conditions{}
	fairLink    = link.Conditions{RTT: 100 * time.Millisecond, Loss: 0.01}
	badLink     = link.Conditions{RTT: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05}
)

func withoutUDP(c link.Conditions) link.Conditions {
	c.BlockUDP = true
	return c
}

// The bounds for every link.
const (
	maxByteRate = 1500          // to one client over one match, in bytes a second
	maxStep     = fixed.One / 2 // of another bike on screen, in one frame
)

// target is a link and the bounds that play over it must meet.
type target struct {
	name         string
	conditions   link.Conditions
	minConfirmed int // the share of hits seen that the server confirms, in percent
	// maxError bounds the mean error of other bikes, in metres, on a link without UDP.
	// With UDP the bound is half the error of chasing.
	maxError float64
}

var targets = []target{
	{name: "0 ms", conditions: perfectLink, minConfirmed: 95},
	{name: "100 ms", conditions: fairLink, minConfirmed: 95},
	{name: "300 ms", conditions: badLink, minConfirmed: 85},
	{name: "0 ms, no UDP", conditions: withoutUDP(perfectLink), minConfirmed: 95, maxError: 0.03},
	{name: "100 ms, no UDP", conditions: withoutUDP(fairLink), minConfirmed: 93, maxError: 0.11},
	{name: "300 ms, no UDP", conditions: withoutUDP(badLink), minConfirmed: 70, maxError: 1.2},
}

// fourLinks returns the links of a full match.
func (want target) fourLinks() []link.Conditions {
	return slices.Repeat([]link.Conditions{want.conditions}, bikes.MaxSeats)
}

func (want target) check(t *testing.T, f *figures) {
	t.Helper()
	maxError := want.maxError
	if !want.conditions.BlockUDP {
		maxError = f.mean(f.chaseError) / 2
	}
	for bound, met := range map[string]bool{
		"shots and hits to measure": f.shots > 0 && f.touches > 0,
		"no corrections":            f.corrections == 0,
		"no missing shots":          f.missing == 0,
		"equal scores":              f.disagreements == 0,
		"mean error":                f.mean(f.drawnError) <= maxError,
		"hits confirmed":            100*f.confirmed >= want.minConfirmed*f.touches,
		"byte rate":                 f.peakRate <= maxByteRate,
		"longest step":              f.longestStep <= maxStep,
	} {
		if !met {
			t.Errorf("%s misses its target for %s: %v", want.name, bound, f)
		}
	}
}

func TestNetcodeMeetsItsTargetsInAFewMatches(t *testing.T) {
	for _, want := range targets {
		t.Run(want.name, func(t *testing.T) {
			matches := 2
			if want.conditions.BlockUDP && want.conditions.Loss > 0 { // the figures vary most here
				matches = 7
			}
			var f figures
			for seed := range matches {
				f.measure(t, seed, 1, bot.Hard, want.fourLinks()...)
			}
			// These matches have few hits and few lost packets, so chance counts for more.
			want.minConfirmed -= 15
			want.maxError *= 1.5
			want.check(t, &f)
		})
	}
}

// TestNetcodeFigures checks many matches against the targets. It is not a benchmark because only a test
// can run in virtual time.
func TestNetcodeFigures(t *testing.T) {
	if *netcodeSeed == 0 {
		t.Skip("run with -netcode SEED")
	}
	const matches = 21
	for _, want := range targets {
		t.Run(want.name, func(t *testing.T) {
			var f figures
			for i := range matches {
				f.measure(t, *netcodeSeed+i, 2, bot.Easy+bot.Strength(i%3), want.fourLinks()...)
			}
			t.Log(&f)
			want.check(t, &f)
		})
	}
	// The share of 200 duels that one side wins varies by 3.5 points from run to run, and of 2,000 by 1.1.
	const duels = 2000
	for strength := bot.Easy; strength <= bot.Hard; strength++ {
		t.Run(strength.String(), func(t *testing.T) {
			t.Parallel()
			var f figures
			for i := range duels {
				f.measure(t, *netcodeSeed+i, 1, strength, badLink, perfectLink)
			}
			t.Logf("the bot at 300 ms wins %d of %d duels against the one at 0 ms", f.firstSeatWins, duels)
			if f.firstSeatWins < duels*40/100 {
				t.Errorf("lag costs %v bots too much", strength)
			}
		})
	}
}
