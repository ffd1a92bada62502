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
	// playersPerGoroutine is large so that waking the bots costs little beside the server's own work.
	playersPerGoroutine = 25 * bikes.MaxSeats
	// loadWarmUp is the time, once all have joined, for every match to get past its countdown.
	loadWarmUp = 2 * time.Second
)

// BikesLoadResult is how a server performed under a load of native players.
type BikesLoadResult struct {
	Players int `json:"players"`
	Rooms   int `json:"rooms"` // with a match running at the end
	// OnTime is the share of ticks, from 0 to 1, that ended in all rooms before the next was due.
	OnTime float64 `json:"on_time"`
	// BytesPerSecond is the payload that the server sent to each player.
	BytesPerSecond float64 `json:"bytes_per_second"`
	Corrections    int     `json:"corrections"`
}

// BikesLoad runs a server on network's loopback address, with so many bots as its clients, four to a
// room and behind conditions. It measures the server for duration, once all the matches are under way.
func BikesLoad(
	ctx context.Context, network link.Network, conditions link.Conditions, players int, duration time.Duration,
) (BikesLoadResult, error) {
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
	bots := make([]bikesBot, players)
	defer disconnectBots(bots)
	config := client.Config{Network: link.Impair(network, conditions), Addr: addr.String()}
	if err := connectBots(ctx, config, bots); err != nil {
		return BikesLoadResult{}, err
	}

	playCtx, stop := context.WithCancel(ctx)
	defer stop()
	group, playCtx := errgroup.WithContext(playCtx)
	for batch := range slices.Chunk(bots, playersPerGoroutine) {
		group.Go(func() error { return runBots(playCtx, batch) })
	}
	result := measureLoad(playCtx, host, duration)
	stop()
	if err := errors.Join(group.Wait(), context.Cause(ctx)); err != nil {
		return BikesLoadResult{}, err
	}
	for _, b := range bots {
		result.Corrections += b.client.View().Corrections
	}
	return result, nil
}

// connectBots fills in every one of bots, in rooms of four. The server's own bots fill the last room.
func connectBots(ctx context.Context, config client.Config, bots []bikesBot) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(playersPerGoroutine)
	for first := 0; first < len(bots); first += bikes.MaxSeats {
		room := bots[first:min(len(bots), first+bikes.MaxSeats)]
		group.Go(func() error { return connectRoom(ctx, config, room, first) })
	}
	return group.Wait()
}

// connectRoom has the first of bots create a room, and the others join it. The index of that first bot
// among all of them picks the arena and the seeds.
func connectRoom(ctx context.Context, config client.Config, bots []bikesBot, first int) error {
	arenas := levels.Arenas()
	config.Create = &wire.Setup{Settings: wire.Settings{
		Arena: arenas[first%len(arenas)].Name,
		Seats: bikes.MaxSeats,
		Bots:  bikes.MaxSeats - len(bots),
		Wins:  wire.MaxWins,
	}}
	for i := range bots {
		connected, err := client.Dial(ctx, config)
		if err != nil {
			return err
		}
		bots[i] = bikesBot{client: connected, bot: bot.New(bot.Hard, uint64(first+i))}
		config.Join = wire.Join{Code: connected.View().Room.Code}
	}
	return nil
}

// runBots plays until ctx ends, which gives nil, or until a client fails.
func runBots(ctx context.Context, bots []bikesBot) error {
	var clientErr error
	_ = tickloop.Run(ctx, func(time.Duration) bool {
		for _, b := range bots {
			b.tick()
			b.readyUp()
			clientErr = b.client.View().Err
			if clientErr != nil {
				return false
			}
		}
		return true
	})
	return clientErr
}

func disconnectBots(bots []bikesBot) {
	for _, b := range bots {
		if b.client != nil {
			b.client.Leave()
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
	ticks := after.Ticks - before.Ticks
	lateTicks := after.LateTicks - before.LateTicks
	// Ticks that a stalled loop dropped were never counted, and are late too.
	dueTicks := max(ticks, uint64(elapsed/tick.Interval), 1)
	bytesSent := after.BytesSent - before.BytesSent
	return BikesLoadResult{
		Players:        after.Players,
		Rooms:          after.Matches,
		OnTime:         float64(ticks-lateTicks) / float64(dueTicks),
		BytesPerSecond: float64(bytesSent) / elapsed.Seconds() / float64(max(1, after.Players)),
	}
}
