package play

import (
	"fmt"

	"flipfire/game/gravity/model"
)

func (g *gravityGame) choices() (choices []menuEntry) {
	if request, waiting := g.joinRequest(); waiting {
		choices = request.choices()
	}
	if g.screen() == gravityRoomScreen || g.view.Role == model.Classic {
		return choices
	}
	choices = append(choices, menuEntry{"Restart the level", g.onlyInThisAttempt(g.session.Restart)})
	if g.view.Role == model.Hosting {
		choices = append(choices, menuEntry{"Choose a level", g.onlyInThisAttempt(g.pickSelectedLevel)})
	}
	if g.Couch {
		choices = append(choices, menuEntry{"Swap launchers", g.swapCouchLaunchers})
	}
	return choices
}

// onlyInThisAttempt wraps a menu entry's action, to do nothing if the attempt ends while the menu is open.
func (g *gravityGame) onlyInThisAttempt(action func()) func() {
	attempt := g.view.Attempt
	return func() {
		if g.view.Attempt == attempt && g.screen() != gravityRoomScreen {
			action()
		}
	}
}

func (g *gravityGame) swapCouchLaunchers() {
	g.campaign.Swap()
	g.hints = hintCache{} // they name the launchers
}

// joinRequest returns the request that the host is to answer next, if there is one.
func (g *gravityGame) joinRequest() (joinRequest, bool) {
	if g.host == nil {
		return joinRequest{}, false
	}
	request, waiting := g.host.JoinRequest()
	if !waiting {
		return joinRequest{}, false
	}
	question := fmt.Sprintf("%s (%s) wants to join", request.Name, request.Addr)
	if request.Untrusted {
		question += " from outside your network"
	}
	if g.screen() != gravityRoomScreen {
		question += " and take your partner's place"
	}
	answer := func(admit bool) { g.host.Answer(request.ID, admit) }
	return joinRequest{name: request.Name, question: question + ".", answer: answer}, true
}
