package headless

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"flipfire/levels"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
	"flipfire/ui/session"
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

// SmokeBoth plays a round of Bikes and a level of Gravity at once, each between a host on
// one network and a guest on the other, and checks that the two sides agree.
func SmokeBoth(ctx context.Context, hostNetwork, guestNetwork link.Network, seed uint64) Smoke {
	return runChecks(
		checkSpec{name: "bikes", run: func() Report {
			opener := session.BikesHost{Setup: duelSetup(), Listen: freePort}
			return compareBikesReports(playBikesPair(ctx, opener, hostNetwork, guestNetwork, seed))
		}},
		checkSpec{name: "gravity", run: func() Report {
			return compareGravityReports(playGravityPair(ctx, hostNetwork, guestNetwork, levels.Campaign()[0]))
		}},
	)
}

// SmokeServer plays a round of Bikes between two bots in a private room of the server at addr.
func SmokeServer(ctx context.Context, network link.Network, addr string, seed uint64) Smoke {
	return runChecks(checkSpec{name: "server", run: func() Report {
		opener := session.BikesJoin{Addr: addr, Join: wire.Join{Create: new(duelSetup()), Private: true}}
		return compareBikesReports(playBikesPair(ctx, opener, network, network, seed))
	}})
}

// checkSpec is a Check that has yet to run.
type checkSpec struct {
	name string
	run  func() Report
}

// runChecks runs all of specs at the same time.
func runChecks(specs ...checkSpec) Smoke {
	checks := make([]Check, len(specs))
	var running sync.WaitGroup
	for i, spec := range specs {
		running.Go(func() {
			start := time.Now()
			report := spec.run()
			elapsed := time.Since(start).Round(time.Millisecond)
			checks[i] = Check{Name: spec.name, Seconds: elapsed.Seconds(), Report: report}
		})
	}
	running.Wait()
	for _, check := range checks {
		if !check.OK {
			return Smoke{Error: check.Name + ": " + check.Error, Checks: checks}
		}
	}
	return Smoke{OK: true, Checks: checks}
}

// compareBikesReports returns the first of two reports that failed, or else the guest's. That fails
// too if the two disagree, or if UDP did not work.
func compareBikesReports(owner, guest Report) Report {
	switch {
	case !owner.OK:
		return owner
	case !guest.OK:
		return guest
	case owner.Winner != guest.Winner || !maps.Equal(owner.Scores, guest.Scores):
		return guest.Ended(fmt.Errorf("one side saw %s win with %v, and the other %s with %v",
			owner.Winner, owner.Scores, guest.Winner, guest.Scores))
	case guest.UDPBlocked:
		return guest.Ended(errors.New("the round was played over TCP alone; open the same port for UDP"))
	default:
		return guest
	}
}

// compareGravityReports returns the first of two reports that failed, or else the guest's. That fails
// too if the two disagree.
func compareGravityReports(host, guest Report) Report {
	outcome := func(r Report) string {
		return fmt.Sprintf("%s with %d objects, %d flips and %d deaths", r.Level, r.Objects, r.Flips, *r.Deaths)
	}
	switch {
	case !host.OK:
		return host
	case !guest.OK:
		return guest
	case outcome(host) != outcome(guest):
		return guest.Ended(fmt.Errorf("the host finished %s, and the guest %s", outcome(host), outcome(guest)))
	default:
		return guest
	}
}
