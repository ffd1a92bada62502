package play

import (
	"context"
	"errors"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/offline"
	"flipfire/game/tick"
	"flipfire/net/gravity/peer"
	"flipfire/ui/controls"
)

// GravityOptions says how a game of Gravity is presented.
type GravityOptions struct {
	// Couch splits the keyboard between two players.
	Couch bool
	// Invitation and Levels are for a host's waiting room.
	Invitation func() []string
	Levels     []LevelChoice
}

// errFinished ends the loop of a game that has nothing more to play.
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
	if saveErr := g.records.waitForSaves(); saveErr != nil {
		return errors.Join(saveErr, err)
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

// gravityGame is the screens of one session of Gravity. It implements game.
type gravityGame struct {
	Console
	GravityOptions
	session model.Game
	// Each of these is the session, or nil if it is not of that kind.
	campaign campaignGame
	offline  *offline.Game
	peer     peer.Peer
	host     hostedGame
	view     *model.View

	keys controls.Bindings
	// pads[0] steers the launcher view.Me. On a couch, the arrow keys steer the other through pads[1].
	pads  [2]controls.Pad
	guard keyGuard

	last         sessionState // as followSession last saw it
	ticksInPhase tick.Count
	finished     bool // the player has dismissed the last result

	picker  levelPicker
	field   gravityField
	hints   hintCache
	result  gravityResult
	records gravityRecords
}

func newGravityGame(c Console, session model.Game, options GravityOptions) *gravityGame {
	g := &gravityGame{Console: c, GravityOptions: options, session: session, view: session.View(), keys: c.Keys()}
	g.campaign, _ = session.(campaignGame)
	g.offline, _ = session.(*offline.Game)
	g.peer, _ = session.(peer.Peer)
	g.host, _ = session.(hostedGame)
	g.last.screen = g.screen()
	return g
}

func (g *gravityGame) tick() (moving bool, err error) {
	g.session.Tick(g.takeInputs())
	g.releaseTapsOfDeadBodies()
	g.ticksInPhase++
	g.guard.tick()
	g.followSession()
	switch g.screen() {
	case gravityRoomScreen:
		g.pollLevelFiles()
	case gravityPlayScreen:
		g.releaseTapsAfterLongPause()
	case gravityResultScreen:
		g.advanceResult()
		g.followSession()
	}
	if g.finished {
		return false, errFinished
	}
	moving = g.view.Phase == model.Playing || g.view.Phase == model.Receiving || g.ticksInPhase < tick.Second
	return moving, g.view.Err
}

func (g *gravityGame) pause(paused bool) {
	g.releaseKeys()
	if g.offline != nil {
		g.offline.Pause(paused)
	}
}
