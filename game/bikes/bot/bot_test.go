package bot_test

import (
	"fmt"
	"hash/fnv"
	"testing"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/fixed"
	"flipfire/game/tick"
	"flipfire/levels"
)

// botRound is a round with a bot in some of its seats. The other bikes stand still.
type botRound struct {
	bikes.Round
	scene bikes.Scene
	bots  [bikes.MaxSeats]*bot.Bot
}

func newBotRound(arena *bikes.Arena, seed int, strengths ...bot.Strength) *botRound {
	t := new(botRound)
	var playing [bikes.MaxSeats]bool
	for seat, strength := range strengths {
		playing[seat] = true
		t.bots[seat] = bot.New(strength, uint64(seed*bikes.MaxSeats+seat))
	}
	t.Start(arena, bikes.SpawnBikes(arena, playing, seed))
	return t
}

func (t *botRound) tick() {
	t.FillScene(&t.scene)
	t.Advance()
	for seat, b := range t.bots {
		var in bikes.Input
		if b != nil {
			in = b.Input(&t.scene, bikes.Seat(seat))
		}
		t.Drive(bikes.Seat(seat), in)
	}
	t.Resolve()
}

func (t *botRound) finish() *botRound {
	for !t.Over {
		t.tick()
	}
	return t
}

// winShare returns the share of duels, over all arenas, that a wins against b.
func winShare(a, b bot.Strength, firstSeed, duels int) float64 {
	won := 0
	for seed := firstSeed; seed < firstSeed+duels; seed++ {
		if newBotRound(levels.Arenas()[seed%len(levels.Arenas())], seed, a, b).finish().Winner == 0 {
			won++
		}
	}
	return float64(won) / float64(duels)
}

func TestStrongerBotsWin(t *testing.T) {
	for _, pair := range []struct {
		strong, weak bot.Strength
		least        float64
	}{{bot.Hard, bot.Easy, 0.9}, {bot.Hard, bot.Normal, 0.65}, {bot.Normal, bot.Easy, 0.65}} {
		if share := winShare(pair.strong, pair.weak, 0, 42); share < pair.least {
			t.Errorf("%v beats %v in %.2f of duels, want at least %.2f", pair.strong, pair.weak, share, pair.least)
		}
	}
}

// BenchmarkStrengths reports the share of 200 duels that the first of each pair wins.
func BenchmarkStrengths(b *testing.B) {
	for _, pair := range [][2]bot.Strength{{bot.Hard, bot.Easy}, {bot.Hard, bot.Normal}, {bot.Normal, bot.Easy}} {
		b.Run(fmt.Sprint(pair[0], "-", pair[1]), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(100*winShare(pair[0], pair[1], 90_000, 200), "%won")
			}
		})
	}
}

func TestEveryBotFindsAStillBikeBeforeTheZoneCloses(t *testing.T) {
	for _, arena := range levels.Arenas() {
		for strength := bot.Easy; strength <= bot.Hard; strength++ {
			for seed := range 2 {
				round := newBotRound(arena, seed, strength, strength)
				round.bots[1] = nil
				for round.Bikes[1].Health == bikes.FullHealth {
					round.tick()
				}
				if round.Now > bikes.ZoneCloses {
					t.Errorf("%v in %s: no hit until tick %d", strength, arena.Name, round.Now)
				}
			}
		}
	}
}

func openArena(spawns ...bikes.Cell) *bikes.Arena {
	return &bikes.Arena{Width: bikes.MaxWidth, Height: bikes.MaxHeight, Spawns: spawns}
}

func TestBotsDodgeAShotFromAfar(t *testing.T) {
	for strength := bot.Easy; strength <= bot.Hard; strength++ {
		arena := openArena(bikes.Cell{Column: 2, Row: 11}, bikes.Cell{Column: 77, Row: 11})
		round := newBotRound(arena, 0, strength, strength)
		round.bots[1] = nil
		round.Now = bikes.Countdown
		round.BikeTicks = [bikes.MaxSeats]tick.Count{bikes.Countdown, bikes.Countdown - 1}
		round.Drive(1, bikes.Input{Fire: true})
		for range 2 * tick.Second {
			round.tick()
		}
		if len(round.Events) == 0 || round.Events[0].Seat != 1 || round.Bikes[0].Health != bikes.FullHealth {
			t.Errorf("%v drove into the shot: %+v", strength, round.Events)
		}
	}
}

func TestBotsLeadACrossingTarget(t *testing.T) {
	for strength := bot.Easy; strength <= bot.Hard; strength++ {
		scene := bikes.Scene{Arena: openArena(bikes.Cell{Column: 2, Row: 2}), Now: bikes.Countdown}
		self := &scene.Bikes[0]
		self.Pos = fixed.Vec{X: 10 * fixed.One, Y: 11 * fixed.One}
		self.Health = 1
		target := &scene.Bikes[1]
		target.Pos = fixed.Vec{X: 20 * fixed.One, Y: 11 * fixed.One}
		target.Velocity = fixed.Vec{Y: bikes.TopSpeed}
		target.Health = 1
		b := bot.New(strength, 1)
		var ahead, shots int
		for range 60 * tick.Second {
			if self.Step(scene.Arena, scene.Now, withoutDrive(b.Input(&scene, 0))) {
				ahead += bikes.Heading(0).To(self.Heading)
				shots++
			}
		}
		if shots == 0 || ahead < shots {
			t.Errorf("%v led by %d headings in %d shots", strength, ahead, shots)
		}
	}
}

func withoutDrive(in bikes.Input) bikes.Input {
	in.Drive = 0
	return in
}

// The hash pins the rules and the bots on every machine. A deliberate change to how bikes
// or shots move also needs a new protocol version.
func TestReplayGivesTheSameState(t *testing.T) {
	hash := fnv.New64a()
	arena := openArena(bikes.Cell{Column: 3, Row: 2}, bikes.Cell{Column: 76, Row: 19}, bikes.Cell{Column: 76, Row: 2})
	for column := 20; column < 60; column++ {
		arena.Walls[8][column] = true
		arena.Walls[column/4][30] = true
	}
	round := newBotRound(arena, 7, bot.Easy, bot.Normal, bot.Hard)
	for !round.Over {
		round.tick()
		fmt.Fprint(hash, round.Bikes, len(round.Events))
	}
	const want uint64 = 0xec7b50c62037071c
	if got := hash.Sum64(); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	round := newBotRound(levels.Arenas()[0], 1, bot.Hard, bot.Hard, bot.Hard, bot.Hard)
	round.scene.Shots = make([]bikes.ShotView, 0, bikes.MaxShots)
	play := func() {
		for range 5 * tick.Second {
			round.tick()
		}
	}
	if allocations := testing.AllocsPerRun(1, play); allocations != 0 || len(round.Events) == 0 {
		t.Errorf("%v allocations, %d events", allocations, len(round.Events))
	}
}

func BenchmarkTickOfFourBots(b *testing.B) {
	round := &botRound{Round: bikes.Round{Over: true}}
	for seed := 0; b.Loop(); round.tick() {
		if round.Over {
			seed++
			arena := levels.Arenas()[seed%len(levels.Arenas())]
			round = newBotRound(arena, seed, bot.Normal, bot.Normal, bot.Normal, bot.Normal)
		}
	}
}
