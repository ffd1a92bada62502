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
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

// How long a Gravity bot waits.
const (
	confirmPatience = 2 * tick.Second  // for its partner to learn that the level is complete
	routePatience   = 10 * tick.Second // with no route, for its partner to open one
	partnerPatience = 60 * tick.Second // for a lost partner to come back
)

// Gravity lets a bot steer the local players of any game until the level is complete, and
// then closes the game. The end of ctx is a failure, except opposite an original client,
// where the player stands still until then.
func Gravity(ctx context.Context, game model.Game) Report {
	return playGravity(ctx, game, solver.NewFollower)
}

// GravityPair plays a level between two bots, a host at addr and a guest who joins it.
// The two networks may be the same.
func GravityPair(ctx context.Context, hosts, guests link.Network, addr string, level gravity.Level) (host, guest Report) {
	hostGame, guestGame, err := pairUp(ctx, hosts, guests, addr, level)
	if err != nil {
		return host.Ended(err), guest.Ended(err)
	}
	return playPair(ctx, hostGame, guestGame, solver.NewFollower)
}

func pairUp(ctx context.Context, hosts, guests link.Network, addr string, level gravity.Level) (host, guest peer.Peer, err error) {
	host, bound, err := peer.Listen(hosts, addr, peer.Options{Name: "host", Level: level})
	if err != nil {
		return nil, nil, err
	}
	if guest, err = peer.Join(ctx, guests, bound.String(), peer.Options{Name: "guest"}); err != nil {
		return nil, nil, errors.Join(err, host.Close())
	}
	return host, guest, nil
}

// playPair stops the host when the guest fails, since it would wait for another.
func playPair(ctx context.Context, hostGame, guestGame peer.Peer, follow planner) (host, guest Report) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	hostDone := make(chan Report)
	go func() { hostDone <- playGravity(ctx, hostGame, follow) }()
	if guest = playGravity(ctx, guestGame, follow); !guest.OK {
		stop(errors.New("the guest failed"))
	}
	return <-hostDone, guest
}

// connectedGame is a game that has a socket.
type connectedGame interface {
	Traffic() peer.Traffic
	Close() error
}

// planner gives a bot the follower for a world.
type planner func(*gravity.World) *solver.Follower

func playGravity(ctx context.Context, game model.Game, follow planner) Report {
	if connected, is := game.(connectedGame); is {
		defer connected.Close()
	}
	bot := gravityBot{game: game, follow: follow}
	err := tickloop.Run(ctx, func(time.Duration) bool { return bot.tick() })
	view, timedOut := game.View(), errors.Is(ctx.Err(), context.DeadlineExceeded)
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
	return gravityReport(game).Ended(err)
}

type gravityBot struct {
	game     model.Game
	follow   planner
	follower *solver.Follower
	attempt  int
	phase    model.Phase
	inPhase  tick.Count
	stuck    tick.Count // for how long there has been no route
	err      error
}

// tick reports whether to go on.
func (b *gravityBot) tick() bool {
	if p, isPeer := b.game.(peer.Peer); isPeer {
		p.SetReady(true)
	}
	b.game.Tick(b.inputs(b.game.View()))
	view := b.game.View()
	if host, isHost := b.game.(*peer.Host); isHost {
		if request, waiting := host.JoinRequest(); waiting {
			host.Answer(request.ID, view.PartnerLeft) // a partner who is only silent may come back
		}
	}
	if b.inPhase++; view.Phase != b.phase {
		b.phase, b.inPhase = view.Phase, 0
	}
	switch {
	case view.Phase == model.Complete:
		return !view.PartnerConfirmed && view.Players[view.Me.Other()].Present && b.inPhase < confirmPatience
	case view.Phase == model.Ended:
		b.err = view.Err
	case view.Phase == model.Lost && view.Role != model.Classic && b.inPhase > partnerPatience:
		b.err = errors.New("the partner was lost and did not come back")
	case b.stuck > routePatience || b.stuck > 0 && view.Role == model.Alone:
		b.err = b.follower.Err()
	}
	return b.err == nil
}

func (b *gravityBot) inputs(view *model.View) (inputs model.Inputs) {
	if view.Phase != model.Playing || view.Role == model.Classic {
		return inputs
	}
	if view.Attempt != b.attempt {
		b.attempt, b.follower = view.Attempt, b.follow(view.World)
	}
	for _, l := range gravity.Launchers {
		if view.Players[l].Local {
			inputs[l] = b.follower.Input(view.State, l)
		}
	}
	if b.stuck++; b.follower.Err() == nil {
		b.stuck = 0
	}
	return inputs
}

// GravityDetail is the part of a Report that only Gravity has.
type GravityDetail struct {
	Launcher string  `json:"launcher,omitempty"` // of a peer
	Partner  string  `json:"partner,omitempty"`
	Phase    string  `json:"phase"`
	Seconds  float64 `json:"seconds"` // of play
	Flips    uint32  `json:"flips"`
	Gems     int     `json:"gems"`
	Objects  int     `json:"objects"`

	BytesSent      int64 `json:"bytes_sent"`
	BytesReceived  int64 `json:"bytes_received"`
	DroppedPackets int64 `json:"dropped"`
}

func gravityReport(game model.Game) Report {
	view := game.View()
	detail := GravityDetail{Phase: view.Phase.String(), Seconds: view.Time().Round(time.Millisecond).Seconds()}
	if connected, is := game.(connectedGame); is {
		traffic := connected.Traffic()
		detail.BytesSent = traffic.Sent
		detail.BytesReceived = traffic.Received
		detail.DroppedPackets = traffic.Dropped
	}
	if view.Role != model.Alone {
		detail.Launcher, detail.Partner = view.Me.String(), view.Players[view.Me.Other()].Name
	}
	if view.State != nil {
		detail.Flips, detail.Objects = view.State.Flips, len(view.World.Objects())
	}
	detail.Gems, _ = view.Gems()
	return Report{
		Level: view.Level.Name, Completed: new(view.Phase == model.Complete), Deaths: new(view.Deaths()),
		GravityDetail: &detail,
	}
}
