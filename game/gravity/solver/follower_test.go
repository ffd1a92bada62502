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

const patience = 90 * tick.Second

// playApart has two bots play, each in its own copy of the game. Each hears of the other
// 150 ms late, and one report in ten is lost. meddle may change a bot's input.
func playApart(t *testing.T, w *gravity.World, meddle func(*gravity.State, gravity.Launcher, *gravity.Input)) (replans int) {
	t.Helper()
	const delay = 9
	random := rand.New(rand.NewPCG(5, 6))
	bots := [2]*solver.Follower{solver.NewFollower(w), solver.NewFollower(w)}
	peers := [2]gravity.State{w.Start(), w.Start()}
	var history [][2]gravity.State
	for now := 0; !peers[0].Complete() || !peers[1].Complete(); now++ {
		if now > int(patience) {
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
			meddle(s, l, &in)
			w.Step(s, l, in)
			s.Now++
		}
	}
	return bots[0].Replans() + bots[1].Replans()
}

func TestTwoBotsTakeTurnsUnderLag(t *testing.T) {
	for _, text := range []string{airlock, cellar} {
		if replans := playApart(t, world(t, text), func(*gravity.State, gravity.Launcher, *gravity.Input) {}); replans != 0 {
			t.Errorf("planned again %d times", replans)
		}
	}
}

func TestBotsRecoverFromMishaps(t *testing.T) {
	w := world(t, airlock)
	for _, mishap := range []gravity.Input{{Respawn: true}, {Flip: true, Steer: gravity.GoLeft}} {
		for _, victim := range gravity.Launchers {
			replans := playApart(t, w, func(s *gravity.State, l gravity.Launcher, in *gravity.Input) {
				if l == victim && s.Now >= 2*tick.Second && s.Now < 3*tick.Second {
					*in = mishap
				}
			})
			if replans == 0 {
				t.Errorf("%+v to %v did not leave the route", mishap, victim)
			}
		}
	}
}

func TestABotDoesItsPartForAPartnerWhoStandsStill(t *testing.T) {
	for _, l := range gravity.Launchers {
		w := world(t, airlock)
		bot, s := solver.NewFollower(w), w.Start()
		for s.Effects[l].Plates == 0 {
			if s.Now > patience {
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
	bot, s := solver.NewFollower(w), w.Start()
	for range 10 * tick.Second {
		w.Advance(&s, [2]gravity.Input{bot.Input(&s, gravity.Unity)})
	}
	if !errors.Is(bot.Err(), solver.ErrNoRoute) || bot.Replans() > 1 {
		t.Errorf("%v after %d more plans", bot.Err(), bot.Replans())
	}
}
