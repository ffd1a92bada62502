package headless

import (
	"context"
	"errors"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/session"
)

// freePort is where the host of a pair of bots listens.
const freePort = "127.0.0.1:0"

// duelSetup returns a match of one round for two, in an arena so small that hard bots end it within seconds.
func duelSetup() wire.Setup {
	arena := &wire.Arena{
		Name:   "duel",
		Title:  "Duel",
		Width:  bikes.MinWidth,
		Height: bikes.MinHeight,
		Spawns: []bikes.Cell{{Column: 1, Row: 1}, {Column: bikes.MinWidth - 2, Row: bikes.MinHeight - 2}},
	}
	return wire.Setup{Settings: wire.Settings{Seats: 2, Wins: 1, Strength: bot.Hard}, Custom: arena}
}

// playBikesPair plays a match between two hard bots. The first hosts a server or creates a room on one,
// as opener says, and the second joins it from guestNetwork. If either fails, the other is stopped.
func playBikesPair(
	ctx context.Context, opener session.BikesOpener, ownerNetwork, guestNetwork link.Network, seed uint64,
) (owner, guest Report) {
	ownerGame, err := opener.Open(ctx, session.Player{Name: "first", Network: ownerNetwork, Seed: seed})
	if err != nil {
		return bikesOpenFailure(err), Report{}.Ended(err)
	}
	join := session.BikesJoin{Addr: ownerGame.Bound.String()}
	if ownerGame.JoinedAddr != "" {
		join = session.BikesJoin{Addr: ownerGame.JoinedAddr, Join: wire.Join{Code: ownerGame.Client.View().Room.Code}}
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stopOtherIfFailed := func(report Report) Report {
		if !report.OK {
			cancel(errors.New(report.Error))
		}
		return report
	}
	playGuest := func() Report {
		guestGame, err := join.Open(ctx, session.Player{Name: "second", Network: guestNetwork})
		if err != nil {
			return bikesOpenFailure(err)
		}
		return playBikesMatch(ctx, guestGame, bot.New(bot.Hard, seed+1))
	}
	guestDone := make(chan Report)
	go func() { guestDone <- stopOtherIfFailed(playGuest()) }()
	owner = stopOtherIfFailed(playBikesMatch(ctx, ownerGame, bot.New(bot.Hard, seed)))
	return owner, <-guestDone
}

// gravityPair is the open sessions of a host and its guest.
type gravityPair struct{ host, guest *session.Gravity }

// playGravityPair plays a level between two bots, a host and its guest. The two networks may be the same.
func playGravityPair(
	ctx context.Context, hostNetwork, guestNetwork link.Network, level gravity.Level,
) (host, guest Report) {
	pair, err := openGravityPair(ctx, hostNetwork, guestNetwork, level)
	if err != nil {
		return Report{}.Ended(err), Report{}.Ended(err)
	}
	return pair.play(ctx, solver.NewFollower)
}

func openGravityPair(
	ctx context.Context, hostNetwork, guestNetwork link.Network, level gravity.Level,
) (gravityPair, error) {
	hosting := session.GravityHost{Listen: freePort, Level: level}
	host, err := hosting.Open(ctx, session.Player{Name: "host", Network: hostNetwork})
	if err != nil {
		return gravityPair{}, err
	}
	joining := session.GravityJoin{Addr: host.Bound.String()}
	guest, err := joining.Open(ctx, session.Player{Name: "guest", Network: guestNetwork})
	if err != nil {
		host.Close()
		return gravityPair{}, err
	}
	return gravityPair{host: host, guest: guest}, nil
}

// play lets bots play both sessions, and closes them. If the guest fails it stops the host, which
// would otherwise wait for another.
func (p gravityPair) play(ctx context.Context, newFollower followerFactory) (host, guest Report) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	hostDone := make(chan Report)
	go func() { hostDone <- playGravityLevel(ctx, p.host, newFollower) }()
	guest = playGravityLevel(ctx, p.guest, newFollower)
	if !guest.OK {
		cancel(errors.New("the guest failed"))
	}
	return <-hostDone, guest
}
