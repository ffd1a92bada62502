package peer

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/text"
	"flipfire/levels"
)

// local is a game whose two bodies are steered from one keyboard.
type local struct {
	base
	start  *fixed.Vec
	state  gravity.State
	paused bool
}

// NewLocal returns a game for solo, couch or a playtest, which is Playing at once.
// Its Swap changes only View.Me: the body that a solo player steers.
func NewLocal(o Options) (Game, error) {
	g := &local{start: o.Start}
	g.view.Me = o.Launcher
	for l := range g.view.Players {
		g.view.Players[l] = Player{Name: text.Name(o.Name), Present: true, Local: true, Ready: true}
	}
	if err := g.Pick(o.levelOrFirst()); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *local) Tick(inputs Inputs) {
	if g.paused || g.view.Phase != Playing {
		return
	}
	g.view.World.Advance(&g.state, inputs)
	g.age()
	for l := range g.view.Players {
		g.view.Players[l].Body = g.state.Bodies[l]
	}
	if g.state.Complete() {
		g.view.Phase = Complete
		g.view.Confirmed = true
		g.view.PartnerConfirmed = true
	}
}

func (g *local) Pick(level gravity.Level) error {
	world, err := gravity.NewWorld(level.Objects)
	if err != nil {
		return err
	}
	if g.view.World != nil {
		g.start = nil // it was a place in the first level
	}
	g.view.World, g.view.Level = world, headingOf(level)
	g.Restart()
	return nil
}

func (g *local) Restart() {
	g.state, g.view.Phase = g.view.World.Start(), Playing
	if g.start != nil {
		for _, l := range gravity.Launchers {
			g.state.Place(l, *g.start)
		}
	}
	g.show(g.view.World, &g.state)
}

func (g *local) Next() {
	if next, ok := levels.After(g.view.Level.Name); ok && g.view.Phase == Complete {
		_ = g.Pick(next) // shipped levels have passed the checks
	}
}

func (g *local) Swap()             { g.view.Me = g.view.Me.Other() }
func (g *local) Pause(paused bool) { g.paused = paused }
