package play

import (
	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/term"
)

// gravityResult is the state of the result screen. The zero value is for a new result.
type gravityResult struct {
	// unsaved is a copy of the view of the complete level, until it has been saved.
	unsaved *model.View
	saved   bool
	// dismissed is set once the player has chosen what comes next.
	dismissed bool
	// pending is that choice, until it is carried out. A host's waits until the guest has the result too.
	pending func()
}

func (g *gravityGame) pressOnResult(event term.Event, action controls.Action) {
	switch {
	case action == controls.Swap && g.view.Role == model.Alone:
		g.campaign.Swap()
	case action == controls.Swap:
		g.dismissResult(g.campaign.Swap)
	case action == controls.Respawn:
		g.dismissResult(g.session.Restart)
	case event.Is(tcell.KeyEnter):
		g.dismissResult(g.continueAfterLevel)
	}
}

// dismissResult calls next, now or as soon as that cannot keep the result from the partner.
func (g *gravityGame) dismissResult(next func()) {
	g.result.dismissed = true
	g.result.pending = next
	g.advanceResult()
}

// advanceResult saves the result once it is final, and carries out a pending choice once the guest has it.
func (g *gravityGame) advanceResult() {
	if !g.result.saved {
		state := *g.view.State
		view := *g.view
		view.State = &state
		g.result.unsaved = &view
	}
	if g.view.Confirmed {
		g.saveResult()
	}
	guestNeedsResult := g.view.Role == model.Hosting && !g.view.PartnerConfirmed && !g.view.PartnerLeft
	if next := g.result.pending; next != nil && !guestNeedsResult {
		g.result.pending = nil
		next()
	}
}

// saveResult saves the result, if there is one and it has not been saved. It is also called when
// an unconfirmed result is left, so that a finish is not lost with a partner who never comes back.
func (g *gravityGame) saveResult() {
	if view := g.result.unsaved; view != nil {
		g.result.unsaved = nil
		g.result.saved = true
		g.records.add(g.Console, view)
	}
}

func (g *gravityGame) hostLeft() bool { return g.view.Role == model.Joined && g.view.PartnerLeft }

func (g *gravityGame) hasNextLevel() bool { return g.view.Level.HasNext && !g.Playtest }

// continueAfterLevel goes from a result to the next level, to a host's waiting room, or out of the game.
func (g *gravityGame) continueAfterLevel() {
	switch {
	case g.hostLeft():
		g.finished = true
	case g.hasNextLevel(), g.view.Role == model.Joined:
		g.campaign.Next()
	case g.view.Role == model.Alone:
		g.finished = true
	case g.view.Role == model.Hosting:
		g.pickSelectedLevel()
	}
}

func (g *gravityGame) drawResult(c canvas.Canvas) {
	_, field, _ := splitFrame(c)
	g.records.draw(field, g.view, g.resultHints())
	if text := g.resultNotice(); text != "" {
		drawTopNotice(field, text, canvas.Yellow)
	}
}

func (g *gravityGame) resultHints() []canvas.Hint {
	again := canvas.Hint{Key: g.keys.Label(controls.Respawn), Action: "again"}
	switch {
	case g.hostLeft():
		return []canvas.Hint{{Key: "Enter", Action: "leave"}}
	case g.result.dismissed:
		return []canvas.Hint{{Key: "Waiting", Action: "for your partner"}, menuHint}
	case g.hasNextLevel():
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
