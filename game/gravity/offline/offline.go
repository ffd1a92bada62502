// Package offline is Gravity on one machine: solo, couch and the editor's playtest.
// Both bodies are stepped in one world, with no protocol.
package offline

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/text"
)

// Options sets up a game.
type Options struct {
	Name string
	// Launcher is the body that a solo player steers first.
	Launcher gravity.Launcher
	Level    gravity.Level
	// Start, if set, is where both bodies begin Level, in place of its own starts.
	Start *fixed.Vec
	// After returns the level that follows the one with a name, if there is one.
	After func(name string) (gravity.Level, bool)
}

// Game is a model.Game whose two bodies are both steered from this process.
type Game struct {
	view   model.View
	state  gravity.State
	start  *fixed.Vec
	after  func(name string) (gravity.Level, bool)
	paused bool
}

// New returns a game that is Playing at once, or why the level cannot be played.
func New(options Options) (*Game, error) {
	g := &Game{start: options.Start, after: options.After}
	g.view.Me = options.Launcher
	for l := range g.view.Players {
		g.view.Players[l] = model.Player{Name: text.Name(options.Name), Present: true, Local: true, Ready: true}
	}
	if err := g.load(options.Level); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) load(level gravity.Level) error {
	world, err := gravity.NewWorld(level.Objects)
	if err != nil {
		return err
	}
	_, hasNext := g.after(level.Name)
	g.view.World = world
	g.view.Level = model.InfoOf(level, hasNext)
	g.Restart()
	return nil
}

// View implements model.Game.
func (g *Game) View() *model.View { return &g.view }

// Tick implements model.Game.
func (g *Game) Tick(inputs model.Inputs) {
	if g.paused || g.view.Phase != model.Playing {
		return
	}
	g.view.World.Advance(&g.state, inputs)
	g.view.ExpireTimers()
	for l := range g.view.Players {
		g.view.Players[l].Body = g.state.Bodies[l]
	}
	if g.state.Complete() {
		g.view.Phase = model.Complete
		g.view.Confirmed = true
		g.view.PartnerConfirmed = true
	}
}

// Restart implements model.Game.
func (g *Game) Restart() {
	g.state = g.view.World.Start()
	if g.start != nil {
		for _, l := range gravity.Launchers {
			g.state.Place(l, *g.start)
		}
	}
	g.view.Phase = model.Playing
	g.view.StartAttempt(g.view.World, &g.state)
}

// Next goes on from a complete level to the one after it, if there is one.
func (g *Game) Next() {
	next, found := g.after(g.view.Level.Name)
	if !found || g.view.Phase != model.Complete {
		return
	}
	g.start = nil    // it was a place in the first level
	_ = g.load(next) // the campaign's levels have passed the checks
}

// Swap changes View.Me, which is the body that a solo player steers.
func (g *Game) Swap() { g.view.Me = g.view.Me.Other() }

// Pause stops or resumes the game.
func (g *Game) Pause(paused bool) { g.paused = paused }
