package play

import (
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
)

// gravityFinish is how far the player has got with the result of a level. The zero value is for a new result.
type gravityFinish struct {
	// unsaved is a copy of the view of a complete level, until it has been saved.
	unsaved *model.View
	saved   bool
	// chosen is set once the player has said what comes next.
	chosen bool
	// pending is a host's choice that waits until the guest has the result too.
	pending func()
}

// choose leaves the result by an action, as soon as that costs the partner nothing.
func (g *gravityGame) choose(action func()) {
	g.finish.chosen = true
	g.finish.pending = action
	g.advanceFinish()
}

// advanceFinish saves the result once it is final, and carries out the player's choice once it may.
func (g *gravityGame) advanceFinish() {
	if !g.finish.saved {
		view, state := *g.view, *g.view.State
		view.State = &state
		g.finish.unsaved = &view
	}
	if g.view.Confirmed {
		g.saveResult()
	}
	guestNeedsResult := g.view.Role == model.Hosting && !g.view.PartnerConfirmed && !g.view.PartnerLeft
	if action := g.finish.pending; action != nil && !guestNeedsResult {
		g.finish.pending = nil
		action()
	}
}

// saveResult saves a finish, once. It is also called when an unconfirmed result is left,
// so that a finish is not lost with a partner who never comes back.
func (g *gravityGame) saveResult() {
	if view := g.finish.unsaved; view != nil {
		g.finish.unsaved = nil
		g.finish.saved = true
		g.result.record(g.Console, view)
	}
}

func (g *gravityGame) hostLeft() bool { return g.view.Role == model.Joined && g.view.PartnerLeft }

// goOn leaves a complete level for whatever follows it.
func (g *gravityGame) goOn() {
	switch {
	case g.hostLeft():
		g.finished = true
	case g.view.Level.HasNext && !g.Playtest, g.view.Role == model.Joined:
		g.campaign.Next()
	case g.view.Role == model.Alone:
		g.finished = true
	case g.view.Role == model.Hosting:
		g.pickLevel()
	}
}

func (g *gravityGame) resultHints() []canvas.Hint {
	again := canvas.Hint{Key: g.keys.Label(controls.Respawn), Action: "again"}
	switch {
	case g.hostLeft():
		return []canvas.Hint{{Key: "Enter", Action: "leave"}}
	case g.finish.chosen:
		return []canvas.Hint{{Key: "Waiting", Action: "for your partner"}, menuHint}
	case g.view.Level.HasNext && !g.Playtest:
		return []canvas.Hint{{Key: "Enter", Action: "next level"}, again, menuHint}
	}
	return []canvas.Hint{{Key: "Enter", Action: "done"}, again}
}

// resultNotice returns what the partner is doing while the result shows, or nothing.
func (g *gravityGame) resultNotice() string {
	partner := g.view.Partner().Name
	switch {
	case g.view.PartnerLeft:
		return partner + " left"
	case !g.view.Partner().Present:
		return "No contact with " + partner
	case g.view.GuestRequest == model.RequestNext:
		return partner + " is ready for the next level"
	case g.view.GuestRequest == model.RequestRestart:
		return partner + " wants to play this level again"
	case g.view.GuestRequest == model.RequestSwap:
		return partner + " wants to swap launchers: press " + g.keys.Label(controls.Swap)
	}
	return g.view.Notice
}
