package headless

import (
	"context"
	"errors"
	"fmt"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/game/gravity/solver"
	"flipfire/game/tick"
	"flipfire/net/gravity/peer"
	"flipfire/net/tickloop"
	"flipfire/ui/session"
)

// How long a Gravity bot waits.
const (
	confirmTimeout     = 2 * tick.Second  // for its partner to learn that the level is complete
	noRouteTimeout     = 10 * tick.Second // with no route, for its partner to open one
	lostPartnerTimeout = 60 * tick.Second // for a lost partner to come back
)

// PlayGravity opens a session, lets a bot steer its local players until the level is complete, and
// closes it. The end of ctx is a failure, except opposite an original client, where the player stands
// still until ctx times out.
func PlayGravity(ctx context.Context, opener session.GravityOpener, player session.Player) Report {
	game, err := opener.Open(ctx, player)
	if err != nil {
		return Report{Completed: new(false)}.Ended(err)
	}
	return playGravityLevel(ctx, game, solver.NewFollower)
}

// followerFactory returns what steers a bot through a world. It is called for each attempt at a level.
type followerFactory func(*gravity.World) *solver.Follower

// playGravityLevel lets a bot play one level, and then closes the session.
func playGravityLevel(ctx context.Context, game *session.Gravity, newFollower followerFactory) Report {
	defer game.Close()
	bot := gravityBot{game: game.Game, newFollower: newFollower}
	err := tickloop.Run(ctx, func(time.Duration) bool { return bot.tick() })
	view := game.Game.View()
	timedOut := errors.Is(ctx.Err(), context.DeadlineExceeded)
	switch {
	case err == nil:
		err = bot.err
	case view.Phase == model.Complete, view.Role == model.Classic && timedOut:
		err = nil
	case timedOut:
		err = fmt.Errorf("time ran out before the level was complete (%v)", view.Phase)
	default:
		err = fmt.Errorf("stopped before the level was complete (%v): %w", view.Phase, err)
	}
	return gravityReport(game.Game).Ended(err)
}

// gravityBot steers the local players of a game along a route from the solver.
type gravityBot struct {
	game        model.Game
	newFollower followerFactory

	follower          *solver.Follower
	attempt           int // that follower is for
	phase             model.Phase
	ticksInPhase      tick.Count
	ticksWithoutRoute tick.Count
	err               error // why the bot gave up
}

// tick plays one tick, and reports whether to go on.
func (b *gravityBot) tick() bool {
	if p, isPeer := b.game.(peer.Peer); isPeer {
		p.SetReady(true)
	}
	view := b.game.View()
	b.game.Tick(b.inputs(view))
	b.answerJoinRequest(view)

	b.ticksInPhase++
	if view.Phase != b.phase {
		b.phase = view.Phase
		b.ticksInPhase = 0
	}
	if view.Phase == model.Complete {
		partnerNeedsResult := view.Partner().Present && !view.PartnerConfirmed
		return partnerNeedsResult && b.ticksInPhase < confirmTimeout
	}
	b.err = b.failure(view)
	return b.err == nil
}

// answerJoinRequest gives the partner's seat to a newcomer only if the partner has said goodbye.
// One who is merely silent may come back.
func (b *gravityBot) answerJoinRequest(view *model.View) {
	host, isHost := b.game.(*peer.Host)
	if !isHost {
		return
	}
	if request, waiting := host.JoinRequest(); waiting {
		host.Answer(request.ID, view.PartnerLeft)
	}
}

// failure returns why the level cannot be completed, or nil while it still may be.
func (b *gravityBot) failure(view *model.View) error {
	switch {
	case view.Phase == model.Ended:
		return view.Err
	case view.Phase == model.Lost && view.Role != model.Classic && b.ticksInPhase > lostPartnerTimeout:
		return errors.New("the partner was lost and did not come back")
	case b.ticksWithoutRoute > noRouteTimeout:
		return b.follower.Err()
	case b.ticksWithoutRoute > 0 && view.Role == model.Alone: // there is no partner to open a route
		return b.follower.Err()
	default:
		return nil
	}
}

func (b *gravityBot) inputs(view *model.View) model.Inputs {
	var inputs model.Inputs
	if view.Phase != model.Playing || view.Role == model.Classic {
		return inputs
	}
	if view.Attempt != b.attempt {
		b.attempt = view.Attempt
		b.follower = b.newFollower(view.World)
	}
	for _, launcher := range gravity.Launchers {
		if view.Players[launcher].Local {
			inputs[launcher] = b.follower.Input(view.State, launcher)
		}
	}
	if b.follower.Err() == nil {
		b.ticksWithoutRoute = 0
	} else {
		b.ticksWithoutRoute++
	}
	return inputs
}

// trafficCounter is a game that has a socket.
type trafficCounter interface{ Traffic() peer.Traffic }

func gravityReport(game model.Game) Report {
	view := game.View()
	detail := GravityDetail{Phase: view.Phase.String(), Seconds: view.Time().Round(time.Millisecond).Seconds()}
	if counter, ok := game.(trafficCounter); ok {
		traffic := counter.Traffic()
		detail.BytesSent = traffic.Sent
		detail.BytesReceived = traffic.Received
		detail.DroppedPackets = traffic.Dropped
	}
	if view.Role != model.Alone {
		detail.Launcher = view.Me.String()
		detail.Partner = view.Partner().Name
	}
	if view.State != nil {
		detail.Flips = view.State.Flips
		detail.Objects = len(view.World.Objects())
	}
	detail.Gems, _ = view.Gems()
	return Report{
		Level:         view.Level.Name,
		Completed:     new(view.Phase == model.Complete),
		Deaths:        new(view.Deaths()),
		GravityDetail: &detail,
	}
}
