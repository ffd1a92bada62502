package bikes_test

import (
	"testing"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

// duel returns a round past its countdown, in which seat 0 faces seat 1 from some metres away.
func duel(a *bikes.Arena, metres fixed.Num) *bikes.Round {
	r := new(bikes.Round)
	pos := fixed.Vec{X: 2 * fixed.One, Y: 11 * fixed.One}
	target := bikes.Bike{Pos: pos.Add(fixed.Vec{X: metres * fixed.One}), Heading: bikes.Heading(bikes.FullTurn / 4)}
	r.Start(a, [bikes.MaxSeats]bikes.BikeState{
		{Bike: bikes.Bike{Pos: pos}, Health: bikes.FullHealth},
		{Bike: target, Health: bikes.FullHealth},
	})
	play(r, bikes.Countdown, bikes.Input{}, bikes.Input{})
	return r
}

func play(r *bikes.Round, ticks tick.Count, inputs ...bikes.Input) {
	for range ticks {
		r.Advance()
		for seat, in := range inputs {
			r.Drive(bikes.Seat(seat), in)
		}
		r.Resolve()
	}
}

var fire = bikes.Input{Fire: true}

func TestThreeHitsWinTheRound(t *testing.T) {
	r := duel(openArena, 5)
	play(r, 2*bikes.ReloadTicks, fire, bikes.Input{})
	if r.Over || r.Bikes[1].Health != 1 {
		t.Fatalf("after two shots: %+v", r.Bikes)
	}
	play(r, 5*bikes.ReloadTicks, fire, bikes.Input{})
	if !r.Over || r.Winner != 0 || r.Bikes[0].Health != bikes.FullHealth || len(r.Events) != 6 {
		t.Errorf("winner %d, events %+v", r.Winner, r.Events)
	}
}

func TestWallsStopShots(t *testing.T) {
	a := *openArena
	a.Walls[11][9] = true
	r := duel(&a, 5)
	play(r, 5*tick.Second, fire, bikes.Input{})
	if r.Bikes[1].Health != bikes.FullHealth {
		t.Errorf("events %+v", r.Events)
	}
	diagonal := parseArena("   #    ", "  #     ", "        ", "        ")
	shot := bikes.Shot{From: fixed.Vec{X: fixed.One, Y: fixed.One / 2}, Heading: bikes.Towards(fixed.Vec{X: 1, Y: 1})}
	if lands := shot.WallHitTick(diagonal); lands != 3 {
		t.Errorf("a shot at the corner between two walls flew %d ticks", lands)
	}
}

func TestBikesThatKillEachOtherLeaveAWinner(t *testing.T) {
	var wins [2]int
	for wait := range tick.Count(4) {
		r := duel(openArena, 5)
		r.Bikes[1].Heading = bikes.Heading(bikes.FullTurn / 2)
		play(r, wait, bikes.Input{}, bikes.Input{})
		play(r, 5*tick.Second, fire, fire)
		wins[r.Winner]++
	}
	if wins != [2]int{2, 2} {
		t.Errorf("wins by seat %v", wins)
	}
}

func TestTheZoneEndsEveryRoundWithinAMinute(t *testing.T) {
	r := duel(openArena, 18) // seat 1 is in the very middle
	play(r, 30*tick.Second, bikes.Input{}, bikes.Input{})
	if len(r.Events) != 0 || openArena.Zone(r.Now) != openArena.Bounds() {
		t.Fatalf("after 30 s: zone %v, events %v", openArena.Zone(r.Now), r.Events)
	}
	play(r, 15*tick.Second, bikes.Input{}, bikes.Input{})
	if r.Winner != 1 {
		t.Errorf("winner %d", r.Winner)
	}
	r = duel(openArena, 18)
	r.Bikes[0].Pos = r.Bikes[1].Pos
	play(r, bikes.LongestRound-r.Now)
	if !r.Over || r.Winner != bikes.Nobody || r.Now > 60*tick.Second {
		t.Errorf("at tick %d: over %v, winner %d", r.Now, r.Over, r.Winner)
	}
}

func TestABikeNeverRunsAheadOfTheRound(t *testing.T) {
	r := duel(openArena, 5)
	before := r.Bikes
	r.Drive(0, bikes.Input{Drive: bikes.Forward, Fire: true})
	if r.Bikes != before || len(r.Events) != 0 {
		t.Errorf("%+v", r.Bikes[0])
	}
}

// The target stands still as the shot is fired, and drives off too late to escape it.
func TestALateShotIsDecidedInThePastWithinBounds(t *testing.T) {
	for lag, hits := range map[tick.Count]bool{bikes.MaxRewind: true, 2 * bikes.MaxRewind: false} {
		r := duel(openArena, 2)
		for range lag {
			r.Advance()
			r.Drive(1, bikes.Input{Drive: bikes.Forward})
			r.Resolve()
		}
		play(r, tick.Second, fire)
		if r.Bikes[1].Health < bikes.FullHealth != hits {
			t.Errorf("%d ticks late: events %+v", lag, r.Events)
		}
	}
}

// The target drives off just in time, which a shooter with lag cannot have seen.
func TestAShooterWithLagHitsWhatTheySaw(t *testing.T) {
	for lag, hits := range map[tick.Count]bool{0: false, 12: true} {
		r := duel(openArena, 10)
		for now := range tick.Second {
			r.Advance()
			if now >= lag {
				r.Drive(0, bikes.Input{Fire: now == lag})
			}
			if now < 20 {
				r.Drive(1, bikes.Input{})
			} else {
				r.Drive(1, bikes.Input{Drive: bikes.Forward})
			}
			r.Resolve()
		}
		if r.Bikes[1].Health < bikes.FullHealth != hits {
			t.Errorf("%d ticks of lag: events %+v", lag, r.Events)
		}
	}
}

func TestAWreckDoesNotFire(t *testing.T) {
	r := duel(openArena, 2)
	r.Bikes[2] = bikes.BikeState{Bike: bikes.Bike{Pos: openArena.Bounds().Centre()}, Health: 1}
	play(r, 10)
	r.Destroy(0)
	play(r, tick.Second, fire)
	if r.Over || r.Bikes[1].Health != bikes.FullHealth {
		t.Errorf("events %+v", r.Events)
	}
}
