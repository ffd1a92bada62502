package solver_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/game/tick"
)

const timeLimit = 90 * tick.Second

// playWithLag has two bots play, each in its own copy of the game. Each gets the other's reports
// 150 ms late, and one report in ten is lost. override may change a bot's input.
func playWithLag(
	t *testing.T, w *gravity.World, override func(*gravity.State, gravity.Launcher, *gravity.Input),
) (replans int) {
	t.Helper()
	const delay = 9
	random := rand.New(rand.NewPCG(5, 6))
	bots := [2]*solver.Follower{solver.NewFollower(w), solver.NewFollower(w)}
	peers := [2]gravity.State{w.Start(), w.Start()}
	var history [][2]gravity.State
	for now := 0; !peers[0].Complete() || !peers[1].Complete(); now++ {
		if now > int(timeLimit) {
			t.Fatalf("not finished: %+v", peers)
		}
		history = append(history, peers)
		for _, l := range gravity.Launchers {
			s := &peers[l]
			if now >= delay && random.IntN(10) != 0 {
				report := &history[now-delay][l.Other()]
				s.Bodies[l.Other()] = report.Bodies[l.Other()]
				s.Merge(report.Shared)
			}
			in := bots[l].Input(s, l)
			override(s, l, &in)
			w.Step(s, l, in)
			s.Now++
		}
	}
	return bots[0].Replans() + bots[1].Replans()
}

func TestTwoBotsTakeTurnsUnderLag(t *testing.T) {
	for _, text := range []string{airlock, cellar} {
		replans := playWithLag(t, world(t, text), func(*gravity.State, gravity.Launcher, *gravity.Input) {})
		if replans != 0 {
			t.Errorf("planned again %d times", replans)
		}
	}
}

func TestBotsRecoverFromWrongInputs(t *testing.T) {
	w := world(t, airlock)
	for _, wrong := range []gravity.Input{{Respawn: true}, {Flip: true, Steer: gravity.GoLeft}} {
		for _, affected := range gravity.Launchers {
			replans := playWithLag(t, w, func(s *gravity.State, l gravity.Launcher, in *gravity.Input) {
				if l == affected && s.Now >= 2*tick.Second && s.Now < 3*tick.Second {
					*in = wrong
				}
			})
			if replans == 0 {
				t.Errorf("%+v to %v did not leave the route", wrong, affected)
			}
		}
	}
}

func TestABotDoesItsPartForAPartnerWhoStandsStill(t *testing.T) {
	for _, l := range gravity.Launchers {
		w := world(t, airlock)
		bot := solver.NewFollower(w)
		s := w.Start()
		for s.Effects[l].Plates == 0 {
			if s.Now > timeLimit {
				t.Fatalf("%v never went to the plate", l)
			}
			var inputs [2]gravity.Input
			inputs[l] = bot.Input(&s, l)
			w.Advance(&s, inputs)
		}
	}
}

func TestABotSaysWhenThereIsNoRoute(t *testing.T) {
	w := world(t, strings.ReplaceAll(cellar, "::", "##"))
	bot := solver.NewFollower(w)
	s := w.Start()
	for range 10 * tick.Second {
		w.Advance(&s, [2]gravity.Input{bot.Input(&s, gravity.Unity)})
	}
	if !errors.Is(bot.Err(), solver.ErrNoRoute) || bot.Replans() > 1 {
		t.Errorf("%v after %d more plans", bot.Err(), bot.Replans())
	}
}
