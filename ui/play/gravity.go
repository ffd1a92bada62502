package play

import (
	"context"
	"errors"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/offline"
	"flipfire/game/tick"
	"flipfire/net/gravity/peer"
	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/term"
)

// GravityOptions says how a game of Gravity is presented.
type GravityOptions struct {
	// Couch splits the keyboard between two players.
	Couch bool
	// Invitation and Levels are for a host's waiting room.
	Invitation func() []string
	Levels     []LevelChoice
}

const (
	// startGuard is how long the keys of menus do nothing in a new level. It outlasts the delay before a held key repeats.
	startGuard = tick.Second * 3 / 4
	// tapMemory is how long a tap goes on steering through a pause. After a longer one it would be a surprise.
	tapMemory = 2 * tick.Second
)

// errFinished ends a game that has nothing more to play.
var errFinished = errors.New("finished")

// Gravity plays a session until the player leaves or the levels run out, which gives nil.
// It also fails if a result could not be saved.
func (c Console) Gravity(ctx context.Context, session model.Game, options GravityOptions) error {
	g := newGravityGame(c, session, options)
	err := c.run(ctx, g)
	if errors.Is(err, errFinished) {
		err = nil
	}
	g.saveResult()
	if unsaved := g.result.wait(); unsaved != nil {
		return errors.Join(unsaved, err)
	}
	return err
}

// campaignGame is a game that has a result screen: any but one opposite an original client.
type campaignGame interface {
	Swap()
	Next()
}

// hostedGame is the part of a peer.Host that a guest lacks.
type hostedGame interface {
	Pick(gravity.Level) error
	JoinRequest() (peer.JoinRequest, bool)
	Answer(id peer.RequestID, admit bool)
}

func newGravityGame(c Console, session model.Game, options GravityOptions) *gravityGame {
	g := &gravityGame{Console: c, GravityOptions: options, session: session, view: session.View(), keys: c.Keys()}
	g.campaign, _ = session.(campaignGame)
	g.offline, _ = session.(*offline.Game)
	g.peer, _ = session.(peer.Peer)
	g.host, _ = session.(hostedGame)
	g.wasInRoom = g.inRoom()
	return g
}

type gravityGame struct {
	Console
	GravityOptions
	session model.Game
	// Each of these is the session, or nil if it is not of that kind.
	campaign campaignGame
	offline  *offline.Game
	peer     peer.Peer
	host     hostedGame

	view *model.View
	keys controls.Bindings
	// pads holds the player's own, and then on a couch that of the arrow keys.
	pads [2]controls.Pad

	field  gravityField
	hints  hintLine
	room   gravityRoom
	result gravityResult
	finish gravityFinish
	guard  keyGuard

	phase     model.Phase
	attempt   int
	wasInRoom bool
	inPhase   tick.Count
	finished  bool
}

func (g *gravityGame) inRoom() bool {
	return g.view.Phase == model.Waiting || g.view.Phase == model.Receiving || g.view.World == nil
}

func (g *gravityGame) inLevel() bool {
	return !g.inRoom() && (g.view.Phase == model.Playing || g.view.Phase == model.Lost)
}

func (g *gravityGame) press(event term.Event) bool {
	g.notePhase() // the menu may have changed the game
	action, isArrow := g.keys.Find(event.Stroke)
	switch {
	case event.LostKeys:
		g.letGo()
	case event.Stroke.Release:
		g.steer(event.Stroke, action, isArrow)
	case g.inLevel():
		if !g.isMenuKey(event) || !g.guard.blocks() {
			g.steer(event.Stroke, action, isArrow)
		}
	case event.Key == nil, g.view.Phase == model.Ended, g.view.AwaitingPermission, g.campaign == nil:
	case (isArrow || action == controls.Swap || action == controls.Respawn) && g.guard.blocks():
	case g.inRoom() && action == controls.Swap:
		g.campaign.Swap()
	case g.inRoom():
		g.pressInRoom(event)
	case action == controls.Swap && g.view.Role == model.Alone:
		g.campaign.Swap()
	case action == controls.Swap:
		g.choose(g.campaign.Swap)
	case action == controls.Respawn:
		g.choose(g.session.Restart)
	case event.Is(tcell.KeyEnter):
		g.choose(g.goOn)
	}
	return false
}

// isMenuKey reports whether a key that flips in play also has a use on the screen before it.
func (g *gravityGame) isMenuKey(event term.Event) bool {
	return event.Is(tcell.KeyEnter) || event.Is(tcell.KeyUp) && g.view.Role == model.Hosting
}

func (g *gravityGame) steer(stroke term.Stroke, action controls.Action, isArrow bool) {
	if stroke.Name == "" {
		return
	}
	own, other := &g.pads[0], &g.pads[1]
	if g.Couch && isArrow {
		own, other = other, own
	}
	own.Releases = g.ReportsReleases()
	own.Stroke(stroke, action)
	other.Interrupt()
	switch me := g.view.Me; {
	case stroke.Release:
	case action == controls.Mark:
		g.view.PlaceMark(me, g.view.Players[me].Body.Pos)
	case action == controls.Signal:
		g.view.ToggleSignal(me)
	case action == controls.Swap && g.view.Role == model.Alone && !g.Couch:
		g.campaign.Swap()
		g.letGo()
	}
}

func (g *gravityGame) letGo() {
	g.pads[0].Clear()
	g.pads[1].Clear()
}

func (g *gravityGame) tick() (bool, error) {
	var inputs model.Inputs
	me := g.view.Me
	inputs[me], inputs[me.Other()] = g.pads[0].Gravity(), g.pads[1].Gravity()
	g.session.Tick(inputs)
	g.view = g.session.View()
	for i, l := range [...]gravity.Launcher{me, me.Other()} {
		if g.view.Players[l].Body.Dead > 0 && !g.pads[i].Releases {
			g.pads[i].Clear() // or the tap that ran into a spike would do so again
		}
	}
	g.inPhase++
	g.guard.tick()
	g.notePhase()
	switch {
	case g.inRoom():
		g.pollRoom()
	case g.view.Phase == model.Complete:
		g.advanceFinish()
		g.notePhase()
	case g.view.Phase == model.Lost && g.inPhase == tapMemory && !g.ReportsReleases():
		g.letGo()
	}
	if g.finished {
		return false, errFinished
	}
	return g.view.Phase == model.Playing || g.view.Phase == model.Receiving || g.inPhase < tick.Second, g.view.Err
}

// notePhase brings the view up to date, and prepares the screen if that has changed.
func (g *gravityGame) notePhase() {
	g.view = g.session.View()
	if g.view.Phase == g.phase && g.view.Attempt == g.attempt {
		return
	}
	newAttempt := g.view.Attempt != g.attempt
	wasInRoom := g.wasInRoom
	g.phase = g.view.Phase
	g.attempt = g.view.Attempt
	g.wasInRoom = g.inRoom()
	g.inPhase = 0
	if g.inLevel() && !newAttempt || g.inRoom() && wasInRoom {
		return // the same screen: a pause, or a level on its way
	}
	if newAttempt {
		g.field = gravityField{}
	}
	g.hints = hintLine{}
	g.room.menu = nil
	g.saveResult()
	g.finish = gravityFinish{}
	g.letGo()
	if g.inLevel() {
		g.guard.start(startGuard)
	} else {
		g.guard.start(resultGuard)
	}
	if g.phase == model.Complete {
		g.result.reset()
	}
}

func (g *gravityGame) pause(paused bool) {
	g.letGo()
	if g.offline != nil {
		g.offline.Pause(paused)
	}
}

// joinRequest returns what the player has been asked, if anything.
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
	if !g.inRoom() {
		question += " and take your partner's place"
	}
	answer := func(admit bool) { g.host.Answer(request.ID, admit) }
	return joinRequest{name: request.Name, question: question + ".", answer: answer}, true
}

// inThisAttempt returns action as a menu entry that does nothing if the game has moved on behind the menu.
func (g *gravityGame) inThisAttempt(action func()) func() {
	attempt := g.view.Attempt
	return func() {
		if g.view.Attempt == attempt && !g.inRoom() {
			action()
		}
	}
}

func (g *gravityGame) choices() (choices []choice) {
	if request, asked := g.joinRequest(); asked {
		choices = request.choices()
	}
	if g.inRoom() || g.view.Role == model.Classic {
		return choices
	}
	choices = append(choices, choice{"Restart the level", g.inThisAttempt(g.session.Restart)})
	if g.view.Role == model.Hosting {
		choices = append(choices, choice{"Choose a level", g.inThisAttempt(g.pickLevel)})
	}
	if g.Couch {
		choices = append(choices, choice{"Swap launchers", func() { g.campaign.Swap(); g.hints = hintLine{} }})
	}
	return choices
}

func (g *gravityGame) draw(c canvas.Canvas) {
	g.notePhase()
	hud, field, hints := layout(c)
	if g.inRoom() {
		g.drawRoom(c)
	} else {
		g.field.draw(field, g.view, g.Couch, g.Store.ReducedMotion)
		drawGravityHUD(hud, g.view)
		drawGravityNotices(field, g.view, g.inPhase)
		g.hints.draw(hints, g.ReportsReleases(), g.playHints)
	}
	if g.view.Phase == model.Complete {
		g.result.draw(field, g.view, g.resultHints())
		if text := g.resultNotice(); text != "" {
			notices(field, text, canvas.Yellow)
		}
	}
	if request, asked := g.joinRequest(); asked {
		request.draw(c.Rows(0, c.Height-1))
	}
}
