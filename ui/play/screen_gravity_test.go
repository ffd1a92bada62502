package play_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/offline"
	"flipfire/levels"
	"flipfire/net/gravity/peer"
	"flipfire/ui/play"
)

// corridor returns a level that both bodies finish by running right for some cells.
// It has one gem, out of their reach.
func corridor(title string, cells int) gravity.Level {
	wall := strings.Repeat("#", cells+8) + "\n"
	lane := func(start string) string { return "##" + start + strings.Repeat(" ", cells) + "gg##\n" }
	text := "format: 1\ngame: gravity\ntitle: " + title + "\nhint: Run right.\nmap:\n" +
		wall + lane("PP") + lane("pp") + wall + "##**##\n######\n"
	return must(must(levels.Parse(title+".txt", []byte(text))).Level())
}

// newOffline returns a real game of the first level, which the others follow.
func newOffline(campaign ...gravity.Level) *offline.Game {
	after := func(name string) (gravity.Level, bool) {
		next := 1 + slices.IndexFunc(campaign, func(level gravity.Level) bool { return level.Name == name })
		if next == len(campaign) {
			return gravity.Level{}, false
		}
		return campaign[next], true
	}
	return must(offline.New(offline.Options{Name: "ada", Level: campaign[0], After: after}))
}

func openGravity(t *testing.T, game model.Game, gravityOptions play.GravityOptions, options windowOptions) *window {
	return openWindow(t, options, func(ctx context.Context, c play.Console) error {
		return c.Gravity(ctx, game, gravityOptions)
	})
}

// fakeGame is a game of Gravity in which nothing happens unless the test changes its view.
// It has the methods of a host, and records what the screens ask of it.
type fakeGame struct {
	view        model.View
	joinRequest *peer.JoinRequest

	calls  []string
	inputs []gravity.Input // those of the player's own launcher, one for each tick

	betweenTicks chan func()
}

// newFakeGame returns a game in which ada, as Unity, is playing a level with bob.
func newFakeGame(role model.Role) *fakeGame {
	g := &fakeGame{view: *newOffline(corridor("Corridor", 40)).View(), betweenTicks: make(chan func())}
	g.view.Role = role
	*g.view.Partner() = model.Player{Name: "bob", Present: true, Body: g.view.Partner().Body}
	return g
}

// openFakeGame returns a window of 80x24 on a new fakeGame.
func openFakeGame(t *testing.T, role model.Role) (*window, *fakeGame) {
	g := newFakeGame(role)
	return openGravity(t, g, play.GravityOptions{Levels: play.Campaign()}, windowOptions{}), g
}

// do runs action on the goroutine of the game, in its next tick.
func (g *fakeGame) do(action func()) {
	done := make(chan struct{})
	g.betweenTicks <- func() {
		action()
		close(done)
	}
	<-done
}

// change applies changes to the view in one tick, and lets them be drawn.
func (g *fakeGame) change(changes ...func(*model.View)) {
	g.do(func() {
		for _, change := range changes {
			change(&g.view)
		}
	})
	time.Sleep(frameTime)
}

// toRoom, toNewAttempt, toPause, toPlay and toResult are the changes that lead to each screen.
func toRoom(v *model.View) {
	v.EndAttempt()
	v.Phase = model.Waiting
	v.Self().Ready = false
}

func toNewAttempt(v *model.View) {
	fresh := newOffline(corridor("Corridor", 40)).View()
	v.StartAttempt(fresh.World, fresh.State)
	v.Phase = model.Playing
}

func toPause(v *model.View) { v.Phase = model.Lost }

func toPlay(v *model.View) { v.Phase = model.Playing }

func toResult(v *model.View) {
	v.Phase = model.Complete
	v.Confirmed = true
	v.PartnerConfirmed = true
}

// expectCalls fails unless these are the calls since the last time.
func (g *fakeGame) expectCalls(t *testing.T, want ...string) {
	t.Helper()
	var calls []string
	g.do(func() {
		calls = g.calls
		g.calls = nil
	})
	if !slices.Equal(calls, want) {
		t.Fatalf("the game got the calls %q, want %q", calls, want)
	}
}

// expectFlips fails unless this many flips were given since the last time.
func (g *fakeGame) expectFlips(t *testing.T, want int) {
	t.Helper()
	flips := 0
	g.do(func() {
		for _, input := range g.inputs {
			if input.Flip {
				flips++
			}
		}
		g.inputs = nil
	})
	if flips != want {
		t.Fatalf("the game got %d flips, want %d", flips, want)
	}
}

// expectSteering fails unless the latest input runs, or does not.
func (g *fakeGame) expectSteering(t *testing.T, want bool) {
	t.Helper()
	var steering bool
	g.do(func() { steering = g.inputs[len(g.inputs)-1].Steer != 0 })
	if steering != want {
		t.Fatalf("steering is %v, want %v", steering, want)
	}
}

func (g *fakeGame) record(call string) { g.calls = append(g.calls, call) }

func (g *fakeGame) Tick(inputs model.Inputs) {
	g.inputs = append(g.inputs, inputs[g.view.Me])
	select {
	case action := <-g.betweenTicks:
		action()
	default:
	}
}

func (g *fakeGame) View() *model.View   { return &g.view }
func (g *fakeGame) Restart()            { g.record("Restart") }
func (g *fakeGame) Swap()               { g.record("Swap") }
func (g *fakeGame) Next()               { g.record("Next") }
func (g *fakeGame) SetReady(ready bool) { g.view.Self().Ready = ready }
func (*fakeGame) Traffic() peer.Traffic { return peer.Traffic{} }
func (*fakeGame) Close() error          { return nil }

func (g *fakeGame) Pick(level gravity.Level) error {
	g.record("Pick " + level.Title)
	toRoom(&g.view)
	g.view.Level = model.InfoOf(level, false)
	return nil
}

func (g *fakeGame) JoinRequest() (peer.JoinRequest, bool) {
	if g.joinRequest == nil {
		return peer.JoinRequest{}, false
	}
	return *g.joinRequest, true
}

func (g *fakeGame) Answer(id peer.RequestID, admit bool) {
	g.record(fmt.Sprint("Answer ", id, " ", admit))
}
