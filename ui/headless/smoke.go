package headless

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"sync"
	"time"

	"flipfire/game/bikes/bot"
	"flipfire/levels"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

// Check is the outcome of one part of a smoke run.
type Check struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
	Report
}

// Smoke is the outcome of a smoke run.
type Smoke struct {
	OK     bool    `json:"ok"`
	Error  string  `json:"error,omitempty"` // of the first check that failed
	Checks []Check `json:"checks"`
}

// freePort is where smoke's hosts listen.
const freePort = "127.0.0.1:0"

// SmokeBoth plays a round of Bikes and a level of Gravity at once, each between a host on
// one network and a guest on the other, and checks that the two sides agree.
func SmokeBoth(ctx context.Context, hosts, guests link.Network, seed uint64) Smoke {
	return runChecks(
		check{"bikes", func() Report {
			return bikesDuel(ctx, guests, seed, func(ctx context.Context, first BikesPlayer, invite func(addr, code string)) Report {
				setup := BikesDuel()
				first.Network = hosts
				return BikesHost(ctx, server.Config{Main: &setup, Seed: seed}, freePort, first, func(bound netip.AddrPort) { invite(bound.String(), "") })
			})
		}},
		check{"gravity", func() Report { return agreeOnGravity(GravityPair(ctx, hosts, guests, freePort, levels.Campaign()[0])) }},
	)
}

// SmokeServer plays a round of Bikes between two bots in a private room of the server at addr.
func SmokeServer(ctx context.Context, network link.Network, addr string, seed uint64) Smoke {
	return runChecks(check{"server", func() Report {
		return bikesDuel(ctx, network, seed, func(ctx context.Context, first BikesPlayer, invite func(addr, code string)) Report {
			first.Network, first.Addr, first.Join = network, addr, wire.Join{Create: new(BikesDuel()), Private: true}
			return BikesJoin(ctx, first, func(code string) { invite(addr, code) })
		})
	}})
}

type check struct {
	name string
	run  func() Report
}

func runChecks(checks ...check) Smoke {
	smoke := Smoke{OK: true, Checks: make([]Check, len(checks))}
	var running sync.WaitGroup
	for i, c := range checks {
		running.Go(func() {
			start := time.Now()
			report := c.run()
			smoke.Checks[i] = Check{c.name, time.Since(start).Round(time.Millisecond).Seconds(), report}
		})
	}
	running.Wait()
	for _, c := range smoke.Checks {
		if smoke.OK && !c.OK {
			smoke.OK, smoke.Error = false, c.Name+": "+c.Error
		}
	}
	return smoke
}

// bikesDuel has open play the first bot in a room, to which it invites the second.
func bikesDuel(ctx context.Context, guests link.Network, seed uint64, open func(context.Context, BikesPlayer, func(addr, code string)) Report) Report {
	var (
		second  Report
		playing sync.WaitGroup
	)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	first := open(ctx, BikesPlayer{client.Config{Name: "first"}, bot.Hard, seed}, func(addr, code string) {
		playing.Go(func() {
			config := client.Config{Network: guests, Addr: addr, Name: "second", Join: wire.Join{Code: code}}
			if second = BikesJoin(ctx, BikesPlayer{config, bot.Hard, seed + 1}, nil); !second.OK {
				stop(errors.New(second.Error))
			}
		})
	})
	if !first.OK {
		stop(errors.New(first.Error))
	}
	playing.Wait()
	return agreeOnBikes(first, second)
}

func agreeOnBikes(first, second Report) Report {
	switch {
	case !first.OK:
		return first
	case !second.OK:
	case first.Winner != second.Winner || !maps.Equal(first.Scores, second.Scores):
		return second.Ended(fmt.Errorf("one side saw %s win with %v, and the other %s with %v", first.Winner, first.Scores, second.Winner, second.Scores))
	case second.UDPBlocked:
		return second.Ended(errors.New("the round was played over TCP alone; open the same port for UDP"))
	}
	return second
}

func agreeOnGravity(host, guest Report) Report {
	if !host.OK {
		return host
	}
	outcome := func(r Report) string {
		return fmt.Sprintf("%s with %d objects, %d flips and %d deaths", r.Level, r.Objects, r.Flips, *r.Deaths)
	}
	if guest.OK && outcome(host) != outcome(guest) {
		return guest.Ended(fmt.Errorf("the host finished %s, and the guest %s", outcome(host), outcome(guest)))
	}
	return guest
}
