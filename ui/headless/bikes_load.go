package headless

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/net/tickloop"
)

const (
	// MaxBikesLoad is the most players in a load run. Each takes three open files.
	MaxBikesLoad = 4000
	// loadBatch is how many players share a goroutine, so that waking them costs little beside the server.
	loadBatch = 25 * bikes.MaxSeats
	// loadWarmUp is the time, once all have joined, for every match to get past its countdown.
	loadWarmUp = 2 * time.Second
)

// BikesLoadResult is how a server stood up to native players.
type BikesLoadResult struct {
	Players int `json:"players"`
	Rooms   int `json:"rooms"` // with a match running at the end
	// OnTime is the share of ticks, from 0 to 1, that ended in all rooms before the next was due.
	OnTime float64 `json:"on_time"`
	// BytesPerSecond is the payload that the server sent to each player.
	BytesPerSecond float64 `json:"bytes_per_second"`
	Corrections    int     `json:"corrections"`
}

// BikesLoad runs a server on network's loopback address with players bots as its clients,
// four to a room and behind conditions, and measures it for duration once all are fighting.
func BikesLoad(ctx context.Context, network link.Network, conditions link.Conditions, players int, duration time.Duration) (BikesLoadResult, error) {
	if players < 1 || players > MaxBikesLoad {
		return BikesLoadResult{}, fmt.Errorf("cannot run %d players; choose from 1 to %d", players, MaxBikesLoad)
	}
	host, err := server.New(server.Config{Seed: 1})
	if err != nil {
		return BikesLoadResult{}, err
	}
	defer host.Close()
	addr, err := host.Listen(network, "127.0.0.1:0")
	if err != nil {
		return BikesLoadResult{}, err
	}
	riders := make([]*bikesRider, players)
	defer leaveAll(riders)
	if err := seatRiders(ctx, client.Config{Network: link.Impair(network, conditions), Addr: addr.String()}, riders); err != nil {
		return BikesLoadResult{}, err
	}

	playing, stop := context.WithCancel(ctx)
	defer stop()
	group, playing := errgroup.WithContext(playing)
	for batch := range slices.Chunk(riders, loadBatch) {
		group.Go(func() error { return rideAll(playing, batch) })
	}
	result := measureLoad(playing, host, duration)
	stop()
	if err := errors.Join(group.Wait(), context.Cause(ctx)); err != nil {
		return BikesLoadResult{}, err
	}
	for _, rider := range riders {
		result.Corrections += rider.session.View().Corrections
	}
	return result, nil
}

// seatRiders connects every one of riders, in rooms of four. Bots fill the last room.
func seatRiders(ctx context.Context, config client.Config, riders []*bikesRider) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(loadBatch)
	for first := 0; first < len(riders); first += bikes.MaxSeats {
		group.Go(func() error {
			config, room := config, riders[first:min(len(riders), first+bikes.MaxSeats)]
			config.Create = &wire.Setup{Settings: wire.Settings{
				Arena: levels.Arenas()[first%len(levels.Arenas())].Name,
				Seats: bikes.MaxSeats, Bots: bikes.MaxSeats - len(room), Rounds: wire.MaxRounds,
			}}
			for i := range room {
				session, err := client.Dial(ctx, config)
				if err != nil {
					return err
				}
				room[i] = newBikesRider(session, bot.Hard, uint64(first+i))
				config.Join = wire.Join{Code: session.View().Room.Code}
			}
			return nil
		})
	}
	return group.Wait()
}

// rideAll plays until ctx ends, and returns an error if a session does first.
func rideAll(ctx context.Context, riders []*bikesRider) (failure error) {
	_ = tickloop.Run(ctx, func(time.Duration) bool {
		for _, rider := range riders {
			rider.tick()
			rider.readyUp()
			if failure = rider.session.View().Err; failure != nil {
				return false
			}
		}
		return true
	})
	return failure
}

func leaveAll(riders []*bikesRider) {
	for _, rider := range riders {
		if rider != nil {
			rider.session.Leave()
		}
	}
}

func measureLoad(ctx context.Context, host *server.Server, duration time.Duration) BikesLoadResult {
	statsAfter := func(wait time.Duration) (server.Stats, time.Time) {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
		return host.Stats(), time.Now()
	}
	before, start := statsAfter(loadWarmUp)
	after, end := statsAfter(duration)
	elapsed := end.Sub(start)
	// Ticks that a stalled loop dropped were never counted, and are late too.
	due := max(after.Ticks-before.Ticks, uint64(elapsed/tick.Interval), 1)
	return BikesLoadResult{
		Players: after.Players, Rooms: after.Matches,
		OnTime:         float64(after.Ticks-before.Ticks-(after.LateTicks-before.LateTicks)) / float64(due),
		BytesPerSecond: float64(after.BytesSent-before.BytesSent) / elapsed.Seconds() / float64(max(1, after.Players)),
	}
}
