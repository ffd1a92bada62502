//go:build !race

package headless

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/solver"
	"flipfire/levels"
)

func TestBotsFinishEveryLevelOnALaggyLink(t *testing.T) {
	for _, level := range levels.Campaign() {
		t.Run(level.Name, func(t *testing.T) {
			t.Parallel()
			world, err := gravity.NewWorld(level.Objects)
			if err != nil {
				t.Fatal(err)
			}
			// Each bot would find this same route, so it is found once.
			solved, err := solver.Solve(t.Context(), world, solver.Options{Human: true})
			if err != nil {
				t.Fatal(err)
			}
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
				defer cancel()
				hostNetwork, guestNetwork := twoNetworks(laggyLink)
				pair, err := openGravityPair(ctx, hostNetwork, guestNetwork, level)
				if err != nil {
					t.Fatal(err)
				}
				host, guest := pair.play(ctx, func(world *gravity.World) *solver.Follower {
					return solver.Follow(world, solved.Route)
				})
				checkPair(t, host, guest)
				t.Logf("%.1f s for a route of %v, %d deaths", host.Seconds, solved.Time.Duration(), *host.Deaths)
			})
		})
	}
}
